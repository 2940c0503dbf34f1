// Each function uses n elements of an array that has room for 37. No result depends on them, so
// only the fences can tell.
#include <alloca.h>
#include <pthread.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define ROOM 37

static inline void keep(const void* array) {
    __asm__ volatile("" : : "r"(array) : "memory");
}

static inline void fill(float* array, size_t n) {
    for (size_t i = 0; i < n; ++i) ((volatile float*)array)[i] = 1;
}

static inline void scan(const float* array, size_t n) {
    for (size_t i = 0; i < n; ++i) (void)((const volatile float*)array)[i];
}

void static_array(size_t n) {
    static float scratch[ROOM];
    fill(scratch, n);
}

// A compiler may merge these two into one.
static float left[ROOM], right[ROOM];

void neighbours(size_t n) {
    fill(left, n);
    fill(right, ROOM);
}

float global[ROOM] = {1};

void global_array(size_t n) {
    if (global[0] != 1) abort();
    fill(global, n);
}

void thread_array(size_t n) {
    static _Thread_local float own[ROOM];
    fill(own, n);
}

void table(size_t n) {
    static const float powers[ROOM] = {1, 2, 4, 8};
    scan(powers, n);
}

void tiny_table(size_t n) {
    static const uint8_t shifts[4] = {0, 7, 14, 21};
    keep(shifts);
    (void)((const volatile uint8_t*)shifts)[n - ROOM + 3];
}

void before_start(size_t n) {
    static float row[ROOM];
    fill(row + ROOM - n, n);
}

void heap_block(size_t n) {
    float* block = realloc(calloc(3, sizeof(float)), ROOM * sizeof(float));
    fill(block, n);
    free(block);
}

// Its size leaves no padding before the canary of GCC.
void stack_array(size_t n) {
    float tmp[ROOM + 1];
    fill(tmp, n + 1);
}

#ifdef __clang__
#include <riscv_vector.h>

static inline void store(float* array, size_t n) {
    for (size_t i = 0, vl; i < n; i += vl) {
        vl = __riscv_vsetvl_e32m2(n - i);
        __riscv_vse32(array + i, __riscv_vfmv_v_f_f32m2(1, vl), vl);
    }
    keep(array);
}

void unit_stride(size_t n) {
    float first[ROOM], second[ROOM];
    store(first, ROOM);
    store(second, n);
}

void strided(size_t n) {
    uint8_t columns[ROOM][3];
    __riscv_vsse8(&columns[0][2], 3, __riscv_vmv_v_x_u8m4(1, n), n);
    keep(columns);
}

void indexed(size_t n) {
    uint8_t bins[ROOM];
    __riscv_vsuxei8(bins, __riscv_vid_v_u8m4(n), __riscv_vmv_v_x_u8m4(1, n), n);
    keep(bins);
}

void segments(size_t n) {
    uint8_t pairs[2 * ROOM];
    const vuint8m4_t ones = __riscv_vmv_v_x_u8m4(1, n);
    __riscv_vsseg2e8(pairs, __riscv_vcreate_v_u8m4x2(ones, ones), n);
    keep(pairs);
}

// The lanes that are masked off lie beyond the array.
void masked(size_t n) {
    uint8_t bytes[ROOM];
    const vuint8m4_t lanes = __riscv_vid_v_u8m4(64);
    __riscv_vse8(__riscv_vmsltu(lanes, n, 64), bytes, lanes, 64);
    keep(bytes);
}

void vector_load(size_t n) {
    uint8_t bytes[ROOM] = {0};
    keep(bytes);
    __asm__ volatile("vsetvli zero, %0, e8, m4, ta, ma\n vle8.v v8, (%1)"
                     :
                     : "r"(n), "r"(bytes)
                     : "v8", "v9", "v10", "v11", "vl", "vtype");
}

// Only its first element must be inside.
void fault_only_first(size_t n) {
    static uint8_t text[ROOM];
    size_t vl = 0;
    keep(text);
    const vuint8m4_t read = __riscv_vle8ff_v_u8m4(text + n - 1, &vl, 64);
    __asm__ volatile("" : : "vr"(read));
}

void by_memset(size_t n) {
    struct {
        int count;
        float values[ROOM];
    } state;
    memset(state.values, 0, n * sizeof(float));
    keep(&state);
}

void aligned(size_t n) {
    _Alignas(64) float tile[ROOM];
    store(tile, n);
}

// More sizes than can have fences at a time come before the one that matters.
void variable_length(size_t n) {
    for (size_t size = 400; size >= ROOM; --size) {
        float line[size];
        store(line, size == ROOM ? n : size);
    }
}

void by_alloca(size_t n) {
    store(alloca((n < ROOM ? n : ROOM) * sizeof(float)), n);
}

static void nest(size_t n, int depth) {
    volatile float level[ROOM];
    level[n % 2] = (float)depth;
    if (depth > 0) nest(n, depth - 1);
    if (level[n % 2] != (float)depth) fill((float*)level, 1000);
    fill((float*)level, n);
}

void recursive(size_t n) {
    nest(n, 3);
}

static void* work(void* n) {
    float part[ROOM];
    store(part, *(size_t*)n);
    return NULL;
}

void in_thread(size_t n) {
    pthread_t thread;
    pthread_create(&thread, NULL, work, &n);
    pthread_join(thread, NULL);
}
#endif

// Copies of bytes that also move some as wider elements. Each has one way to misalign those, which
// MENDED takes away.
#include <riscv_vector.h>
#include <stdint.h>
#include <sys/mman.h>

#ifdef MENDED
#define ODD 0
#else
#define ODD 1
#endif

static _Alignas(64) uint8_t scratch[4096];
// The compiler cannot see through this, as it cannot through an argument.
static volatile size_t odd = ODD;

static void copy(size_t n, const uint8_t* src, uint8_t* dst) {
    for (size_t vl; n > 0; n -= vl, src += vl, dst += vl) {
        vl = __riscv_vsetvl_e8m8(n);
        __riscv_vse8(dst, __riscv_vle8_v_u8m8(src, vl), vl);
    }
}

// Runs one access of four 32-bit elements at `scratch + offset`. t0 holds a stride, and v16 the
// 16-bit indices 0, 8, 16 and `24 + last`. v0 masks the last element off.
#define ACCESS(INSTRUCTION, offset, stride, last)                                               \
    asm volatile(                                                                               \
        "vsetivli zero, 4, e16, mf2, ta, ma\n vid.v v16\n"                                      \
        "vsll.vi v16, v16, 3\n vmseq.vx v0, v16, %3\n"                                          \
        "vsetvli zero, zero, e16, mf2, ta, mu\n vadd.vx v16, v16, %2, v0.t\n"                   \
        "vmnot.m v0, v0\n mv t0, %1\n vsetvli zero, zero, e32, m1, ta, ma\n" INSTRUCTION ::"r"( \
            scratch + (offset)),                                                                \
        "r"((size_t)(stride)), "r"((size_t)(last)), "r"(24L)                                    \
        : "t0", "v0", "v8", "v9", "v16", "vl", "vtype", "memory")

#define HABIT(name, ...)                                    \
    void name(size_t n, const uint8_t* src, uint8_t* dst) { \
        __VA_ARGS__;                                        \
        copy(n, src, dst);                                  \
    }

HABIT(gather_base, ACCESS("vluxei16.v v8, (%0), v16", odd, 0, 0))
HABIT(gather_index, ACCESS("vloxei16.v v8, (%0), v16", 0, 0, odd))
HABIT(scatter_index, ACCESS("vsuxei16.v v8, (%0), v16", 0, 0, odd))
HABIT(scatter_segments, ACCESS("vsoxseg2ei16.v v8, (%0), v16", 0, 0, 2 * odd))
HABIT(segments, ACCESS("vlseg2e32.v v8, (%0)", 2 * odd, 0, 0))
HABIT(strided_segments, ACCESS("vssseg2e32.v v8, (%0), t0", 0, 8 + odd, 0))
HABIT(whole_register, ACCESS("vl1re64.v v8, (%0)", 4 * odd, 0, 0))
HABIT(first_fault, ACCESS("vle32ff.v v8, (%0)", odd, 0, 0))
HABIT(only_when_large, ACCESS("vle32.v v8, (%0)", odd*(n > 100000), 0, 0))
HABIT(index_when_large, ACCESS("vluxei16.v v8, (%0), v16", 0, 0, odd*(n > 100000)))
// These two are right even with an odd address.
HABIT(masked_off, ACCESS("vluxei16.v v8, (%0), v16, v0.t", 0, 0, 1))
HABIT(gather_of_bytes,
      ACCESS("vsetvli zero, zero, e8, mf4, ta, ma\n vluxei16.v v8, (%0), v16", 1, 0, 1))

// The pointer starts aligned, and its step is not.
HABIT(second_pass, {
    const uint8_t* from = scratch;
    asm volatile(
        "li t0, 3\n vsetivli zero, 4, e32, m1, ta, ma\n"
        "1: vle32.v v8, (%0)\n addi %0, %0, 16 + %1\n addi t0, t0, -1\n bnez t0, 1b"
        : "+r"(from)
        : "i"(2 * ODD)
        : "t0", "v8", "vl", "vtype", "memory");
})

// The indices are shifted by too little.
HABIT(short_shift, {
    asm volatile(
        "vsetivli zero, 4, e32, m1, ta, ma\n vid.v v16\n vsll.vi v16, v16, 2 - %1\n"
        "vluxei32.v v8, (%0), v16" ::"r"(scratch),
        "i"(ODD)
        : "v8", "v16", "vl", "vtype", "memory");
})

// The indices are made for two elements, and used for four.
HABIT(stale_indices, {
    asm volatile(
        "vsetvli t0, zero, e32, m1, ta, ma\n vmv.v.i v16, 1\n"
        "vsetivli zero, 4 - 2 * %1, e32, m1, tu, ma\n vsll.vi v16, v16, 2\n"
        "vsetivli zero, 4, e32, m1, ta, ma\n vluxei32.v v8, (%0), v16" ::"r"(scratch),
        "i"(ODD)
        : "t0", "v8", "v16", "vl", "vtype", "memory");
})

// The access is in code that is made at run time, at whatever address the system gives.
HABIT(generated, {
    static uint32_t* code;
    if (code == NULL) {
        code =
            mmap(NULL, 12, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        code[0] = 0xcd027057;  // vsetivli zero, 4, e32, m1, ta, ma
        code[1] = 0x02056407;  // vle32.v v8, (a0)
        code[2] = 0x00008067;  // ret
        __builtin___clear_cache((char*)code, (char*)(code + 3));
    }
    ((void (*)(uint8_t*))code)(scratch + 2 * ODD);
})

HABIT(constant_address, ACCESS("vse32.v v8, (%0)", 4 - ODD, 0, 0))

__attribute__((noinline)) static void load_words(const uint8_t* from) {
    asm volatile("vsetivli zero, 4, e32, m1, ta, ma\n vle32.v v8, (%0)" ::"r"(from)
                 : "v8", "vl", "vtype", "memory");
}

// The direct call is right, and the same code is reached through a pointer too.
HABIT(through_pointer, {
    void (*volatile load)(const uint8_t*) = load_words;
    load_words(scratch);
    load(scratch + odd);
})

// It looks at the source's address, and forgets the destination's.
HABIT(one_pointer_tested, {
    const uintptr_t tested = (uintptr_t)src | (ODD ? 0 : (uintptr_t)dst);
    if (n >= 16 && tested % 4 == 0) {
        __riscv_vse32((uint32_t*)dst, __riscv_vle32_v_u32m1((const uint32_t*)src, 4), 4);
    }
})

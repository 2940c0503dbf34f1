/* Runs a kernel on a table of trials. On purpose it shares no data and no guard with benchrvv.
 *
 *     judge record  TABLE COLUMNS          writes all outputs to stdout
 *     judge inputs  TABLE COLUMNS          writes each input to stdout: a count, and then doubles
 *     judge compare TABLE COLUMNS OUTPUTS  has a line for each trial whose outputs are other ones
 *
 * A row of the table is doubles: the trial's number, which seeds its data, and the call's numbers.
 * A line is the trial's number, its kind of data and how far apart the outputs are. A trial that
 * breaks a guard ends the program, with its number and the cause on stderr. */
#include "judge.h"

#include <fenv.h>
#include <float.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

enum { most_buffers = 16, room = 1 << 28, guard = 1 << 24, margin = 64, kinds = 12 };

struct Buffer {
    unsigned char *arena, *start, *margin, *before;
    size_t bytes;
    enum JudgeType type;
    enum JudgeRole role;
};

/* The kernel's call leaves no way to pass this around, and a signal's handler needs it too. */
static struct {
    struct Buffer buffers[most_buffers];
    int count, kind;
    long number;
    uint64_t random;
} trial; /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */

static const size_t sizes[] = {2, 2, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8};

enum JudgeType judge_type(char kind, size_t size) {
    if (kind == 'b') return judge_bf16;
    if (kind == 0 || kind == '?') return judge_u8;
    int type = kind == 'f' ? judge_f16 : kind == 's' ? judge_s8 : judge_u8;
    while (sizes[type] != size) ++type;
    return (enum JudgeType)type;
}

size_t judge_vlenb(void) {
    size_t bytes = 0;
    __asm__("csrr %0, vlenb" : "=r"(bytes));
    return bytes;
}

static uint64_t random_bits(void) {
    uint64_t bits = trial.random += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    return bits ^ (bits >> 27);
}

static size_t below(size_t end) {
    return (random_bits() >> 20) % end;
}

/* From -1 to 1. */
static double uniform(void) {
    return (double)(int64_t)random_bits() * 0x1p-63;
}

static double power_of_two(long lowest, long highest) {
    const uint64_t bits = (uint64_t)(1023 + lowest + (long)below(highest - lowest + 1)) << 52;
    double power = 0;
    memcpy(&power, &bits, sizeof power);
    return power;
}

static void fill_with_garbage(unsigned char* start, size_t bytes) {
    const uint64_t bits = random_bits();
    memcpy(start, &bits, bytes < 8 ? bytes : 8);
    for (size_t done = 8; done < bytes; done *= 2)
        memcpy(start + done, start, bytes - done < done ? bytes - done : done);
}

/* clang-format off */
#define FOR_EACH_PLAIN_TYPE(X) \
    X(f16, _Float16) X(f32, float) X(f64, double) \
    X(s8, int8_t) X(s16, int16_t) X(s32, int32_t) X(s64, int64_t) \
    X(u8, uint8_t) X(u16, uint16_t) X(u32, uint32_t) X(u64, uint64_t)
/* clang-format on */

static void store(enum JudgeType type, void* start, size_t index, double value) {
    const union {
        float value;
        uint16_t halves[2];
    } single = {(float)value};
#define STORE(name, Type)                    \
    case judge_##name:                       \
        ((Type*)start)[index] = (Type)value; \
        break;
    switch (type) {
        FOR_EACH_PLAIN_TYPE(STORE)
        case judge_bf16:
            ((uint16_t*)start)[index] = single.halves[1];
    }
}

static double load(enum JudgeType type, const void* start, size_t index) {
    union {
        uint32_t bits;
        float value;
    } single = {0};
#define LOAD(name, Type) \
    case judge_##name:   \
        return (double)((const Type*)start)[index];
    switch (type) {
        FOR_EACH_PLAIN_TYPE(LOAD)
        case judge_bf16:
            single.bits = (uint32_t)((const uint16_t*)start)[index] << 16;
    }
    return single.value;
}

/* `unit` is the size of ordinary values, and `level` is one value for the whole buffer. Exponents
 * go up to `reach`. */
static double value_of_kind(int kind, double unit, double level, long reach, double progress) {
    switch (kind) {
        case 0:
            return unit * uniform() * uniform();
        case 1:
            return level * uniform();
        case 2:
            return level + unit * 0.125 * uniform();
        case 3:
            return 0.5 * (double)(int)(9 * uniform());
        case 4:
            return unit * fabs(uniform());
        case 5:
            return -unit * fabs(uniform());
        case 6:
            return level;
        case 7:
            return unit * (level > 0 ? progress : 1 - progress) * 16;
        case 8:
            return below(8) == 0 ? unit * uniform() : 0;
        case 9:
            return unit * 16 * uniform();
        case 10:
            return uniform() * power_of_two(-reach, reach);
        default:
            return unit * uniform();
    }
}

static void fill(const struct Buffer* buffer, double low, double high) {
    const size_t count = buffer->bytes / sizes[buffer->type];
    const int is_float = buffer->type <= judge_f64;
    const int has_no_limits = is_float && isinf(low) && isinf(high);
    const double values = ldexp(1, 8 * (int)sizes[buffer->type]);
    if (!is_float) {
        low = fmax(low, buffer->type >= judge_u8 ? 0 : -values / 2);
        high = fmin(high, nextafter(buffer->type >= judge_u8 ? values : values / 2, 0));
    }
    const int kind = below(2) == 0 ? trial.kind : (int)below(kinds);
    const double unit = is_float ? 8 : high - low;
    const double level = uniform() * (is_float ? power_of_two(-12, 16) : unit);
    const long reach = !is_float ? 8 * (long)sizes[buffer->type] : isinf(high - low) ? 140 : 16;
    const double step = 1 / (double)count;
    for (size_t index = 0; index < count; ++index) {
        double value = value_of_kind(kind, unit, level, reach, (double)index * step);
        // Half of the buffers saturate at their limits, and the others spread between them.
        if (value < low || value > high) {
            value = level > 0 ? fmin(fmax(value, low), high)
                              : fmax(low, -1e3) + fabs(uniform()) * fmin(high - low, 2e3);
            value = fmin(fmax(value, low), high);
        }
        store(buffer->type, buffer->start, index, value);
    }
    const double lone[] = {0, -0.0, low, high, 30 * unit, -30 * unit, FLT_MAX, -FLT_MAX, NAN};
    for (size_t left = count > 0 && below(3) == 0 ? 1 + below(3) : 0; left > 0; --left) {
        const double value = lone[below(has_no_limits ? 9 : 8)];
        store(buffer->type, buffer->start, below(count),
              isnan(value) ? value : fmin(fmax(value, low), high));
    }
}

static void fail(const char* cause) {
    dprintf(STDERR_FILENO, "\n%ld %s\n", trial.number, cause);
    _exit(1);
}

static void on_signal(int signal) {
    fail(signal == SIGPROF ? "hangs" : signal == SIGSEGV ? "leaves its buffers" : "crashes");
}

void* judge_buffer(size_t bytes, enum JudgeType type, enum JudgeRole role, double low, double high,
                   size_t slack) {
    if (trial.count == most_buffers || bytes + slack + margin > room) fail("is too large");
    struct Buffer* const buffer = &trial.buffers[trial.count++];
    if (buffer->arena == NULL) {
        const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
        buffer->arena =
            (unsigned char*)mmap(NULL, room + 2 * guard, PROT_NONE, flags, -1, 0) + guard;
        mprotect(buffer->arena, room, PROT_READ | PROT_WRITE);
    }
    // One end touches memory that is inaccessible, and the other has a margin that must not change.
    const int is_at_end = below(2) == 0 && slack % 16 == 0;
    buffer->start = is_at_end ? buffer->arena + room - slack - bytes : buffer->arena;
    buffer->margin = is_at_end ? buffer->start - margin : buffer->start + bytes;
    buffer->bytes = bytes;
    buffer->type = type;
    buffer->role = role;
    fill_with_garbage(buffer->start, bytes + slack);
    fill_with_garbage(buffer->margin, margin);
    if (role & judge_read) fill(buffer, low, high);
    free(buffer->before);
    buffer->before = malloc(margin + bytes);
    memcpy(buffer->before, buffer->margin, margin);
    memcpy(buffer->before + margin, buffer->start, bytes);
    return buffer->start;
}

void judge_start_call(void) {
    size_t bytes = 0;
    for (int index = 0; index < trial.count; ++index) bytes += trial.buffers[index].bytes;
    const long microseconds = 200000 + (20 * (long)bytes);
    const struct itimerval limit = {.it_value = {microseconds / 1000000, microseconds % 1000000}};
    setitimer(ITIMER_PROF, &limit, NULL);
    __asm__ volatile(
        ".option push; .option arch, +v; vsetvli t0, zero, e64, m8, ta, ma\n"
        "vmv.v.x v0, %0; vmv.v.x v8, %0; vmv.v.x v16, %0; vmv.v.x v24, %0; .option pop"
        :
        : "r"(random_bits())
        : "t0");
}

static void check_guards(void) {
    if (fegetround() != FE_TONEAREST) fail("changes the rounding mode");
    for (const struct Buffer* buffer = trial.buffers; buffer < trial.buffers + trial.count;
         ++buffer) {
        if (memcmp(buffer->before, buffer->margin, margin) != 0) fail("writes beside a buffer");
        if (buffer->role == judge_read &&
            memcmp(buffer->before + margin, buffer->start, buffer->bytes) != 0)
            fail("changes an input");
    }
}

/* The largest difference, as a share of the largest output. It is infinite where only one of two
 * values is finite. */
static double distance(const struct Buffer* buffer, const void* original) {
    double farthest = 0;
    double largest = DBL_MIN;
    for (size_t index = 0; index < buffer->bytes / sizes[buffer->type]; ++index) {
        const double one = load(buffer->type, original, index);
        const double other = load(buffer->type, buffer->start, index);
        if (isfinite(one)) largest = fmax(largest, fabs(one));
        if (one == other || (isnan(one) && isnan(other))) continue;
        farthest = isfinite(one - other) ? fmax(farthest, fabs(one - other)) : INFINITY;
    }
    return farthest / largest;
}

static void write_inputs(const struct Buffer* buffer) {
    const size_t count = buffer->bytes / sizes[buffer->type];
    fwrite(&count, sizeof count, 1, stdout);
    for (size_t index = 0; index < count; ++index) {
        const double value = load(buffer->type, buffer->before + margin, index);
        fwrite(&value, sizeof value, 1, stdout);
    }
}

static void compare(const struct Buffer* buffer, FILE* outputs) {
    // The copy from before the call has served its purpose.
    if (fread(buffer->before, 1, buffer->bytes, outputs) != buffer->bytes) fail("lacks outputs");
    if (memcmp(buffer->before, buffer->start, buffer->bytes) == 0) return;
    dprintf(STDOUT_FILENO, "%ld %d %g\n", trial.number, trial.kind,
            distance(buffer, buffer->before));
}

/* The linker starts the program here, so that the kernel's files may have a `main`. */
int judge_main(int count, char** arguments) __asm__("__wrap_main");

int judge_main(int count, char** arguments) {
    sigaltstack(&(stack_t){.ss_sp = malloc(1 << 16), .ss_size = 1 << 16}, NULL);
    const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT, SIGPROF};
    for (size_t index = 0; index < sizeof signals / sizeof *signals; ++index)
        sigaction(signals[index],
                  &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_ONSTACK}, NULL);

    const int records = strcmp(arguments[1], "record") == 0;
    FILE* const table = fopen(arguments[2], "rb");
    FILE* const outputs = count > 4 ? fopen(arguments[4], "rb") : NULL;
    const size_t columns = strtoul(arguments[3], NULL, 10);
    double row[columns];
    while (fread(row, sizeof *row, columns, table) == columns) {
        trial.number = (long)row[0];
        trial.random = (uint64_t)trial.number * 0xD1342543DE82EF95;
        trial.kind = (int)below(kinds);
        trial.count = 0;
        judged_call(row + 1);
        setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
        check_guards();
        for (const struct Buffer* buffer = trial.buffers; buffer < trial.buffers + trial.count;
             ++buffer) {
            if (!records && outputs == NULL && (buffer->role & judge_read)) write_inputs(buffer);
            if (!(buffer->role & judge_written)) continue;
            if (records) fwrite(buffer->start, 1, buffer->bytes, stdout);
            if (outputs != NULL) compare(buffer, outputs);
        }
    }
    return 0;
}

/* What joins the statement of `--call` to a backend. It is C and C++, and follows the user's
 * sources. For each set of tensor types in a run, the driver writes a function like this:
 *
 *     BENCHRVV_CALL(benchrvv_call_1) {
 *         BENCHRVV_TENSOR(float, src, 0);
 *         BENCHRVV_TENSOR(float, dst, 3);
 *         BENCHRVV_NUMBER(size_t, n, whole, 0);
 *         { silu_f32(n, src, dst); }
 *     }
 */
#ifndef BENCHRVV_CALL_H
#define BENCHRVV_CALL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct BenchrvvNumber {
    int64_t whole;
    float real;
};

/* NOLINTNEXTLINE(modernize-use-using): this is C too */
typedef void (*BenchrvvFunction)(void* const* tensors, const struct BenchrvvNumber* numbers);

struct BenchrvvCall {
    /* The variables that it declares, as `signature_of` spells them. */
    const char* signature;
    /* Null if the statement does not compile with these types. */
    BenchrvvFunction function;
    /* In that case, the compiler's first error. */
    const char* error;
};

/* One declaration of `--in`, `--out`, `--inout` or `--work`, for some values of the sizes. */
struct BenchrvvBuffer {
    const char* name;
    /* A value of `Access`. */
    int access;
    int is_scalar;
    int is_passed;
    /* As in BENCHRVV_KINDS, or 0 for any other type. */
    char kind;
    int64_t element_bytes;
    int64_t alignment;
    int64_t count;
    int64_t slack;
    int has_range;
    double low;
    double high;
};

/* What `--custom` adds to a statement. The numbers of its functions are `vlenb` and the sizes. */
struct BenchrvvCustom {
    /* The last is null. */
    const char* const* size_names;
    void (*describe)(const struct BenchrvvNumber* numbers, struct BenchrvvBuffer* buffers);
    /* Only the reference cannot be null. */
    BenchrvvFunction setup;
    BenchrvvFunction reference;
    BenchrvvFunction after;
    /* That of the reference, for a record's `implementation`. */
    const char* description;
};

struct BenchrvvStatement {
    /* The last entry has no signature. */
    const struct BenchrvvCall* calls;
    /* The names that it uses, and then null. */
    const char* const* names;
    /* For a record's `implementation`. */
    const char* description;
    const char* compiler;
    /* Null for any other driver. */
    const struct BenchrvvCustom* custom;
};

/* The program serves the one whose index is its argument, or else the first. Those that were left
 * out of the link are null. */
extern const struct BenchrvvStatement* const benchrvv_statements[];

#ifdef __cplusplus
}
#endif

#ifdef __clang__
#define BENCHRVV_COMPILER __VERSION__
#else
#define BENCHRVV_COMPILER "GCC " __VERSION__
#endif

/* A program may link several objects with statements. Those of the first one count. */
#ifdef __cplusplus
#define BENCHRVV_EXPORT extern "C" __attribute__((weak))
#else
#define BENCHRVV_EXPORT __attribute__((weak))
#endif

#define BENCHRVV_CALL(name)                                                 \
    static void name(void* const* benchrvv_tensors __attribute__((unused)), \
                     const struct BenchrvvNumber* benchrvv_numbers __attribute__((unused)))
/* NOLINTBEGIN(bugprone-macro-parentheses): these are declarations */
#define BENCHRVV_TENSOR(type, name, index) \
    type* name __attribute__((unused)) = (type*)benchrvv_tensors[index]
#define BENCHRVV_NUMBER(type, name, member, index) \
    type name __attribute__((unused)) = (type)benchrvv_numbers[index].member

#ifdef __clang__
#define BENCHRVV_NARROW_KINDS(X) X(_Float16, 'f') X(__fp16, 'f') X(__bf16, 'b')
#elif defined(__BFLT16_MAX__)
#define BENCHRVV_NARROW_KINDS(X) X(_Float16, 'f') X(__bf16, 'b')
#elif defined(__FLT16_MAX__)
#define BENCHRVV_NARROW_KINDS(X) X(_Float16, 'f')
#else
#define BENCHRVV_NARROW_KINDS(X)
#endif

/* The types that `--custom` fills and compares: floats, bf16, and signed and unsigned integers. */
/* clang-format off */
#define BENCHRVV_KINDS(X)                                                                   \
    X(float, 'f') X(double, 'f') BENCHRVV_NARROW_KINDS(X) X(char, (char)-1 < 0 ? 's' : 'u') \
    X(signed char, 's') X(short, 's') X(int, 's') X(long, 's') X(long long, 's')            \
    X(unsigned char, 'u') X(unsigned short, 'u') X(unsigned, 'u') X(unsigned long, 'u')     \
    X(unsigned long long, 'u')
/* clang-format on */

/* BENCHRVV_KIND_OF(type) is the letter of that list, '?' for a boolean, and otherwise 0. */
#ifdef __cplusplus
#define BENCHRVV_KIND(type, letter)                      \
    constexpr char benchrvv_kind(const volatile type*) { \
        return letter;                                   \
    }
BENCHRVV_KINDS(BENCHRVV_KIND)
BENCHRVV_KIND(bool, '?')
BENCHRVV_KIND(void, 0)
#define BENCHRVV_KIND_OF(type) benchrvv_kind((type*)0)
#define BENCHRVV_REQUIRE static_assert
#else
#define BENCHRVV_KIND(type, letter) const volatile type* : letter,
#define BENCHRVV_KIND_OF(type)        \
    _Generic((const volatile type*)0, \
        BENCHRVV_KINDS(BENCHRVV_KIND) BENCHRVV_KIND(_Bool, '?') default: 0)
#define BENCHRVV_REQUIRE _Static_assert
#endif

#define BENCHRVV_DESCRIBE(name)                                     \
    static void name(const struct BenchrvvNumber* benchrvv_numbers, \
                     struct BenchrvvBuffer* benchrvv_next)

/* Describes one buffer, whose elements have the type `benchrvv_type`. Access 1 and 3 are inputs. */
#define BENCHRVV_BUFFER(name, access, is_scalar, is_passed, alignment, count, slack, has_range,   \
                        low, high)                                                                \
    BENCHRVV_REQUIRE(access % 2 == 0 || BENCHRVV_KIND_OF(benchrvv_type) != 0,                     \
                     "benchrvv: only numbers can be generated. Declare it with --work, and fill " \
                     "it in --setup");                                                            \
    const struct BenchrvvBuffer benchrvv_buffer = {                                               \
        name,                                                                                     \
        access,                                                                                   \
        is_scalar,                                                                                \
        is_passed,                                                                                \
        BENCHRVV_KIND_OF(benchrvv_type),                                                          \
        sizeof(benchrvv_type),                                                                    \
        (int64_t)(alignment > __alignof__(benchrvv_type) ? alignment                              \
                                                         : __alignof__(benchrvv_type)),           \
        (int64_t)(count),                                                                         \
        (int64_t)slack,                                                                           \
        has_range,                                                                                \
        (double)low,                                                                              \
        (double)high};                                                                            \
    *benchrvv_next++ = benchrvv_buffer
/* NOLINTEND(bugprone-macro-parentheses) */

/* A pointer of the wrong type, or a float passed without a prototype, would run a case wrongly. */
#ifndef __cplusplus
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wpointer-sign"
#pragma GCC diagnostic error "-Wint-conversion"
#pragma GCC diagnostic error "-Wimplicit-function-declaration"
#elif defined(__clang__)
/* These let C's `&(struct parameters){.count = n}` work in C++ too. */
#pragma clang diagnostic ignored "-Waddress-of-temporary"
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#pragma clang diagnostic ignored "-Wc99-designator"
#pragma clang diagnostic ignored "-Wvla-extension"
#endif

#endif

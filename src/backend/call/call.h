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

struct BenchrvvCall {
    /* The variables that it declares, as `signature_of` spells them. */
    const char* signature;
    /* Null if the statement does not compile with these types. */
    void (*function)(void* const* tensors, const struct BenchrvvNumber* numbers);
    /* In that case, the compiler's first error. */
    const char* error;
};

struct BenchrvvStatement {
    /* The last entry has no signature. */
    const struct BenchrvvCall* calls;
    /* The names that it uses, and then null. */
    const char* const* names;
    /* For a record's `implementation`. */
    const char* description;
    const char* compiler;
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
#endif

#endif

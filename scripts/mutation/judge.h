/* What joins a kernel's call to judge.c. build.py writes the function `judged_call`. */
#ifndef JUDGE_H
#define JUDGE_H

#include "../../src/backend/call/call.h"

#ifdef __cplusplus
extern "C" {
#endif

enum JudgeType {
    judge_f16,
    judge_bf16,
    judge_f32,
    judge_f64,
    judge_s8,
    judge_s16,
    judge_s32,
    judge_s64,
    judge_u8,
    judge_u16,
    judge_u32,
    judge_u64
};

/* `kind` is a letter of BENCHRVV_KINDS. What is no number counts as bytes. */
enum JudgeType judge_type(char kind, size_t size);
#define judge_type_of(type) judge_type(BENCHRVV_KIND_OF(type), sizeof(type))
#define judge_is_float(type) (judge_type_of(type) <= judge_f64)

size_t judge_vlenb(void);

/* A buffer that is read gets data, and one that is written is compared. Any other is scratch. */
enum JudgeRole { judge_scratch, judge_read, judge_written, judge_read_and_written };

/* Its values lie from `low` to `high`, and `slack` bytes after it may be read. */
void* judge_buffer(size_t bytes, enum JudgeType type, enum JudgeRole role, double low, double high,
                   size_t slack);

/* Fills the vector registers with garbage. */
void judge_start_call(void);

/* Asks for its buffers, and runs the kernel. `row` has the numbers of one trial. */
void judged_call(const double* row);

#ifdef __cplusplus
}
#endif

#endif

// A copy of bytes that also runs the instruction that INSTRUCTION chooses, once for each byte.
#include <stddef.h>
#include <stdint.h>

#define TEXT_0 "vsll.vi v8, v8, 16"
#define TEXT_1 "vfwmaccbf16.vv v8, v16, v17"
#define TEXT_2 "vandn.vv v8, v16, v17"
#define TEXT_3 "fli.s ft0, 1.0"
#define TEXT_4 "bseti t0, t0, 3"
#define PASTED(number) TEXT_##number
#define TEXT(number) PASTED(number)

void copy(size_t n, const uint8_t* src, uint8_t* dst) {
#pragma clang loop unroll(disable)
    for (size_t index = 0; index < n; ++index) {
        asm volatile("vsetivli zero, 4, e16, m1, ta, ma\n" TEXT(INSTRUCTION)::
                         : "t0", "ft0", "v8", "v9", "vl", "vtype");
        dst[index] = src[index];
    }
}

// void clip_f16(size_t n, const _Float16* x, _Float16* y, float low, float high)
    .text
    .globl clip_f16
clip_f16:
    fcvt.h.s ft0, fa0
    fcvt.h.s ft1, fa1
1:  vsetvli t0, a0, e16, m4, ta, ma
    vle16.v v8, (a1)
    vmflt.vf v0, v8, ft0
    vfmerge.vfm v8, v8, ft0, v0
    vmfgt.vf v0, v8, ft1
    vfmerge.vfm v12, v8, ft1, v0
    vse16.v v12, (a2)
    slli t1, t0, 1
    add a1, a1, t1
    add a2, a2, t1
    sub a0, a0, t0
    bnez a0, 1b
    ret

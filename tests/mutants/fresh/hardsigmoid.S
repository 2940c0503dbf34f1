// void hardsigmoid(size_t n, const float* x, float* y, float alpha, float beta)
    .text
    .globl hardsigmoid
hardsigmoid:
    li t1, 0x3F800000
    fmv.w.x ft1, t1
    fmv.w.x ft0, zero
    beqz a0, 2f
1:  vsetvli t0, a0, e32, m4, ta, mu
    vle32.v v4, (a1)
    vfmv.v.f v8, fa1
    vfmacc.vf v8, fa0, v4
    vmfeq.vv v0, v8, v8
    vfmax.vf v8, v8, ft0, v0.t
    vfmin.vf v8, v8, ft1, v0.t
    vse32.v v8, (a2)
    sub a0, a0, t0
    slli t0, t0, 2
    add a1, a1, t0
    add a2, a2, t0
    bgtz a0, 1b
2:  ret

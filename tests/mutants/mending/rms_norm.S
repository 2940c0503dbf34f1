// void rms_norm(size_t n, const float* x, const float* gamma, float* y, float eps)
    .text
    .globl rms_norm
rms_norm:
    vsetvli t0, zero, e32, m4, ta, ma
    vmv.v.i v16, 0
    mv t2, a0
    mv t3, a1
1:  vsetvli t0, t2, e32, m4, tu, ma
    vle32.v v8, (t3)
    vfmacc.vv v16, v8, v8
    slli t1, t0, 2
    add t3, t3, t1
    sub t2, t2, t0
    bnez t2, 1b
    vsetvli t0, zero, e32, m4, ta, ma
    vmv.s.x v4, zero
    vfredusum.vs v4, v16, v4
    vfmv.f.s ft0, v4
    fcvt.s.lu ft1, a0
    fdiv.s ft0, ft0, ft1
    fadd.s ft0, ft0, fa0
    fsqrt.s ft0, ft0
2:  vsetvli t0, a0, e32, m4, ta, ma
    vle32.v v8, (a1)
    vle32.v v12, (a2)
    vfdiv.vf v8, v8, ft0
    vfmul.vv v8, v8, v12
    vse32.v v8, (a3)
    slli t1, t0, 2
    add a1, a1, t1
    add a2, a2, t1
    add a3, a3, t1
    sub a0, a0, t0
    bnez a0, 2b
    ret

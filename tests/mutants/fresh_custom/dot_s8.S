// int32_t dot_s8(size_t n, const int8_t* x, const int8_t* y)
    .text
    .globl dot_s8
dot_s8:
    vsetvli t0, zero, e32, m4, ta, ma
    vmv.v.i v8, 0
1:  vsetvli t0, a0, e8, m1, ta, ma
    vle8.v v1, (a1)
    vle8.v v2, (a2)
    vwmul.vv v4, v1, v2
    vsetvli zero, zero, e16, m2, tu, ma
    vwadd.wv v8, v8, v4
    add a1, a1, t0
    add a2, a2, t0
    sub a0, a0, t0
    bnez a0, 1b
    vsetvli t0, zero, e32, m4, ta, ma
    vmv.s.x v1, zero
    vredsum.vs v1, v8, v1
    vmv.x.s a0, v1
    ret

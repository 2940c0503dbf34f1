// void relu_gate_ld(size_t m, size_t n, size_t ld, const float* x, float* d)
// Multiplies d by 0 where x is negative.
    .text
    .globl relu_gate_ld
relu_gate_ld:
    fmv.w.x ft0, zero
    sub a2, a2, a0
    slli a2, a2, 2
1:  mv t1, a0
2:  vsetvli t0, t1, e32, m4, ta, mu
    vle32.v v4, (a3)
    vle32.v v8, (a4)
    vmflt.vf v0, v4, ft0
    vfmul.vf v8, v8, ft0, v0.t
    vse32.v v8, (a4)
    slli t2, t0, 2
    add a3, a3, t2
    add a4, a4, t2
    sub t1, t1, t0
    bgtz t1, 2b
    add a3, a3, a2
    add a4, a4, a2
    addi a1, a1, -1
    bgtz a1, 1b
    ret

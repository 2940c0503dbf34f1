// void row_min_s8(size_t rows, size_t cols, const int8_t* x, int8_t* y)
    .text
    .globl row_min_s8
row_min_s8:
    li t3, 127
1:  vsetvli t0, zero, e8, m2, ta, ma
    vmv.v.x v4, t3
    mv t1, a1
2:  vsetvli t0, t1, e8, m2, tu, ma
    vle8.v v2, (a2)
    vmin.vv v4, v4, v2
    add a2, a2, t0
    sub t1, t1, t0
    bnez t1, 2b
    vsetvli t0, zero, e8, m2, ta, ma
    vredmin.vs v8, v4, v4
    vmv.x.s t2, v8
    sb t2, 0(a3)
    addi a3, a3, 1
    addi a0, a0, -1
    bnez a0, 1b
    ret

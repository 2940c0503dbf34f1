// void sub_scalar_u8(size_t n, const uint8_t* x, const int8_t* value, uint8_t* y)
    .text
    .globl sub_scalar_u8
sub_scalar_u8:
    lb t2, (a2)
    add t3, a1, a0
    bltz t2, 2f
1:  vsetvli t0, a0, e8, m4, ta, ma
    vle8.v v4, (a1)
    vssubu.vx v8, v4, t2
    vse8.v v8, (a3)
    add a1, a1, t0
    add a3, a3, t0
    sub a0, a0, t0
    bltu a1, t3, 1b
    ret
2:  neg t2, t2
3:  vsetvli t0, a0, e8, m4, ta, ma
    vle8.v v4, (a1)
    vsaddu.vx v8, v4, t2
    vse8.v v8, (a3)
    add a1, a1, t0
    add a3, a3, t0
    sub a0, a0, t0
    bne a1, t3, 3b
    ret

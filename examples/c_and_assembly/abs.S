// void abs_f32(const float* src, float* dst, size_t count)
    .globl abs_f32
abs_f32:
    vsetvli t0, a2, e32, m8, ta, ma
    vle32.v v8, (a0)
    vfabs.v v8, v8
    vse32.v v8, (a1)
    sub a2, a2, t0
    slli t0, t0, 2
    add a0, a0, t0
    add a1, a1, t0
    bnez a2, abs_f32
    ret

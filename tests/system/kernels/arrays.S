// Each function writes n bytes to an array that has room for 37.
    .macro function name
    .section .text.\name, "ax"
    .globl \name
\name:
    vsetvli zero, a0, e8, m4, ta, ma
    .endm

    function in_bss
    lla t0, buffer
    vse8.v v8, (t0)
    ret

    function in_common
    lla t0, shared
    vse8.v v8, (t0)
    ret

// It counts on `tail` to follow `head`, which labels without sizes allow.
    function across_labels
    lla t0, head
    vse8.v v8, (t0)
    lla t0, tail
    ret

    function in_frame
    addi sp, sp, -48
    addi t0, sp, 48 - 37
    vse8.v v8, (t0)
    addi sp, sp, 48
    ret

    .bss
buffer:
    .zero 37
    .comm shared, 37, 1

    .data
head:
    .zero 30
tail:
    .zero 7

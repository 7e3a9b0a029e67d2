@ The ARM twin of `CycleDeltas::overrun`: whether the deltas at r0 add up to more than the budget on
@ any line. The running sum is in the top half of r1.
    .global destructure_overrun
    .type   destructure_overrun, %function
destructure_overrun:
    push    {{r4, r5}}
    mov     r1, #0
    mov     r4, #({BUDGET} & 0xFF00) << 16
    orr     r4, r4, #({BUDGET} & 0xFF) << 16
    add     r5, r0, #2 * {LINES}
1:  ldmia   r0!, {{r2, r3}}
    add     r1, r1, r2, lsl #16
    cmp     r1, r4
    mov     r2, r2, lsr #16
    add     r1, r1, r2, lsl #16
    cmpls   r1, r4
    add     r1, r1, r3, lsl #16
    cmpls   r1, r4
    mov     r3, r3, lsr #16
    add     r1, r1, r3, lsl #16
    cmpls   r1, r4
    cmpls   r0, r5
    blo     1b
    @ At the end with no line over, the last comparison was of equals.
    movne   r0, #1
    moveq   r0, #0
    pop     {{r4, r5}}
    bx      lr
    .size   destructure_overrun, . - destructure_overrun

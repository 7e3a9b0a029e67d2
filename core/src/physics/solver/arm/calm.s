@ Solves two calm circles, exactly as `solve_calm` in ../circles.rs does. A branch of pairs.s.
@
@ lr and r12 are their slots, r0 and r1 their flags, and r8 to r11 are kept.

@ Notes that one rests on the other, and puts the lower one's share of r7 in r5.
.macro rest_on upper, uppers_flags, lower, lowers_flags
    ldrb    r5, [\lower, #INDEX]
    strb    r5, [\upper, #SUPPORT]
    tst     \lowers_flags, #WAS_SUPPORTED
    orrne   \uppers_flags, \uppers_flags, #SUPPORTED
    movne   r5, r7, lsr #3
    moveq   r5, r7, lsr #1
.endm

@ Moves a circle by `add` or `sub`, and a vector with 18 bits too many. Uses r2 to r5 and r12.
.macro displace by, slot, x, y
    add     r12, \slot, #NOW
    ldmia   r12, {{r2-r5}}
    \by     r2, r2, \x, asr #18
    \by     r3, r3, \x, asr #18
    \by     r4, r4, \y, asr #18
    \by     r5, r5, \y, asr #18
    stmia   r12, {{r2-r5}}
.endm

function destructure_solve_calm
    add     r2, lr, #NOW
    ldmia   r2, {{r2-r4}}
    add     r5, r12, #NOW
    ldmia   r5, {{r5, r6}}
    ldr     r7, [r12, #NOW + 12]
    sub     r6, r6, r2
    sub     r5, r3, r5
    sub     r4, r7, r4
    add     r2, r6, r5                  @ r2: twice the reach
    sub     r3, r6, r5                  @ r3, r4: twice the gap
    rsb     r4, r2, r4, lsl #1
    mov     r6, r6, asr #4
    mov     r5, r5, asr #4
    mul     r7, r5, r6
    mov     r5, r4, asr #5
    mul     r6, r5, r5
    subs    r7, r7, r6                  @ r7: the excess
    ble     .Lp_scan
    cmp     r7, r2, lsl #5
    bge     .Lc_any
    ldr     r6, .Lk_inverses
    mov     r5, r2, lsr #10
    add     r6, r6, r5, lsl #2          @ r6: the `Inverse`
    ldrh    r5, [r6]
    mul     r5, r7, r5
    mov     r7, r5, lsr #16
    mul     r5, r7, r7
    add     r7, r7, r5, lsr #16         @ r7: the growth
    orr     r5, r0, r1
    tst     r5, #REPORTS
    bne     .Lk_report
.Lk_reported:
    and     r5, r5, #MOVED
    cmp     r3, r4
    movgt   r6, #LEFT | BOTTOM
    movle   r6, #TOP | RIGHT
    cmn     r3, r4
    andge   r6, r6, #LEFT | TOP
    andlt   r6, r6, #RIGHT | BOTTOM     @ r6: the edge of r12 that is pushed
    orrge   r0, r0, r6, lsl #1
    orrlt   r0, r0, r6, lsr #1
    orr     r1, r1, r6
    orr     r0, r0, r5
    orr     r1, r1, r5
    cmp     r4, r2, asr #3
    ble     .Lk_not_above
    rest_on lr, r0, r12, r1
.Lk_push:                               @ r5: the share of r12
    str     r0, [lr, #FLAGS]
    str     r1, [r12, #FLAGS]
    sub     r2, r7, r5
    mul     r0, r3, r5
    mul     r1, r4, r5
    mul     r6, r3, r2
    mul     r7, r4, r2
    displace add, r12, r0, r1
    displace sub, lr, r6, r7
    b       .Lp_scan

.Lk_not_above:
    cmn     r4, r2, asr #3
    bge     .Lk_beside
    rest_on r12, r1, lr, r0
    sub     r5, r7, r5
    b       .Lk_push
.Lk_beside:
    tst     r0, #COMPLEX_TERRAIN
    ldrbne  r5, [r12, #INDEX]
    strbne  r5, [lr, #SUPPORT]
    tst     r1, #COMPLEX_TERRAIN
    ldrbne  r5, [lr, #INDEX]
    strbne  r5, [r12, #SUPPORT]
    mov     r5, r7, lsr #1
    b       .Lk_push

.Lk_report:
    push    {{r0-r5, r12, lr}}
    ldrh    r5, [r6, #2]
    mul     r0, r7, r5
    add     r5, r5, r0, lsr #17
    cmn     r3, r4
    movge   r1, lr
    movge   r2, r12
    movlt   r1, r12
    movlt   r2, lr
    rsblt   r5, r5, #0
    mul     r3, r5, r3
    mul     r4, r5, r4
    mov     r3, r3, asr #16
    mov     r4, r4, asr #16
    push    {{r3, r4}}
    report_push 40
    add     sp, sp, #8
    pop     {{r0-r5, r12, lr}}
    b       .Lk_reported

.Lk_inverses:
    .word   {inverses}
end_function destructure_solve_calm

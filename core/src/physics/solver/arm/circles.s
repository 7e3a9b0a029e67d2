@ Solves a dynamic circle against another or a box, exactly as ../circles.rs does. A branch of pairs.s.
@
@ lr and r12 are their slots, r0 and r1 their flags, r2 those of both, and r8 to r11 are kept. Once
@ there is a normal, .Lp_share shares out the push as for boxes, and comes back to .Lc_shared. A pair
@ that is fast or wedged is returned to Rust untouched.

@ Leaves of a distance between middles what is outside a box, whose next two edges are at r5.
.macro outside distance
    ldmia   r5!, {{r6, r7}}
    sub     r6, r7, r6
    mov     r6, r6, asr #1
    mov     r7, \distance
    limit   r7, r6
    sub     \distance, \distance, r7
.endm

@ Puts in r0 a part of the normal times r4, rounded toward zero, and sets the flags. Uses r5.
.macro scaled_normal part
    ldr     r5, [sp, #4 + P_NORMAL + \part]
    mul     r0, r5, r4
    mov     r5, r0, asr #31
    add     r0, r0, r5, lsr #18
    movs    r0, r0, asr #14
.endm

@ Moves the next two edges at r7 by r0: a box's touching edge, or both if r2 is CIRCLE, which is
@ greater than any push.
.macro move_edges
    ldmia   r7, {{r5, r12}}
    cmn     r0, r2
    addge   r5, r5, r0
    cmp     r0, r2
    addlt   r12, r12, r0
    stmia   r7!, {{r5, r12}}
.endm

function destructure_solve_circles
    tst     r0, #CIRCLE
    tstne   r1, #CIRCLE
    beq     .Lc_any
    ldrb    r3, [lr, #LOG_MASS]
    ldrb    r4, [r12, #LOG_MASS]
    cmp     r3, r4
    tsteq   r2, #SLOW_PATH | ASLEEP | LINKED
    beq     destructure_solve_calm
.Lc_any:
    ldmia   r12, {{r0-r7}}
    add     r0, r0, r1
    add     r3, r2, r3
    add     r1, r4, r5
    add     r2, r6, r7
    ldmia   lr!, {{r4-r7}}
    sub     r0, r0, r4
    sub     r0, r0, r5
    sub     r3, r3, r6
    sub     r3, r3, r7
    ldmia   lr, {{r4-r7}}
    sub     lr, lr, #NOW
    sub     r1, r1, r4
    sub     r1, r1, r5
    sub     r2, r2, r6
    sub     r2, r2, r7
    sub     r0, r1, r0
    sub     r3, r2, r3
    halve   r1                          @ r1, r2: the gap; r0, r3: their travel
    halve   r2
    halve   r0
    halve   r3
    ldr     r6, [lr, #FLAGS]
    ldr     r7, [r12, #FLAGS]
    ldrh    r4, [lr, #REST]
    ldrh    r5, [r12, #REST]
    tst     r6, #CIRCLE
    tstne   r7, #CIRCLE
    beq     .Lc_box
    add     r4, r4, r5
.Lc_reach:
    mov     r4, r4, lsl #7              @ r4: both radii
    add     r5, r0, r4, lsr #1
    cmp     r5, r4
    addls   r5, r3, r4, lsr #1
    cmpls   r5, r4
    bhi     .Lp_to_rust

    movs    r5, r1
    rsbmi   r5, r5, #0
    movs    r6, r2
    rsbmi   r6, r6, #0
    add     r7, r5, r6
    sub     r7, r7, r4, lsr #1
    cmp     r5, r4
    cmplt   r6, r4
    cmplt   r7, r4
    bge     .Lp_scan

    push    {{r0, r3, r12, lr}}
    cmp     r1, #0
    cmpne   r2, #0
    beq     .Lc_axis_aligned
    sub     sp, sp, #12
    mov     r0, sp
    bl      {direction}
    pop     {{r1, r2, r5}}
.Lc_normal:                             @ r1, r2: the normal; r5: the distance
    pop     {{r0, r3, r12, lr}}
    smull   r7, r6, r0, r1
    smlal   r7, r6, r3, r2
    subs    r3, r4, r5                  @ r3: the depth
    ble     .Lp_scan
    add     r4, r3, r7, lsr #14
    add     r4, r4, r6, lsl #18         @ r4: no less than the depth before the step
    cmp     r4, #SUNK_DEPTH
    cmple   r3, #MAX_SPEED
    bgt     .Lp_to_rust

    movs    r6, r1
    rsbmi   r6, r6, #0
    movs    r7, r2
    rsbmi   r7, r7, #0
    cmp     r6, r7
    movgt   r5, #P_ROUND
    movle   r5, #P_ROUND | 2
    movgt   r0, r1
    movle   r0, r2
    cmp     r0, #0
    movge   r6, lr                      @ r6: the first, on the left or on top
    movge   r7, r12                     @ r7: the second
    movlt   r6, r12
    movlt   r7, lr
    rsblt   r1, r1, #0
    rsblt   r2, r2, #0
    str     r1, [sp, #P_NORMAL]
    str     r2, [sp, #P_NORMAL + 4]

    ldr     r0, [r6, #FLAGS]
    ldr     r1, [r7, #FLAGS]
    orr     r12, r0, r1
    mov     r2, #0
    cmp     r4, #WEDGE_DEPTH
    ble     .Lp_share
    and     r4, r0, #MOVED | AWAKE | ASLEEP
    cmp     r4, #MOVED
    andne   r4, r1, #MOVED | AWAKE | ASLEEP
    cmpne   r4, #MOVED
    tsteq   r12, #CHARACTER
    bne     .Lp_share
    b       .Lp_pair_to_rust

.Lc_shared:                             @ r2: the second's share
    push    {{r3, r6, r7, lr}}
    mov     r4, #LEFT
    mov     r4, r4, lsl r5
    orr     r0, r0, r4, lsl #1
    orr     r1, r1, r4
    str     r0, [r6, #FLAGS]
    str     r1, [r7, #FLAGS]
    bic     r12, r0, r1
    tst     r12, #CIRCLE
    tstne   r4, #TOP
    tstne   r1, #SLIDING
    bne     .Lc_carry
.Lc_carried:
    ldr     lr, [sp, #16 + P_NORMAL + 4]
    add     r4, lr, #MIN_SUPPORT_NORMAL
    cmp     r4, #2 * MIN_SUPPORT_NORMAL
    bls     .Lc_lean
    cmp     lr, #0                      @ from here to the friction, r6 rests on r7
    ldrlt   r7, [sp, #4]
    ldrlt   r6, [sp, #8]
    ldrlt   r0, [r6, #FLAGS]
    ldrlt   r1, [r7, #FLAGS]
    rsblt   r2, r2, #256
    ldrb    r12, [r7, #INDEX]
    strb    r12, [r6, #SUPPORT]
    cmp     r2, #256
    beq     1f
    stand_on   2
    str     r0, [r6, #FLAGS]
1:  orr     r12, r0, r1
    tst     r12, #SLIDING
    adr     r12, 1f
    push    {{r12}}
    bne     .Lp_friction
1:  add     sp, sp, #4
    cmp     lr, #0
    rsblt   r2, r2, #256

.Lc_push:
    pop     {{r3, r6, r7}}
    mul     r4, r3, r2
    mov     r4, r4, asr #8
    bl      .Lc_displace
    mov     r7, r6
    sub     r4, r4, r3
    bl      .Lc_displace
    pop     {{lr}}
    b       .Lp_scan

.Lc_lean:
    tst     r0, #CIRCLE
    tstne   r0, #COMPLEX_TERRAIN
    ldrbne  r12, [r7, #INDEX]
    strbne  r12, [r6, #SUPPORT]
    tst     r1, #CIRCLE
    tstne   r1, #COMPLEX_TERRAIN
    ldrbne  r12, [r6, #INDEX]
    strbne  r12, [r7, #SUPPORT]
    b       .Lc_push

.Lc_box:
    tst     r6, #CIRCLE
    moveq   r4, r5
    addeq   r5, lr, #NOW
    addne   r5, r12, #NOW
    outside r1
    outside r2
    orrs    r5, r1, r2
    bne     .Lc_reach
    b       .Lp_to_rust

.Lc_carry:                              @ a ball that a box carries does not roll
    ldmia   r7, {{r4, r5}}
    add     r12, r7, #NOW
    ldmia   r12, {{r12, lr}}
    add     r4, r4, r5
    add     r12, r12, lr
    sub     r4, r12, r4
    ldr     r12, [sp, #16 + P_SWEEP]
    ldr     r12, [r12, #P_CONTEXT]
    ldr     r12, [r12, #P_COLD_SLOTS]
    ldrb    r5, [r6, #INDEX]
    mov     lr, #COLD_SLOT_SIZE
    mla     r12, r5, lr, r12
    ldr     r5, [r12, #ROLLED]
    sub     r5, r5, r4, asr #1
    str     r5, [r12, #ROLLED]
    b       .Lc_carried

.Lc_axis_aligned:
    add     r5, r5, r6
    mov     r0, r1, asr #31
    cmp     r1, #0
    orreq   r0, r0, r2, asr #31
    mov     r0, r0, lsl #15
    add     r0, r0, #1 << 14
    movne   r1, r0
    moveq   r2, r0
    b       .Lc_normal

.Lc_displace:                           @ moves r7 by r4 along the normal
    ldr     r1, [r7, #FLAGS]
    and     r2, r1, #CIRCLE
    add     r7, r7, #NOW
    scaled_normal 0
    orrne   r1, r1, #SLIDING
    str     r1, [r7, #FLAGS - NOW]
    move_edges
    scaled_normal 4
    move_edges
    bx      lr
end_function destructure_solve_circles

@ Solves a dynamic circle against another or a box, exactly as ../circles.rs does. A branch of pairs.s.
@
@ lr and r12 are their slots, and r8 to r11 are kept. A pair that is fast, wedged or strained is
@ returned to Rust untouched.

@ Leaves of a distance between middles what is outside a box, whose next two edges are at r5.
.macro outside distance
    ldmia   r5!, {{r6, r7}}
    sub     r6, r7, r6
    mov     r6, r6, asr #1
    mov     r7, \distance
    limit   r7, r6
    sub     \distance, \distance, r7
.endm

@ Divides by a unit vector's length, toward zero, and sets the flags. Uses r5.
.macro unscale value
    mov     r5, \value, asr #31
    add     \value, \value, r5, lsr #18
    movs    \value, \value, asr #14
.endm

function destructure_solve_circles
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
    subs    r4, r4, r5
    ble     .Lp_scan
    smull   r5, r6, r0, r1
    smlal   r5, r6, r3, r2
    add     r5, r4, r5, lsr #14
    add     r5, r5, r6, lsl #18         @ no less than the depth before the step
    cmp     r5, #SUNK_DEPTH
    cmple   r4, #MAX_SPEED
    bgt     .Lp_to_rust
    mov     r3, r4                      @ r3: the depth
    cmp     r5, #WEDGE_DEPTH
    movgt   r0, #MOVED
    movle   r0, #AWAKE | ASLEEP         @ r0: the flags of a lift that wedges it, or of no body

    movs    r5, r1
    rsbmi   r5, r5, #0
    movs    r6, r2
    rsbmi   r6, r6, #0
    cmp     r5, r6
    movgt   r4, #LEFT                   @ r4: the edge of the second that is pushed
    movle   r4, #TOP
    movgt   r5, r1
    movle   r5, r2
    cmp     r5, #0
    movge   r6, lr                      @ r6: the first, on the left or on top
    movge   r7, r12                     @ r7: the second
    movlt   r6, r12
    movlt   r7, lr
    rsblt   r1, r1, #0
    rsblt   r2, r2, #0
    push    {{r1-r3, r6, r7, lr}}
    mov     r5, r0

    ldr     r0, [r6, #FLAGS]
    ldr     r1, [r7, #FLAGS]
    orr     r12, r0, r1
    eor     lr, r0, r1
    tst     r12, #CUSTOM_MASS | ASLEEP
    tsteq   lr, #CIRCLE
    bne     .Lc_general
    and     r12, r12, #MOVED
    orr     r0, r0, r12
    orr     r1, r1, r12
    mov     r2, #128                    @ r2: the second's share
.Lc_shared:
    orr     r0, r0, r4, lsl #1
    orr     r1, r1, r4
    str     r0, [r6, #FLAGS]
    str     r1, [r7, #FLAGS]
    ldr     lr, [sp, #4]

    add     r4, lr, #MIN_SUPPORT_NORMAL
    cmp     r4, #2 * MIN_SUPPORT_NORMAL
    bls     .Lc_lean
    cmp     lr, #0                      @ from here to the friction, r6 rests on r7
    ldrlt   r7, [sp, #12]
    ldrlt   r6, [sp, #16]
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
    mov     r5, r2
    pop     {{r1-r3, r6, r7}}
    mul     r4, r3, r5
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

.Lc_general:
    tst     r12, #CHARACTER
    bne     1f
    and     r2, r0, #MOVED | AWAKE | ASLEEP
    cmp     r2, r5
    andne   r2, r1, #MOVED | AWAKE | ASLEEP
    cmpne   r2, r5
    beq     .Lc_to_rust
    is_strained r4, TOP, r2
    bne     .Lc_to_rust
1:  meet    24
    beq     .Lc_done
    ldr     r3, [sp, #8]
    tst     r0, #AWAKE
    tstne   r1, #AWAKE
    beq     .Lc_one_sided
    mov     r5, r4
    share_by_mass
    mov     r4, r5
    b       .Lc_shared
.Lc_one_sided:
    tst     r0, #AWAKE
    movne   r2, #0
    orrne   r0, r0, r4, lsl #5
    bne     .Lc_shared
    tst     r1, #AWAKE
    movne   r2, #256
    orrne   r1, r1, r4, lsl #4
    bne     .Lc_shared
.Lc_done:
    add     sp, sp, #20
    pop     {{lr}}
    b       .Lp_scan
.Lc_to_rust:
    add     sp, sp, #20
    pop     {{lr}}
    b       .Lp_pair_to_rust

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
    mul     r0, r4, r1
    unscale r0
    ldr     r12, [r7, #FLAGS]
    orrne   r12, r12, #SLIDING
    strne   r12, [r7, #FLAGS]
    tst     r12, #CIRCLE
    add     r7, r7, #NOW
    beq     .Lc_displace_edges
    ldmia   r7, {{r5, r12}}
    add     r5, r5, r0
    add     r12, r12, r0
    stmia   r7!, {{r5, r12}}
    mul     r0, r4, r2
    unscale r0
    ldmia   r7, {{r5, r12}}
    add     r5, r5, r0
    add     r12, r12, r0
    stmia   r7, {{r5, r12}}
    bx      lr
.Lc_displace_edges:
    mov     r12, r0, lsr #31            @ the high edge, if it is pushed back
    ldr     r5, [r7, r12, lsl #2]
    add     r5, r5, r0
    str     r5, [r7, r12, lsl #2]
    add     r7, r7, #8
    mul     r0, r4, r2
    unscale r0
    mov     r12, r0, lsr #31
    ldr     r5, [r7, r12, lsl #2]
    add     r5, r5, r0
    str     r5, [r7, r12, lsl #2]
    bx      lr
end_function destructure_solve_circles

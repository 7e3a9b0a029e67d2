@ Finds pairs and solves boxes, exactly as broad_phase/pairs.rs, ../pairs.rs and ../boxes.rs do.
@
@ In: r0 a `PairSweep`. Out: r0 the second slot of a pair for the slow path, or zero at the end.
@ lr is the first body's slot, r8 minus its `RowRange`, r10 the next proxy to try it with, and r11 the slots.
@ r9 has the column where its partners end in its low half, and its SLOW and MOVING in its high half.

.equ P_AFTER_FRICTION, 0                @ where to go on after friction
.equ P_NEXT, 4                          @ the proxy after the first body's
.equ P_MOVING, 8                        @ a moving proxy, with none between that one and it
.equ P_REACH, 12                        @ no key is further than this from its partners'
.equ P_SWEEP, 16
.equ P_NORMAL, 20                       @ of a pair with a circle
.equ P_ROUND, 1 << 31                   @ marks such a pair, beside its axis in r5

function destructure_solve_pairs
    push    {{r4-r11, lr}}
    mov     r4, r0
    ldmia   r0, {{r1-r3, r8-r11, lr}}
    adr     r0, .Lp_scan
    push    {{r0-r6}}
    b       .Lp_scan

.Lp_first:
    ldr     r10, [sp, #P_NEXT]
    ldmia   r10!, {{r0, r8}}
    str     r10, [sp, #P_NEXT]
    movs    r1, r0, lsl #18
    add     lr, r11, r1, lsr #18
    mov     r2, #BIAS
    bcs     .Lp_slow_first
.Lp_begin:
    ldr     r1, [lr, #WAS + 4]
    ldr     r9, [lr, #NOW + 4]
    cmp     r1, r9
    rsbgt   r9, r1, #0
    rsble   r9, r9, #0
    sub     r9, r2, r9, asr #12
    mvn     r8, r8, ror #16
    add     r8, r8, #0x10000
.Lp_scan:
    ldmia   r10!, {{r0, r1}}
    cmp     r0, r9, lsl #16
    bhs     .Lp_first
    adds    r1, r1, r8
    mvnspl  r1, r1, lsl #16             @ their rows cross if bit 31 is clear and bit 15 set
    bmi     .Lp_scan
    orr     r0, r0, r9, lsr #16
    movs    r1, r0, lsl #18
    add     r12, r11, r1, lsr #18
    bcs     .Lp_slow_pair

.Lp_overlap:
    ldmia   lr, {{r4-r7}}
    ldmia   r12, {{r0-r3}}
    sub     r0, r5, r0
    sub     r1, r1, r4
    sub     r2, r7, r2
    sub     r3, r3, r6
    cmp     r0, r1
    movle   r4, r0                      @ r4: how far they overlapped across
    movgt   r4, r1
    cmp     r2, r3
    movle   r6, lr                      @ r6: the upper
    movle   r7, r12                     @ r7: the lower
    movgt   r6, r12
    movgt   r7, lr
    movgt   r2, r3                      @ r2: how far they overlapped down
    cmp     r2, r4
    bgt     .Lp_taller
    cmp     r4, #CORNER_SLOP
    ble     .Lp_corner
.Lp_vertical:
    ldr     r4, [r6, #NOW + 12]
    ldr     r5, [r7, #NOW + 8]
    subs    r3, r4, r5                  @ r3: the depth
    ble     .Lp_scan
    ldr     r0, [r6, #FLAGS]
    ldr     r1, [r7, #FLAGS]
    orr     r12, r0, r1
    tst     r12, #CUSTOM_MASS | ASLEEP
    bne     .Lp_general
    cmp     r2, #MAX_CORRECTION
    bgt     .Lp_general
    and     r12, r12, #MOVED
    orr     r0, r0, r12
    orr     r1, r1, r12
    orr     r0, r0, #BOTTOM
    orr     r1, r1, #TOP
    mov     r2, #128                    @ r2: the second's share
.Lp_stand:
    stand_on   1
.Lp_push:
    mul     r12, r3, r2
    add     r5, r5, r12, asr #8
    sub     r4, r4, r3
    add     r4, r4, r12, asr #8
    str     r4, [r6, #NOW + 12]
    str     r5, [r7, #NOW + 8]
    ldrb    r12, [r7, #INDEX]
    strb    r12, [r6, #SUPPORT]
    str     r0, [r6, #FLAGS]
    str     r1, [r7, #FLAGS]
    orr     r12, r0, r1
    tst     r12, #SLIDING
    beq     .Lp_scan

.Lp_friction:
    sliding_travel   r12, r6, r0
    sliding_travel   r0, r7, r1
    subs    r12, r12, r0
    ldreq   pc, [sp, #P_AFTER_FRICTION]
    ldrb    r4, [r6, #FRICTION]
    ldrb    r5, [r7, #FRICTION]
    cmp     r4, r5
    movgt   r4, r5
    mul     r5, r3, r4
    mov     r5, r5, asr #7
    limit   r12, r5
    halve   r12
    mul     r3, r12, r2
    mov     r3, r3, asr #8
    orr     r1, r1, #SLIDING
    str     r1, [r7, #FLAGS]
    add     r7, r7, #NOW
    ldmia   r7, {{r4, r5}}
    add     r4, r4, r3
    add     r5, r5, r3
    stmia   r7, {{r4, r5}}
    sub     r3, r3, r12
    ldr     r0, [r6, #FLAGS]
    orr     r0, r0, #SLIDING
    str     r0, [r6, #FLAGS]
    add     r6, r6, #NOW
    ldmia   r6, {{r4, r5}}
    add     r4, r4, r3
    add     r5, r5, r3
    stmia   r6, {{r4, r5}}
    ldr     pc, [sp, #P_AFTER_FRICTION]

.Lp_corner:
    ldr     r3, [r6, #NOW + 12]
    ldr     r5, [r7, #NOW + 8]
    sub     r3, r3, r5
    cmp     r3, #2 * CORNER_SLOP
    ble     .Lp_scan
    push    {{r0, r1}}
    cmp     r0, r1
    ldrle   r0, [lr, #NOW + 4]
    ldrle   r1, [r12, #NOW]
    ldrgt   r0, [r12, #NOW + 4]
    ldrgt   r1, [lr, #NOW]
    sub     r5, r0, r1
    pop     {{r0, r1}}
    cmp     r3, r5
    ble     .Lp_vertical
    cmp     r5, #2 * CORNER_SLOP
    ble     .Lp_scan
    b       .Lp_sideways

.Lp_taller:
    cmp     r2, #CORNER_SLOP
    ble     .Lp_corner
.Lp_sideways:
    cmp     r0, r1
    movle   r6, lr                      @ r6: the left one
    movle   r7, r12                     @ r7: the right one
    movgt   r6, r12
    movgt   r7, lr
    ldr     r3, [r6, #NOW + 4]
    ldr     r5, [r7, #NOW]
    subs    r3, r3, r5
    ble     .Lp_scan
    mov     r2, r4
    ldr     r0, [r6, #FLAGS]
    ldr     r1, [r7, #FLAGS]
    orr     r12, r0, r1
    mov     r5, #0                      @ r5: twice the axis
    b       .Lp_share

.Lp_general:
    mov     r5, #2
.Lp_share:                              @ r2, r3: the old depth and the depth; r12: the flags of both
    tst     r12, #CUSTOM_MASS
    bne     .Lp_custom_mass
.Lp_unstrained:
    tst     r12, #MOVED
    beq     .Lp_woken
    wake    r0
    wake    r1
.Lp_woken:
    cmp     r2, #MAX_CORRECTION
    bgt     .Lp_limit_depth
.Lp_limited:
    tst     r1, #AWAKE
    tstne   r0, #AWAKE
    beq     .Lp_one_sided
    mov     r2, #128
    tst     r12, #CUSTOM_MASS
    beq     .Lp_edges
    ldrb    r4, [r6, #LOG_MASS]
    ldrb    r12, [r7, #LOG_MASS]
    sub     r4, r4, r12
    ldr     r12, .Lp_shares
    ldrb    r2, [r12, r4]
.Lp_edges:
    cmp     r5, #0
    beq     .Lp_push_sideways
    blt     .Lc_shared
    orr     r0, r0, #BOTTOM
    orr     r1, r1, #TOP
    ldr     r4, [r6, #NOW + 12]
    ldr     r5, [r7, #NOW + 8]
    cmp     r2, #256
    bne     .Lp_stand
    b       .Lp_push

.Lp_push_sideways:
    mul     r12, r3, r2
    ldr     r4, [r6, #NOW + 4]
    ldr     r5, [r7, #NOW]
    add     r5, r5, r12, asr #8
    sub     r4, r4, r3
    add     r4, r4, r12, asr #8
    str     r4, [r6, #NOW + 4]
    str     r5, [r7, #NOW]
    orr     r0, r0, #RIGHT
    orr     r1, r1, #LEFT
    orr     r0, r0, #SLIDING
    orr     r1, r1, #SLIDING
    str     r0, [r6, #FLAGS]
    str     r1, [r7, #FLAGS]
    b       .Lp_scan

.Lp_one_sided:
    mov     r4, #LEFT << 4
    tst     r0, #AWAKE
    movne   r2, #0
    movne   r4, r4, lsl #1
    orrne   r0, r0, r4, lsl r5
    bne     .Lp_edges
    tst     r1, #AWAKE
    beq     .Lp_scan
    mov     r2, #256
    orr     r1, r1, r4, lsl r5
    b       .Lp_edges

.Lp_custom_mass:
    cmp     r3, #STRAIN_DEPTH
    bgt     .Lp_check_strain
.Lp_check_reports:
    tst     r12, #REPORTS
    beq     .Lp_unstrained
    tst     r0, #CHARACTER
    tstne   r5, #2
    bne     .Lp_scan
    mov     r1, r5, lsl #13
    rsb     r0, r1, #1 << 14
    tst     r5, #P_ROUND
    ldrne   r0, [sp, #P_NORMAL]
    ldrne   r1, [sp, #P_NORMAL + 4]
    push    {{r2, lr}}
    push    {{r0, r1, r3}}
    mov     r1, r6
    mov     r2, r7
    report_push 20
    cmp     r0, #0
    pop     {{r0, r1, r3}}
    pop     {{r2, lr}}
    ldr     r0, [r6, #FLAGS]
    ldr     r1, [r7, #FLAGS]
    orr     r12, r0, r1
    bne     .Lp_unstrained
    b       .Lp_woken

.Lp_check_strain:
    tst     r5, #2
    tstne   r1, #WAS_SUPPORTED
    bne     .Lp_check_reports
    tst     r0, #AWAKE | ASLEEP
    tstne   r1, #AWAKE | ASLEEP
    ldrbne  r4, [r6, #LOG_MASS]
    ldrbne  r12, [r7, #LOG_MASS]
    cmpne   r4, r12
    orr     r12, r0, r1
    beq     .Lp_check_reports
.Lp_pair_to_rust:
    eor     r0, r6, r7
    eor     r0, r0, lr                  @ the one that is not lr
    b       .Lp_return

.Lp_limit_depth:
    tst     r12, #CHARACTER
    bne     2f
    and     r4, r0, #MOVED | AWAKE | ASLEEP
    cmp     r4, #MOVED
    bne     1f
    add     r4, r6, r5, lsl #2
    ldr     r12, [r4, #NOW + 4]
    ldr     r4, [r4, #WAS + 4]
    cmp     r12, r4
    orr     r12, r0, r1
    bgt     .Lp_limited
1:  and     r4, r1, #MOVED | AWAKE | ASLEEP
    cmp     r4, #MOVED
    bne     2f
    add     r4, r7, r5, lsl #2
    ldr     r12, [r4, #NOW]
    ldr     r4, [r4, #WAS]
    cmp     r12, r4
    orr     r12, r0, r1
    blt     .Lp_limited
2:  cmp     r2, #2 * MAX_CORRECTION
    orrgt   r0, r0, #DEEP_OVERLAP
    orrgt   r1, r1, #DEEP_OVERLAP
    sub     r2, r2, #MAX_CORRECTION
    subs    r3, r3, r2
    movmi   r3, #0
    b       .Lp_limited

.Lp_idle_pair:
    tst     r9, #SLOW << 16             @ a first body that is not SLOW is moving
    bne     .Lp_scan
    ldr     r0, [lr, #FLAGS]
    ldr     r1, [r12, #FLAGS]
    orr     r2, r0, r1
.Lp_any_pair:
    tst     r2, #FILTERED
    tsteq   r2, #LINKED
    bne     .Lp_filter
.Lp_can_collide:
    tst     r2, #RARE_PAIR
    bne     .Lp_to_rust
    tst     r2, #CHARACTER
    bne     .Lp_character
.Lp_by_shape:
    tst     r2, #AWAKE | ASLEEP
    beq     .Lp_not_solid
    tst     r2, #CIRCLE
    beq     .Lp_overlap
    tst     r2, #CUSTOM_MASS
    beq     destructure_solve_circles
    and     r3, r0, #CIRCLE | AWAKE | ASLEEP
    and     r4, r1, #CIRCLE | AWAKE | ASLEEP
    cmp     r3, #CIRCLE
    cmpne   r4, #CIRCLE
    bne     destructure_solve_circles
    b       .Lp_to_rust
.Lp_not_solid:
    tst     r2, #REPORTS
    beq     .Lp_scan
.Lp_to_rust:
    mov     r0, r12
.Lp_return:
    pop     {{r1-r7}}
    stmia   r5, {{r2-r4, r8-r11, lr}}
    pop     {{r4-r11, lr}}
    bx      lr

.Lp_filter:
    ldr     r6, [sp, #P_SWEEP]
    ldr     r6, [r6, #P_CONTEXT]
    ldr     r6, [r6, #P_COLD_SLOTS]
    mov     r7, #COLD_SLOT_SIZE
    ldrb    r3, [lr, #INDEX]
    mla     r4, r3, r7, r6
    ldrb    r3, [r12, #INDEX]
    mla     r5, r3, r7, r6
    ldr     r6, [r4, #LAYERS]           @ and its mask in the high half
    ldr     r7, [r5, #LAYERS]
    and     r6, r6, r7, ror #16
    movs    r7, r6, lsl #16
    movsne  r7, r6, lsr #16
    beq     .Lp_scan
    tst     r2, #LINKED
    beq     .Lp_can_collide
    ldrb    r6, [r4, #LINK_GROUP]
    ldrb    r7, [r5, #LINK_GROUP]
    cmp     r6, r7
    bne     .Lp_to_rust
    and     r0, r0, r1
    tst     r0, #LINKED
    bne     .Lp_scan
    b       .Lp_to_rust

.Lp_character:
    mov     r4, lr
    mov     r5, r12
    ldr     r0, [sp, #P_SWEEP]
    ldr     r0, [r0, #P_CONTEXT]
    mov     r1, r4
    mov     r2, r5
    bl      {rest}
    mov     lr, r4
    mov     r12, r5
    cmp     r0, #0
    bne     .Lp_scan
    ldr     r0, [lr, #FLAGS]
    ldr     r1, [r12, #FLAGS]
    orr     r2, r0, r1
    b       .Lp_by_shape

.Lp_slow_first:
    and     r1, r0, #MOVING | SLOW
    orr     r2, r2, r1, lsl #16
    adds    r0, r0, #1
    beq     .Lp_return
    tst     r1, #MOVING
    bne     .Lp_begin
    ldr     r3, [sp, #P_MOVING]         @ an idle body can only meet a moving one
    cmp     r3, r10
    movlo   r3, r10
1:  ldr     r1, [r3], #8
    tst     r1, #MOVING
    beq     1b
    sub     r3, r3, #8
    str     r3, [sp, #P_MOVING]
    ldr     r4, [sp, #P_REACH]
    subs    r1, r1, r4
    cmphs   r1, r0
    movlo   r10, r3
    blo     .Lp_begin
2:  ldr     r0, [r10], #8               @ pass over all that are too far from it
    cmp     r0, r1
    blo     2b
    sub     r10, r10, #8
    str     r10, [sp, #P_NEXT]
    b       .Lp_first

.Lp_shares:
    .word   {shares} + 256

.Lp_slow_pair:
    tst     r0, #MOVING
    beq     .Lp_idle_pair
    ldr     r0, [lr, #FLAGS]
    ldr     r1, [r12, #FLAGS]
    orr     r2, r0, r1
    tst     r0, #CIRCLE
    tstne   r1, #CIRCLE
    beq     .Lp_any_pair
    tst     r2, #SLOW_PATH | ASLEEP | LINKED | CUSTOM_MASS
    tsteq   r2, #RARE_PAIR | FILTERED
    bne     .Lp_any_pair                @ or else on into calm.s
end_function destructure_solve_pairs

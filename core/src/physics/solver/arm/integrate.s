@ Moves every body and sorts the proxies, exactly as ../integrate.rs does.
@
@ In: r0 slots, r1 the proxies, r2 twice gravity, r3 the flags that send a body to .Li_flagged.
@ Out: r0 the first proxy that is moving, which may be the sentinel.
@ r9 is the slot, r10 its proxy, r11 the slots, and r8 the slot's flags.

.equ I_SLOW_FLAGS, 0
.equ I_GRAVITY, 4
.equ I_KEY, 8                           @ what turns a slot's address into a moving proxy's key
.equ I_FIRST, 12

@ Halves the travel of a slow circle that others hold.
.macro damp_if_wedged
    tst     r8, #BOTTOM
    tstne   r8, #LEFT | RIGHT
    tsteq   r8, #TOP
    addne   r0, r0, r0, lsr #31
    movne   r0, r0, asr #1
    addne   r2, r2, r2, lsr #31
    movne   r2, r2, asr #1
.endm

function destructure_integrate
    push    {{r4-r11, lr}}
    mov     r11, r0
    mov     r10, r1
    rsb     r0, r0, #BIAS << 16
    add     r0, r0, #MOVING
    sub     r0, r0, #NOW
    push    {{r0, r1}}
    mov     r1, r3
    push    {{r1, r2}}
    b       .Li_next

.Li_not_asleep:
    tst     r8, #AWAKE
    beq     .Li_not_dynamic
.Li_body:
    ldmia   r9, {{r0-r8}}
    add     r0, r0, r1
    add     r1, r4, r5                  @ r1, r3: the sums of its edges
    sub     r0, r1, r0                  @ r0, r2: their travel
    add     r2, r2, r3
    add     r3, r6, r7
    sub     r2, r3, r2
    ldmia   sp, {{r12, lr}}
    ands    r12, r12, r8
    bne     .Li_flagged
    within  r0, STICK_TRAVEL, r2, SLEEP_TRAVEL, r12
    bls     .Li_plain
.Li_moving:
    orr     r8, r8, #MOVED
    within  r0, 30*PX, r2, 30*PX, r12
    bhi     .Li_slow
.Li_plain:
    ands    r12, r8, #SUPPORTED
    bicne   r2, r2, r2, asr #31
.Li_fall:                               @ r12: its footing; NE if it is supported
    add     r2, r2, r3
    add     r3, r2, lr
    moveq   r2, r3                      @ on a support, only its bottom edge falls
    ldr     lr, [sp, #I_KEY]
.Li_rest_size:
    mov     r8, r8, lsr #14
    mov     r8, r8, lsl #14
    orr     r8, r8, r12, lsl #4
    cmp     r0, #0
    orrne   r8, r8, #SLIDING
    add     r1, r1, r0
    ldr     r12, [r9, #REST]
    mov     r0, r12, lsl #16
    sub     r0, r1, r0, lsr #8
    mov     r12, r12, lsr #16
    sub     r2, r2, r12, lsl #8
.Li_store:                              @ r1, r3: the new sums; r0, r2: those less its size; r4-r7: where it was
    mov     r0, r0, asr #1
    sub     r1, r1, r0
    mov     r2, r2, asr #1
    sub     r3, r3, r2
    stmia   r9!, {{r4-r7}}
    stmia   r9, {{r0-r3, r8}}
.Li_proxy:
    cmp     r4, r0
    movlt   r0, r4
    cmp     r6, r2
    movlt   r2, r6
    cmp     r7, r3
    movgt   r3, r7
    mov     r0, r0, asr #12
    add     r0, r9, r0, lsl #16
    add     r0, r0, lr
    mov     r3, r3, asr #12
    mov     r2, r2, lsl #4
    mov     r2, r2, lsr #16
    orr     r2, r2, r3, lsl #16
.Li_sort:                               @ r0, r2: the proxy
    ldr     r12, [r10, #-8]             @ before the first is the last slot, which .Li_insert allows for
    cmp     r12, r0
    bhi     .Li_insert
    stmia   r10!, {{r0, r2}}
.Li_next:
    ldr     r0, [r10]
    movs    r12, r0, lsl #18
    add     r9, r11, r12, lsr #18
    bcc     .Li_body

    cmn     r0, #1
    beq     .Li_done
    ldr     r8, [r9, #FLAGS]
    tst     r8, #ASLEEP
    beq     .Li_not_asleep
    slot_at r1, r9, SUPPORT, r11
    ldr     r2, [r1, #FLAGS]
    tst     r2, #MOVED
    ldreq   r2, [r10, #4]
    beq     .Li_sort
    tst     r2, #CHARACTER
    bne     .Li_on_character
.Li_wake:
    eor     r8, r8, #ASLEEP | AWAKE
    orr     r8, r8, #MOVED
    str     r8, [r9, #FLAGS]
    b       .Li_body

.Li_not_dynamic:
    tst     r8, #MOVED
    tsteq   r0, #MOVING
    ldreq   r2, [r10, #4]
    beq     .Li_sort
.Li_proxy_only:
    ldmia   r9, {{r0-r7}}
    add     r9, r9, #NOW
    tst     r8, #CHARACTER
    addne   r3, r3, #PX
    addne   r7, r7, #PX
    ldr     lr, [sp, #I_KEY]
    tst     r8, #MOVED
    addne   lr, lr, #SLOW
    subeq   lr, lr, #MOVING - SLOW
    b       .Li_proxy

.Li_on_character:                       @ r1: his slot
    ldrb    r2, [r1, #FRICTION]
    cmp     r2, #0
    bne     .Li_wake
    add     r1, r1, #NOW
    ldmia   r1, {{r1-r3}}
    add     r4, r9, #NOW
    ldmia   r4, {{r4-r7}}
    sub     r3, r3, r7
    add     r3, r3, #RESTING_GAP
    cmp     r3, #2 * RESTING_GAP
    bhi     .Li_wake
    tst     r8, #CIRCLE
    subne   r3, r5, r4
    movne   r3, r3, asr #1
    moveq   r3, #PX
    add     r4, r4, r3
    sub     r5, r5, r3
    cmp     r1, r5
    cmplt   r4, r2
    bge     .Li_wake
    ldr     r2, [r10, #4]
    b       .Li_sort

.Li_insert:
    ldr     r3, [sp, #I_FIRST]
    mov     r1, r10
1:  cmp     r1, r3
    ldmdbhi r1, {{r4, r5}}
    cmphi   r4, r0
    stmiahi r1, {{r4, r5}}
    subhi   r1, r1, #8
    bhi     1b
    stmia   r1, {{r0, r2}}
    add     r10, r10, #8
    b       .Li_next

.Li_sleep_check:
    within  r0, STICK_TRAVEL, r2, SLEEP_TRAVEL, r12
    bhi     .Li_moving
    tst     r8, #MOVED | NEVER_SLEEPS
    bic     r8, r8, #MOVED
    bne     .Li_plain
    b       .Li_sleep

.Li_rider:
    within  r0, STICK_TRAVEL, r2, SLEEP_TRAVEL, r12
    orrhi   r8, r8, #MOVED
    slot_at r12, r9, LIFT, r11
    ldrsh   lr, [r12, #REST]
    sub     r0, r0, lr, lsl #1
    ldrsh   lr, [r12, #REST + 2]
    sub     r2, r2, lr, lsl #1
    tst     r8, #SUPPORTED
    bicne   r2, r2, r2, asr #31
    ldr     lr, [r12, #NOW]
    add     r0, r0, lr, lsl #1
    ldr     lr, [r12, #WAS]
    sub     r0, r0, lr, lsl #1
    ldr     lr, [r12, #NOW + 8]
    add     r2, r2, lr, lsl #1
    ldr     lr, [r12, #WAS + 8]
    sub     r2, r2, lr, lsl #1
    ldr     lr, [sp, #I_GRAVITY]
    within  r0, 30*PX, r2, 30*PX, r12
    movhi   r7, #0
    bhi     .Li_carried
    and     r12, r8, #SUPPORTED | RIDING
    tst     r8, #SUPPORTED
    b       .Li_fall

.Li_calm_circle:                        @ it stays calm while it is slow
    within  r0, STICK_TRAVEL, r2, SLEEP_TRAVEL, r12
    orrhi   r8, r8, #MOVED
    tst     r8, #SUPPORTED
    bicne   r2, r2, r2, asr #31
    within  r0, PX, r2, PX, r12
    bhi     .Li_slow
    damp_if_wedged
    add     r2, r2, lr
    add     r3, r3, r2
    mov     r2, r3
    and     r12, r8, #SUPPORTED
    ldr     lr, [sp, #I_KEY]
    add     lr, lr, #SLOW
    b       .Li_rest_size

.Li_flagged:                            @ r12: the flags that sent it here
    cmp     r12, #AWAKE
    beq     .Li_sleep_check
    cmp     r12, #CIRCLE
    beq     .Li_calm_circle
    cmp     r12, #RIDING
    beq     .Li_rider
.Li_slow:
    ldr     r12, [sp, #I_SLOW_FLAGS]
    mov     r7, r8
    tst     r12, #AWAKE                 @ this step checks for sleep
    bicne   r8, r8, #MOVED
    orreq   r7, r7, #MOVED
    within  r0, STICK_TRAVEL, r2, SLEEP_TRAVEL, r12
    orrhi   r8, r8, #MOVED
    orr     r7, r7, r8
    tst     r7, #MOVED | NEVER_SLEEPS
    beq     .Li_sleep

    mov     r4, #0                      @ r4, r5: its lift's travel in this tick
    mov     r5, #0
    tst     r8, #RIDING
    beq     1f
    slot_at r6, r9, LIFT, r11
    ldrsh   r7, [r6, #REST]
    sub     r0, r0, r7, lsl #1
    ldrsh   r7, [r6, #REST + 2]
    sub     r2, r2, r7, lsl #1
    ldr     r4, [r6, #NOW]
    ldr     r7, [r6, #WAS]
    sub     r4, r4, r7
    ldr     r5, [r6, #NOW + 8]
    ldr     r7, [r6, #WAS + 8]
    sub     r5, r5, r7
1:  ldrb    r7, [r9, #SPRING]
    cmp     r7, #0
    andne   r12, r8, #TOP
    cmpne   r12, #TOP
    bne     2f                          @ a soft box with nothing on it
    tst     r8, #SUPPORTED
    bicne   r2, r2, r2, asr #31
2:  tst     r8, #CIRCLE
    bne     .Li_circle
.Li_damped:
    add     r0, r0, r4, lsl #1
    add     r2, r2, r5, lsl #1
.Li_carried:
    ldrsb   r12, [r9, #GRAVITY_SCALE]
    mul     r6, lr, r12
    add     r2, r2, r6, asr #4
    mov     r12, #32 * PX
    limit   r0, r12
    limit   r2, r12
    add     r1, r1, r0
    add     r3, r3, r2
    and     r12, r8, #SUPPORTED | RIDING
    mov     r8, r8, lsr #14
    mov     r8, r8, lsl #14
    orr     r8, r8, r12, lsl #4
    bic     r8, r8, #CRUSHED
    cmp     r0, #0
    orrne   r8, r8, #SLIDING
    ldrh    r0, [r9, #REST]
    ldrh    r2, [r9, #REST + 2]
    mov     r0, r0, lsl #8
    mov     r2, r2, lsl #8
    cmp     r7, #0
    bne     .Li_soft
.Li_sized:
    tst     r8, #CIRCLE
    movne   r6, #0
    tst     r8, #WAS_SUPPORTED
    addne   r2, r2, r6, asr #4
    sub     r0, r1, r0
    sub     r2, r3, r2
    add     r4, r9, #NOW
    ldmia   r4, {{r4-r7}}
    ldr     lr, [sp, #I_KEY]
    tst     r8, #SLOW_PATH | CIRCLE
    addne   lr, lr, #SLOW
    b       .Li_store

.Li_soft:                               @ r7: its stiffness
    mov     lr, r9
1:  ldr     r4, [lr, #NOW + 4]          @ r0: the rest size on this axis; r2: the other's
    ldr     r5, [lr, #NOW]
    sub     r4, r4, r5
    ldmia   lr, {{r5, r12}}
    sub     r5, r12, r5
    sub     r5, r4, r5
    sub     r5, r5, r5, asr #4
    add     r4, r4, r5
    sub     r5, r0, r4
    mul     r12, r5, r7
    add     r4, r4, r12, asr #8
    add     r5, r0, r0, asr #1
    mov     r0, r2
    cmp     r5, r4
    movgt   r2, r4
    movle   r2, r5
    cmp     lr, r9
    add     lr, lr, #8
    beq     1b
    b       .Li_sized

.Li_circle:                             @ damps it, and finds whether it is calm
    within  r0, PX, r2, PX, r12
    bhi     1f
    damp_if_wedged
1:  ldr     r6, [r9, #FRICTION]         @ with its spring, minimum and gravity scale
    bic     r6, r6, #0xFF << 16
    sub     r6, r6, #16 << 24
    cmp     r6, #CALM_FRICTION
    ldrh    r6, [r9, #REST]
    subls   r12, r6, #CALM_MIN_REST
    cmpls   r12, #CALM_MAX_REST - CALM_MIN_REST
    addls   r12, r0, r6, lsl #7
    cmpls   r12, r6, lsl #8
    addls   r12, r2, r6, lsl #7
    cmpls   r12, r6, lsl #8
    bic     r8, r8, #SLOW_PATH
    orrhi   r8, r8, #SLOW_PATH
    tst     r8, #RIDING
    orrne   r8, r8, #SLOW_PATH
    b       .Li_damped

.Li_sleep:
    eor     r8, r8, #ASLEEP | AWAKE
    str     r8, [r9, #FLAGS]
    tst     r8, #BOTTOM | LEFT | RIGHT
    ldrbeq  r0, [r9, #INDEX]
    strbeq  r0, [r9, #SUPPORT]
    add     r4, r9, #NOW
    ldmia   r4, {{r4-r7}}
    stmia   r9, {{r4-r7}}
    b       .Li_proxy_only

.Li_done:
    ldr     r0, [sp, #I_FIRST]
1:  ldr     r1, [r0], #8
    tst     r1, #MOVING
    beq     1b
    sub     r0, r0, #8
    add     sp, sp, #16
    pop     {{r4-r11, lr}}
    bx      lr
end_function destructure_integrate

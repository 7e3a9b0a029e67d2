@ Sends each body that may meet a tile to sweep.s. Together they do what ../terrain/flat.rs does.
@
@ r11 is a `TerrainArgs`, r9 the slot and r8 its flags. While a body is swept, r7 is the slot moved on
@ by the axis, and r10 the flag of the edge being swept.

@ In: r0 a `TerrainArgs`. Out: r0 the next slot that needs more than this can do, or zero at the end.
@ Bodies in complex terrain are not returned, but added to its list.
function destructure_solve_terrain
    push    {{r4-r11, lr}}
    mov     r11, r0
    ldr     r10, [r11, #T_PROXY]
    ldr     r12, [r11, #T_SLOTS]
.Lt_next:
    ldr     r0, [r10], #8
    movs    r1, r0, lsl #18
    add     r9, r12, r1, lsr #18
    bcs     .Lt_slow
.Lt_body:
    ldmia   r9, {{r0-r8, lr}}
    eor     r2, r2, r6
    sub     r6, r7, r6                  @ r6: its height
    sub     r3, r3, #1
    sub     r7, r7, #1
    eor     r3, r3, r7
    orr     r2, r2, r3                  @ r2: the bits in which its top or bottom has changed
    tst     r8, #WAS_SUPPORTED
    tstne   r8, #SLIDING | WAS_RIDING
    bne     .Lt_static_friction
.Lt_friction_done:
    tst     r8, #ALWAYS_SLOW_TERRAIN
    bne     .Lt_to_rust
    eor     r0, r0, r4
    orr     r0, r0, r2
    sub     r1, r1, #1
    sub     r2, r5, #1
    eor     r1, r1, r2
    orr     r0, r0, r1
    movs    r0, r0, lsr #15
    tsteq   r8, #DEEP_OVERLAP
    bne     .Lt_needs_sweep
    sub     r5, r5, r4
    mov     r1, lr, lsl #16
    cmp     r5, r1, lsr #10
    cmpge   r6, lr, lsr #10             @ a hair too much, which costs at most an idle sweep
    tstge   r8, #CUSTOM_MIN_SIZE        @ the sign bit
    bge     .Lt_next
    mov     lr, lr, lsr #16             @ no minimum is over the rest size
    cmp     r5, r1, lsr #8
    cmpge   r6, lr, lsl #8
    bge     .Lt_next
.Lt_needs_sweep:
    tst     r8, #SLOW_TERRAIN
    bne     .Lt_to_rust
    str     r10, [r11, #T_PROXY]
    adr     r0, .Lt_body_swept
    str     r0, [r11, #T_RETURN]
    b       .Lt_sweep_body
.Lt_body_swept:
    ldr     r10, [r11, #T_PROXY]
    ldr     r12, [r11, #T_SLOTS]
    tst     r8, #SLOW_TERRAIN
    beq     .Lt_next
.Lt_to_rust:
    and     r0, r8, #SLOW_TERRAIN
    cmp     r0, #COMPLEX_TERRAIN
    ldreq   r0, [r11, #T_COMPLEX]
    ldrbeq  r1, [r9, #INDEX]
    strbeq  r1, [r0], #1
    streq   r0, [r11, #T_COMPLEX]
    beq     .Lt_next
    str     r10, [r11, #T_PROXY]
    mov     r0, r9
.Lt_return:
    pop     {{r4-r11, lr}}
    bx      lr

.Lt_slow:
    adds    r0, r0, #1
    beq     .Lt_return
    ldr     r8, [r9, #FLAGS]
    tst     r8, #AWAKE
    bne     .Lt_body
    bic     r8, r8, #MOVED
    bic     r8, r8, #DEEP_OVERLAP | SLIDING
    str     r8, [r9, #FLAGS]
    b       .Lt_next

.Lt_static_friction:
    tst     r8, #CIRCLE
    bne     .Lt_friction_done
    add     r3, r4, r5
    sub     r3, r3, r0
    sub     r3, r3, r1                  @ r3: its slip
    tst     r8, #WAS_RIDING
    beq     1f
    slot_at r7, r9, LIFT, r12
    ldr     r12, [r7, #NOW]
    ldr     r7, [r7, #WAS]
    sub     r7, r12, r7
    sub     r3, r3, r7, lsl #1
    ldr     r12, [r11, #T_SLOTS]
1:  cmn     r3, #STICK_TRAVEL
    rsbsgt  r7, r3, #STICK_TRAVEL
    ble     .Lt_friction_done
    sub     r4, r4, r3, asr #1
    sub     r5, r5, r3
    add     r5, r5, r3, asr #1
    str     r4, [r9, #NOW]
    str     r5, [r9, #NOW + 4]
    b       .Lt_friction_done
end_function destructure_solve_terrain

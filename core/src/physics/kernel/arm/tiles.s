@ The twin of ../tiles.rs.
@
@ r11 is a `Ground`, r9 the slot and r8 its flags. While a body is confined, r7 is the slot moved on
@ by the axis, and r10 the flag of the edge in hand.

@ In: r0 a `Ground`. Out: r0 the next slot that needs more than this can do, or zero at the end.
function destructure_finish
    push    {{r4-r11, lr}}
    mov     r11, r0
.Lt_resume:
    ldr     r10, [r11, #G_ENTRY]
    ldr     r12, [r11, #G_SLOTS]
.Lt_next:
    ldr     r0, [r10], #8
    movs    r1, r0, lsl #18
    add     r9, r12, r1, lsr #18
    bcs     .Lt_odd
.Lt_body:
    ldmia   r9, {{r0-r8}}
    tst     r8, #WAS_SUPPORTED
    tstne   r8, #SLIDES | WAS_RIDING
    bne     .Lt_stick
.Lt_stuck:
    tst     r8, #SPECIAL_TILES
    bne     .Lt_hand_back
    eor     r0, r0, r4
    eor     r2, r2, r6
    orr     r0, r0, r2
    sub     r1, r1, #1
    sub     r2, r5, #1
    eor     r1, r1, r2
    orr     r0, r0, r1
    sub     r3, r3, #1
    sub     r2, r7, #1
    eor     r3, r3, r2
    orr     r0, r0, r3
    movs    r0, r0, lsr #15
    tsteq   r8, #CROWDED
    tsteq   r8, #FIRM
    bne     .Lt_hindered
    ldr     r0, [r9, #REST]
    sub     r5, r5, r4
    sub     r7, r7, r6
    mov     r1, r0, lsl #16
    cmp     r5, r1, lsr #10
    movge   r0, r0, lsr #16
    cmpge   r7, r0, lsl #6
    bge     .Lt_next
.Lt_hindered:
    str     r10, [r11, #G_ENTRY]
    adr     r0, .Lt_confined
    str     r0, [r11, #G_RETURN]
    b       .Lt_confine
.Lt_confined:
    tst     r8, #SPECIAL_TILES
    beq     .Lt_resume
    b       1f
.Lt_hand_back:
    str     r10, [r11, #G_ENTRY]
1:  mov     r0, r9
.Lt_return:
    pop     {{r4-r11, lr}}
    bx      lr

.Lt_odd:
    adds    r0, r0, #1
    beq     .Lt_return
    ldr     r8, [r9, #FLAGS]
    tst     r8, #AWAKE
    bne     .Lt_body
    bic     r8, r8, #STIRRED
    bic     r8, r8, #CROWDED | SLIDES
    str     r8, [r9, #FLAGS]
    b       .Lt_next

.Lt_stick:
    tst     r8, #ROUND
    bne     .Lt_stuck
    add     lr, r4, r5
    sub     lr, lr, r0
    sub     lr, lr, r1
    tst     r8, #WAS_RIDING
    beq     1f
    slot_at r4, r9, BASE, r12
    ldr     r5, [r4, #NOW]
    ldr     r4, [r4, #WAS]
    sub     r4, r5, r4
    sub     lr, lr, r4, lsl #1
    ldr     r4, [r9, #NOW]
    ldr     r5, [r9, #NOW + 4]
1:  cmp     lr, #STICKS
    bge     .Lt_stuck
    cmn     lr, #STICKS
    ble     .Lt_stuck
    sub     r4, r4, lr, asr #1
    sub     r5, r5, lr
    add     r5, r5, lr, asr #1
    str     r4, [r9, #NOW]
    str     r5, [r9, #NOW + 4]
    b       .Lt_stuck
end_function destructure_finish

@ In: r0 a `Ground`, r1 a slot. The edges that were stopped are added to the `Ground`.
function destructure_confine
    push    {{r4-r11, lr}}
    mov     r11, r0
    mov     r9, r1
    ldr     r8, [r9, #FLAGS]
    adr     r0, .Lt_return
    str     r0, [r11, #G_RETURN]
.Lt_confine:
    add     r7, r9, #8
    mov     r10, #BOTTOM
    ldrh    r6, [r9, #REST + 2]
.Lt_axis:
    mov     r6, r6, lsl #6              @ r6: its least size
    str     r6, [r11, #G_QUARTER]
    tst     r8, #FIRM
    bne     .Lt_firm
.Lt_least:
    ldmia   r7, {{r0, r1}}
    ldr     r2, [r7, #NOW]
    ldr     r3, [r7, #NOW + 4]
    sub     r4, r3, r2
    subs    r4, r6, r4
    bgt     .Lt_too_small
.Lt_sized:
    tst     r8, #CROWDED
    moveq   r12, #TOP_SPEED
    movne   r12, #CROWD_SPEED
    sub     r4, r2, r0
    add     r5, r4, r12
    cmp     r5, r12, lsl #1
    sub     r5, r3, r1
    addls   lr, r5, r12
    cmpls   lr, r12, lsl #1
    bhi     .Lt_too_fast
.Lt_restrained:
    sub     r4, r1, #1
    sub     r5, r3, #1
    mov     r4, r4, asr #15             @ r4: the line of cells that the edge is in
    cmp     r4, r5, asr #15
    blt     .Lt_sweep
.Lt_low_edge:                           @ r0, r2: where the low edge was, and is
    mov     r4, r0, asr #15
    cmp     r4, r2, asr #15
    bgt     .Lt_sweep_low
.Lt_swept:
    cmp     r7, r9
    movne   r7, r9
    movne   r10, #RIGHT
    ldrhne  r6, [r9, #REST]
    bne     .Lt_axis
.Lt_leave:
    str     r8, [r9, #FLAGS]
    ldr     pc, [r11, #G_RETURN]

.Lt_sweep_low:
    mov     r10, r10, lsr #1
    mov     r5, r2
.Lt_sweep:
    mov     r5, r5, asr #15             @ r5: the line that it is going to
    str     r6, [r11, #G_LEAST]
.Lt_line:
    tst     r10, #RIGHT | BOTTOM
    addne   r4, r4, #1
    subeq   r4, r4, #1
    cmp     r7, r9
    ldreq   r12, [r11, #G_LINES]
    ldrne   r12, [r11, #G_LINES + 4]
    addeq   r0, r9, #NOW + 8
    movne   r0, r9
    ldmia   r0, {{r0, r1}}
    add     r2, r4, #NEAR_LINES
    cmp     r2, r12
    orrhs   r8, r8, #LOST
    sub     r1, r1, #1
    mov     r1, r1, asr #15
.Lt_scan:                               @ r0 to r1: the cells across; r6: all that is in them
    mov     r0, r0, asr #15
    mov     r6, #0
.Lt_chunk:
    cmp     r7, r9
    movne   r2, r0
    movne   r3, r4
    moveq   r2, r4
    moveq   r3, r0
    ldmia   r11, {{r12, lr}}            @ columns and rows
    cmp     r2, r12
    cmplo   r3, lr
    bhs     .Lt_outside
    add     r12, r12, #15
    mov     r12, r12, lsr #4
    mov     lr, r3, lsr #4
    mul     r12, lr, r12
    add     r12, r12, r2, lsr #4
    ldr     lr, [r11, #G_INDEX]
    add     lr, lr, r12, lsl #1
    ldrh    r12, [lr]
    and     r3, r3, #15
    and     r2, r2, #15
    add     r3, r3, r12, lsl #4
    add     r2, r2, r3, lsl #4
    ldr     lr, [r11, #G_CHUNKS]
    add     r2, lr, r2, lsl #1
    ldr     lr, [r11, #G_PLAIN_CHUNKS]
    cmp     r12, lr
    bhs     .Lt_careful
    cmp     r7, r9
    moveq   r3, #32
    beq     1f
    mov     r3, #2
    ldr     r12, [r11, #G_COLUMNS]
    cmp     r1, r12
    bhs     .Lt_one_cell
1:  ldrh    r12, [r2], r3
    cmp     r12, #0xFF
    andhi   r6, r6, #0xFF
    orr     r6, r6, r12
    cmp     r0, r1
    bge     .Lt_scanned
    add     r0, r0, #1
    tst     r0, #15
    bne     1b
    b       .Lt_chunk

.Lt_scanned:
    tst     r10, #0x10
    bne     .Lt_middle_scanned
    tst     r6, #WATER
    orrne   r8, r8, #ROUGH
    tst     r6, #SLOPE
    bne     .Lt_rough
    cmp     r10, #BOTTOM
    bicne   r6, r6, #ONE_WAY_TILE
    tst     r6, #SOLID | ONE_WAY_TILE
    bne     .Lt_wall
.Lt_free:
    cmp     r4, r5
    bne     .Lt_line
.Lt_edge_done:
    tst     r10, #RIGHT | BOTTOM
    beq     .Lt_swept
    ldr     r0, [r7, #WAS]
    ldr     r2, [r7, #NOW]
    ldr     r6, [r11, #G_LEAST]
    b       .Lt_low_edge

.Lt_wall:
    tst     r8, #ROUND
    bne     .Lt_scan_middle
.Lt_stop:
    orr     r8, r8, r10
    orr     r8, r8, r10, lsl #4
    ldr     r0, [r11, #G_STOPPED]
    orr     r0, r0, r10
    str     r0, [r11, #G_STOPPED]
    ldr     r2, [r7, #NOW]
    ldr     r3, [r7, #NOW + 4]
    tst     r10, #RIGHT | BOTTOM
    addeq   r4, r4, #1
    moveq   r2, r4, lsl #15
    subne   r5, r3, r4, lsl #15         @ r5: the depth
    movne   r3, r4, lsl #15
    ldr     r4, [r11, #G_LEAST]
    sub     r0, r3, r2
    cmp     r0, r4
    blt     .Lt_back_off
.Lt_backed_off:
    str     r2, [r7, #NOW]
    str     r3, [r7, #NOW + 4]
    cmp     r10, #BOTTOM
    bne     .Lt_edge_done

    bic     r8, r8, #RIDING
    orr     r8, r8, #SUPPORTED
    ldrb    r0, [r9, #INDEX]
    strb    r0, [r9, #SUPPORT]
    ldmia   r9, {{r0-r3, r12, lr}}
    add     r2, r12, lr
    sub     r2, r2, r0
    sub     r2, r2, r1
    mov     r0, r6, lsl #16
    mov     r0, r0, asr #24
    subs    r2, r2, r0, lsl #9          @ r2: its slip on the floor
    beq     .Lt_edge_done
    ldrb    r0, [r9, #FRICTION]
    mul     r1, r5, r0
    tst     r6, #ICE
    movne   r1, r1, asr #4
    mov     r1, r1, asr #7
    limit   r2, r1
    halve   r2
    sub     r12, r12, r2
    sub     lr, lr, r2
    str     r12, [r9, #NOW]
    str     lr, [r9, #NOW + 4]
    b       .Lt_edge_done

.Lt_back_off:
    bl      .Lt_note_crush
    ldmia   r7, {{r0, r1}}
    tst     r10, #RIGHT | BOTTOM
    beq     1f
    cmp     r0, r2
    movlt   r2, r0
    sub     r0, r3, r4
    cmp     r0, r2
    movgt   r2, r0
    b       .Lt_backed_off
1:  cmp     r1, r3
    movgt   r3, r1
    add     r0, r2, r4
    cmp     r0, r3
    movlt   r3, r0
    b       .Lt_backed_off

.Lt_scan_middle:
    str     r6, [r11, #G_TILE]
    orr     r10, r10, #0x10
    cmp     r7, r9
    addeq   r0, r9, #NOW + 8
    movne   r0, r9
    ldmia   r0, {{r0, r1}}
    add     r0, r0, r1
    mov     r0, r0, asr #1
    mov     r1, r0, asr #15
    b       .Lt_scan
.Lt_middle_scanned:
    bic     r10, r10, #0x10
    cmp     r10, #BOTTOM
    bicne   r6, r6, #ONE_WAY_TILE
    tst     r6, #SOLID | ONE_WAY_TILE
    ldr     r6, [r11, #G_TILE]
    bne     .Lt_stop
    tst     r6, #SOLID
    beq     .Lt_free
.Lt_rough:
    orr     r8, r8, #ROUGH
    b       .Lt_leave

.Lt_outside:
    cmp     r2, r12
    movlo   r12, #0
    cmp     r12, #0
    movne   r12, #SOLID
    b       1f
.Lt_careful:                            @ the level has patches, or its index is damaged
    ldr     lr, [r11, #G_CHUNK_COUNT]
    cmp     r12, lr
    movhs   r12, #0
    bhs     1f
.Lt_one_cell:
    ldrh    r12, [r2]
1:  cmp     r7, r9
    movne   r2, r0
    movne   r3, r4
    moveq   r2, r4
    moveq   r3, r0
    push    {{r0, r1}}
    ldr     r0, [r11, #G_PATCHED]
    mov     lr, r2, lsr #1
    mov     r0, r0, ror lr
    ldr     r1, [r11, #G_PATCHED + 4]
    mov     lr, r3, lsr #1
    and     r0, r0, r1, ror lr
    tst     r0, #1
    ldrne   r0, [r11, #G_PATCHES]
    ldrne   r1, [r11, #G_PATCHES + 4]
    cmpne   r0, r1
    beq     3f
2:  ldr     lr, [r0]
    cmp     lr, r2
    ldrle   lr, [r0, #8]
    cmple   r2, lr
    ldrle   lr, [r0, #4]
    cmple   lr, r3
    ldrle   lr, [r0, #12]
    cmple   r3, lr
    ldrhle  r12, [r0, #16]
    add     r0, r0, #PATCH_SIZE
    cmp     r0, r1
    bne     2b
3:  pop     {{r0, r1}}
    cmp     r12, #0xFF
    andhi   r6, r6, #0xFF
    orr     r6, r6, r12
    cmp     r0, r1
    addlt   r0, r0, #1
    blt     .Lt_chunk
    b       .Lt_scanned

.Lt_firm:
    ldrb    r0, [r9, #FIRMNESS]
    mul     r1, r6, r0
    mov     r6, r1, asr #5
    b       .Lt_least

.Lt_too_small:
    bl      .Lt_note_crush
    cmp     r7, r9
    moveq   r12, r8
    movne   r12, r8, lsr #2
    and     r5, r12, #0x11
    mov     r12, r12, lsr #1
    and     r12, r12, #0x11
    tstne   r8, #SUPPORTED
    addne   r12, r12, #1
    cmp     r12, r5
    subgt   r2, r2, r4
    subeq   r2, r2, r4, asr #1
    add     r3, r2, r6
    str     r2, [r7, #NOW]
    str     r3, [r7, #NOW + 4]
    ldr     r0, [r7, #WAS]
    b       .Lt_sized

.Lt_too_fast:
    limit   r4, r12
    limit   r5, r12
    add     r2, r0, r4
    add     r3, r1, r5
    str     r2, [r7, #NOW]
    str     r3, [r7, #NOW + 4]
    b       .Lt_restrained

.Lt_note_crush:                         @ r2, r3: its edges. Uses r0 and r12.
    cmp     r7, r9
    moveq   r12, #LEFT | RIGHT
    movne   r12, #TOP | BOTTOM
    bics    r12, r12, r8
    bxne    lr
    ldr     r0, [r11, #G_QUARTER]
    sub     r12, r3, r2
    cmp     r12, r0
    orrlt   r8, r8, #CRUSHED
    bx      lr
end_function destructure_confine

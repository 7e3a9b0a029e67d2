@ Sweeps one body through the tiles. terrain.s names the registers, and sweep_rare.s ends the function.

.equ HAS_GAP, 1 << 16                   @ in r6: some cell of the line is not solid

@ Adds the tile in r12 to those in r6. The last conveyor's speed counts.
.macro add_tile
    cmp     r12, #0xFF
    bichi   r6, r6, #0xFF00
    orr     r6, r6, r12
    tst     r12, #SOLID
    orreq   r6, r6, #HAS_GAP
.endm

@ In: r0 a `TerrainArgs`, r1 a slot. The edges that were stopped are added to the `TerrainArgs`.
function destructure_sweep
    push    {{r4-r11, lr}}
    mov     r11, r0
    mov     r9, r1
    ldr     r8, [r9, #FLAGS]
    adr     r0, .Lt_return
    str     r0, [r11, #T_RETURN]
.Lt_sweep_body:
    add     r7, r9, #8
    mov     r10, #BOTTOM
    ldrh    r6, [r9, #REST + 2]
.Lt_axis:
    mov     r6, r6, lsl #6              @ r6: its minimum size
    tst     r8, #CUSTOM_MIN_SIZE
    bne     .Lt_custom_min_size
.Lt_min_size:
    ldmia   r7, {{r0, r1}}
    add     r2, r7, #NOW
    ldmia   r2, {{r2, r3}}
    sub     r4, r3, r2
    subs    r4, r6, r4
    bgt     .Lt_too_small
.Lt_sized:
    tst     r8, #DEEP_OVERLAP
    moveq   r12, #MAX_SPEED
    movne   r12, #DEEP_OVERLAP_SPEED
    sub     r4, r2, r0
    add     r5, r4, r12
    cmp     r5, r12, lsl #1
    sub     r5, r3, r1
    addls   lr, r5, r12
    cmpls   lr, r12, lsl #1
    bhi     .Lt_too_fast
.Lt_clamped:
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
    ldr     pc, [r11, #T_RETURN]

.Lt_sweep_low:
    mov     r10, r10, lsr #1
    mov     r5, r2
.Lt_sweep:
    mov     r5, r5, asr #15             @ r5: the line that it is going to
    str     r6, [r11, #T_MIN_SIZE]
.Lt_line:
    tst     r10, #RIGHT | BOTTOM
    addne   r4, r4, #1
    subeq   r4, r4, #1
    cmp     r7, r9
    ldreq   r12, [r11, #T_LINES]
    ldrne   r12, [r11, #T_LINES + 4]
    addeq   r0, r9, #NOW + 8
    movne   r0, r9
    ldmia   r0, {{r0, r1}}
    add     r2, r4, #LINES_BEFORE_ORIGIN
    cmp     r2, r12
    orrhs   r8, r8, #OUT_OF_BOUNDS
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
    ldr     lr, [r11, #T_INDEX]
    add     lr, lr, r12, lsl #1
    ldrh    r12, [lr]
    and     r3, r3, #15
    and     r2, r2, #15
    add     r3, r3, r12, lsl #4
    add     r2, r2, r3, lsl #4
    ldr     lr, [r11, #T_CHUNKS]
    add     r2, lr, r2, lsl #1
    ldr     lr, [r11, #T_PLAIN_CHUNKS]
    cmp     r12, lr
    bhs     .Lt_checked_read
    cmp     r7, r9
    moveq   r3, #32
    beq     1f
    mov     r3, #2
    ldr     r12, [r11, #T_COLUMNS]
    cmp     r1, r12
    bhs     .Lt_one_cell
1:  ldrh    r12, [r2], r3
    add_tile
    cmp     r0, r1
    bge     .Lt_scanned
    add     r0, r0, #1
    tst     r0, #15
    bne     1b
    b       .Lt_chunk

.Lt_scanned:
    tst     r10, #0x10
    bne     .Lt_middle_scanned
    cmp     r6, #HAS_GAP
    beq     .Lt_free
    tst     r6, #WATER
    orrne   r8, r8, #COMPLEX_TERRAIN
    tst     r6, #SLOPE
    bne     .Lt_complex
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
    ldr     r6, [r11, #T_MIN_SIZE]
    b       .Lt_low_edge

.Lt_wall:
    tst     r8, #CIRCLE
    tstne   r6, #HAS_GAP
    bne     .Lt_scan_middle
.Lt_stop:
    orr     r8, r8, r10
    orr     r8, r8, r10, lsl #4
    ldr     r0, [r11, #T_STOPPED]
    orr     r0, r0, r10
    str     r0, [r11, #T_STOPPED]
    add     r2, r7, #NOW
    ldmia   r2, {{r2, r3}}
    tst     r10, #RIGHT | BOTTOM
    addeq   r4, r4, #1
    moveq   r2, r4, lsl #15
    subne   r5, r3, r4, lsl #15         @ r5: the depth
    movne   r3, r4, lsl #15
    ldr     r4, [r11, #T_MIN_SIZE]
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
    sub     r1, r1, r0
    mov     r0, r6, lsl #16
    movs    r0, r0, asr #24
    bne     .Lt_conveyor
.Lt_slip:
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

.Lt_conveyor:                           @ r0: its speed; r1: the body's width before the step
    tst     r8, #CIRCLE
    orrne   r8, r8, #COMPLEX_TERRAIN
    ldrh    r3, [r9, #REST]
    rsb     r1, r1, r3, lsl #8
    cmp     r1, #BELT_JAM
    movgt   r0, #0
    b       .Lt_slip

.Lt_back_off:
    bl      .Lt_detect_crush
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
    str     r6, [r11, #T_TILE]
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
    ldr     r6, [r11, #T_TILE]
    bne     .Lt_stop
    tst     r6, #SOLID
    beq     .Lt_free
.Lt_complex:
    orr     r8, r8, #COMPLEX_TERRAIN
    b       .Lt_leave

@ Both probes in one function, with exactly the results of portable.rs.
@
@ In: r0 the terrain, r1 the area, r2 where one-ways begin, r3 twice the kinds that count as a floor,
@ plus one to favour the right. Out: r0 the height; r1 the tile, with all that was passed above it.
@
@ r4 is the column, r5 the row, r6 the last column, r8 the best height and r11 the patched rows.
@ r7 has the kinds that count in its low half, and those that were passed in its high half.
@ r9 walks a run of tiles within one chunk, as far as column r10.

@ The frame begins with the grid's columns, rows, index and chunks, and the length of those.
.equ F_LEFT, 20
.equ F_RIGHT, 24
.equ F_TERRAIN, 28
.equ F_ONE_WAYS, 32
.equ F_MIDDLE, 36                       @ twice the area's, less a cell
.equ F_DISTANCE, 40                     @ the best tile's from that
.equ F_TILE, 44

.global destructure_probe
.type destructure_probe, %function
destructure_probe:
    push    {{r4-r11, lr}}
    ldmia   r1, {{r4-r6, r8}}
    movs    r7, r3, lsr #1
    add     r3, r4, r6
    sub     r3, r3, #1 << 15
    addcs   r3, r3, #1
    subcc   r3, r3, #1
    mov     r9, #0
    mov     r10, #0
    push    {{r0, r2, r3, r9, r10}}
    push    {{r4, r6}}
    mov     r4, r4, asr #15
    mov     r5, r5, asr #15
    sub     r6, r6, #1
    mov     r6, r6, asr #15
    ldr     r11, [r0, #{patched_rows}]
    cmp     r11, #0
    bne     .Lf_patched
.Lf_begin:
    add     r0, r0, #{grid} & 0xFF00
    add     r0, r0, #{grid} & 0xFF
    ldmia   r0, {{r0-r3, r12, lr}}
    push    {{r0-r2, r12, lr}}
    cmp     r6, r4
    bge     .Lf_row
    b       .Lf_done

.Lf_run:
    ldmia   sp, {{r0-r3, lr}}
    cmp     r6, r0
    cmplo   r4, r0
    cmplo   r5, r1
    bhs     .Lf_one_cell
    mov     r1, r5, lsr #1
    mov     r1, r11, ror r1
    tst     r1, #1
    bne     .Lf_one_cell
    add     r0, r0, #15
    mov     r0, r0, lsr #4
    mov     r1, r5, lsr #4
    mul     r9, r0, r1
    add     r9, r9, r4, lsr #4
    add     r9, r2, r9, lsl #1
    ldrh    r9, [r9]
    cmp     lr, r9, lsl #8
    bls     .Lf_one_cell
    and     r0, r5, #15
    add     r9, r0, r9, lsl #4
    and     r0, r4, #15
    add     r9, r0, r9, lsl #4
    add     r9, r3, r9, lsl #1
    orr     r10, r4, #15
    cmp     r10, r6
    movgt   r10, r6
.Lf_cell:
    ldrh    r12, [r9], #2
.Lf_tile:
    orr     r7, r7, r12, lsl #16
    tst     r12, r7
    bne     .Lf_floor
.Lf_next:
    cmp     r4, r10
    add     r4, r4, #1
    blt     .Lf_cell
    cmp     r4, r6
    ble     .Lf_run
    ldr     r4, [sp, #F_LEFT]
    mov     r4, r4, asr #15
    add     r5, r5, #1
.Lf_row:
    cmp     r8, r5, lsl #15
    bgt     .Lf_run
.Lf_done:
    mov     r0, r8
    add     sp, sp, #F_TILE
    mov     r7, r7, lsr #16
    pop     {{r1}}
    orr     r1, r1, r7, lsl #16
    pop     {{r4-r11, lr}}
    bx      lr

.Lf_floor:
    mov     lr, r5, lsl #15             @ lr: its height
    tst     r12, #{slope}
    bne     .Lf_slope
    tst     r12, #{solid}
    bne     .Lf_compare
    ldr     r0, [sp, #F_ONE_WAYS]
    cmp     lr, r0
    blt     .Lf_next
.Lf_compare:
    ldr     r0, [sp, #F_MIDDLE]
    rsbs    r0, r0, r4, lsl #16
    rsbmi   r0, r0, #0
    cmp     lr, r8
    ldreq   r1, [sp, #F_DISTANCE]
    cmpeq   r0, r1
    movlt   r8, lr
    strlt   r0, [sp, #F_DISTANCE]
    strlt   r12, [sp, #F_TILE]
    b       .Lf_next

.Lf_slope:
    mov     r0, r12, lsr #8
    and     r0, r0, #15                 @ r0, r1: its heights
    mov     r1, r12, lsr #12
    cmp     r0, r1
    movgt   r3, r0
    movle   r3, r1
    muls    r2, r0, r1
    moveq   r2, #1
    movne   r2, #0
    cmp     r3, #8
    subeq   r2, r2, #1                  @ r2: how many rows away its other part would be
    cmp     r2, #0
    bne     .Lf_other_part
.Lf_line:
    subs    r1, r1, r0
    ldrlt   r2, [sp, #F_LEFT]
    ldrge   r2, [sp, #F_RIGHT]
    subs    r2, r2, r4, lsl #15
    movlt   r2, #0
    cmp     r2, #1 << 15
    movgt   r2, #1 << 15
    mul     r3, r2, r1
    add     r3, r3, r0, lsl #15
    add     lr, lr, #1 << 15
    sub     lr, lr, r3, asr #3
    b       .Lf_compare

.Lf_other_part:
    push    {{r0-r2, r4, r12, lr}}
    ldr     r0, [sp, #24 + F_TERRAIN]
    mov     r1, r4
    add     r2, r5, r2
    bl      {tile}
    mov     r3, r0, lsr #12             @ r12, r3: that part's heights
    mov     r12, r0, lsr #8
    tst     r0, #{slope}
    pop     {{r0-r2}}
    beq     1f
    and     r12, r12, #15
    cmp     r2, #0
    subgt   r12, r12, #8
    subgt   r3, r3, #8
    muls    r2, r12, r3
    bne     1f
    sub     r2, r1, r0
    sub     lr, r3, r12
    mul     r4, r2, lr
    add     r2, r2, lr
    add     r2, r2, #8
    cmp     r2, #16
    bhi     1f
    cmp     r4, #0
    addgt   r0, r0, r12
    addgt   r1, r1, r3
1:  pop     {{r4, r12, lr}}
    b       .Lf_line

.Lf_one_cell:
    ldr     r0, [sp, #F_TERRAIN]
    mov     r1, r4
    mov     r2, r5
    bl      {tile}
    mov     r12, r0
    mov     r10, r4
    b       .Lf_tile

.Lf_patched:                            @ no row counts as patched if none of the columns is
    mov     r1, r4, asr #1
    ldr     r2, [r0, #{patched_columns}]
    mov     r2, r2, ror r1
    sub     r1, r1, r6, asr #1
    adds    r1, r1, #31
    bmi     .Lf_begin
    movs    r2, r2, lsl r1
    moveq   r11, #0
    b       .Lf_begin
.size destructure_probe, . - destructure_probe

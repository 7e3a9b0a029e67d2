@ The ARM twin of `SpritePainter::draw_one`, for cached sprites. It draws queued sprites from r1, and
@ returns the first that it cannot. The constants come from arm.rs.
@
@ r0  the DrawContext, its CycleDeltas first    r9   the template's attr01, rotated right by 8 bits
@ r1  the next sprite                           r10  its attr2
@ r2  the newest entry                          r11  its offset from the camera, across
@ r3  free entries << 24, PENDING << 8, cycles  r12  and down
@ r4  the last sprite's id                      lr   its width << 24, height << 16 and cycles
@ r5  its style, or NO_STYLE, or IN_PARTS
@
@ The TemplateCache is in slow memory, so the templates that a call has used are also kept on the
@ stack, in a small hash table. A row of that is a key, and then r9 to lr.

@ No sprite has these styles, as they have a priority of 3.
    .equ    .LNO_STYLE, 0x30
    .equ    .LIN_PARTS, 0x31

    .equ    .LROW, 40
    .equ    .LROW_BITS, 4
    .equ    .LVERSIONS, .LROW << .LROW_BITS
    .equ    .LNEW_ROW, .LVERSIONS + 8       @ where the template that is being looked up will go
    .equ    .LPART, .LVERSIONS + 12         @ the next part, the end of the parts, and r2 before them
    .equ    .LTEMPLATES, .LVERSIONS + 24
    .equ    .LANIMATIONS, .LVERSIONS + 28

@ From the sum of a key in r6, gives its hash there and its row on the stack in r8. Compares the id
@ and the style with those of the row.
.macro find_row
    ldr     r8, .Lsprite_multiplier
    mul     r6, r8, r6
    mov     r8, r6, lsr #32 - .LROW_BITS
    add     r8, r8, r8, lsl #2
    add     r8, sp, r8, lsl #3
    ldmia   r8, {{r9, lr}}
    cmp     r9, r4
    cmpeq   lr, r7
.endm

@ If all has been equal so far, compares r10 to r12 with the extras of a row.
.macro same_extras row, spare
    ldreq   \spare, [\row, #8]
    cmpeq   \spare, r10
    ldreq   \spare, [\row, #12]
    cmpeq   \spare, r11
    ldreq   \spare, [\row, #16]
    cmpeq   \spare, r12
.endm

    .global destructure_draw_sprites
    .type   destructure_draw_sprites, %function
destructure_draw_sprites:
    push    {{r2-r11, lr}}
    ldr     r2, [r0, #.LVRAM]
    ldmia   r2, {{r2, r3}}
    push    {{r2-r7}}
    mov     r4, #0
    mov     r5, #1 << .LROW_BITS
1:  .rept 4
    str     r4, [sp, #-.LROW]!
    .endr
    subs    r5, r5, #4
    bne     1b
    ldr     r2, [r0, #.LENTRIES]
    ldr     r3, [r0, #.LFIRST]
    add     r2, r2, r3, lsl #3
    mov     r3, r3, lsl #24
.Lsprite_forget:
    mov     r5, #.LNO_STYLE
    b       .Lsprite_next

@ Looks for the key on the stack: r4, r7 and, with extras, r10 to r12.
.Lsprite_hash:
    tst     r7, #.LEXTRA
    bne     .Lsprite_hash_extras
.Lsprite_hash_plain:
    add     r6, r4, r7
    find_row
    bne     .Lsprite_find
.Lsprite_recent:
    add     r8, r8, #20
    ldmia   r8, {{r9-r12, lr}}

@ OamList::place
.Lsprite_place:
    ldmia   r1, {{r6, r7}}
    add     r1, r1, #24
    add     r6, r11, r6, asr #.LFRACTION
    add     r7, r12, r7, asr #.LFRACTION
    cmp     r6, #.LWIDTH
    cmplt   r7, #.LHEIGHT
    bge     .Lsprite_next
    mov     r8, lr, lsl #8
    cmn     r6, lr, lsr #24
    addsgt  r8, r7, r8, lsr #24
    ble     .Lsprite_next
    subs    r3, r3, #1 << 24
    bcc     .Lsprite_full
    mov     r6, r6, lsl #23
    orr     r6, r9, r6, lsr #15
    orr     r6, r6, r7, lsl #24
    mov     r6, r6, ror #24
    stmdb   r2!, {{r6, r10}}
    and     r6, r6, #.LPENDING
    orr     r3, r3, r6, lsl #8
    mov     r6, lr, lsl #16
    add     r3, r3, r6, lsr #16
    movs    r7, r7, lsl #1
    movmi   r7, #0
    ldrh    r6, [r0, r7]
    add     r6, r6, lr
    strh    r6, [r0, r7]
    mov     r8, r8, lsl #1
    cmp     r8, #2 * .LHEIGHT
    ldrhlo  r6, [r0, r8]
    sublo   r6, r6, lr
    strhlo  r6, [r0, r8]

@ A sprite with the id and the style of the last one uses the template that is in the registers.
.Lsprite_next:
    ldmia   r1!, {{r6, r7}}
    cmp     r6, r4
    cmpeq   r7, r5
    beq     .Lsprite_place

    cmp     r5, #.LIN_PARTS
    beq     .Lsprite_next_part
    movs    r4, r6
    beq     .Lsprite_stop
    mov     r5, r7
    bics    r8, r7, #255 - .LEXTRA          @ neither ticks nor extras
    beq     .Lsprite_hash_plain
    tst     r7, #.LEXTRA
    beq     .Lsprite_animated
    mov     r5, #.LNO_STYLE
    ldmia   r1, {{r6, r8-r12}}              @ x, y, fill, resized, filter and turn
    cmp     r12, #0
    bne     .Lsprite_stop
    cmp     r9, #0
    beq     .Lsprite_frame
    @ One that fills a rectangle off the screen is skipped.
    add     r10, r0, #.LCAMERA
    ldmia   r10, {{r10, r11}}
    rsb     r6, r10, r6, asr #.LFRACTION
    rsb     r8, r11, r8, asr #.LFRACTION
    cmp     r6, #.LWIDTH
    cmplt   r8, #.LHEIGHT
    bge     .Lsprite_skip
    mov     r10, r9, lsl #16
    cmn     r6, r10, lsr #16
    cmngt   r8, r9, lsr #16
    ble     .Lsprite_skip

@ Animation::first_piece, which takes the place of the ticks in the key.
.Lsprite_frame:
    cmp     r7, #256
    blo     .Lsprite_hash_extras
.Lsprite_animated:
    mov     r8, r7, lsr #8
    mov     r6, r4, lsl #25
.Lsprite_timeline:
    ldr     r10, [sp, #.LANIMATIONS]
    add     r10, r10, r6, lsr #21
    ldmia   r10, {{r10-r12, lr}}            @ key, first_pieces, length, reciprocal
    cmp     r10, r4
    bne     .Lsprite_next_timeline
    umull   r6, r10, lr, r8
    mul     r6, r12, r10
    sub     r8, r8, r6
    cmp     r8, r12
    blo     2f
    cmp     lr, #0
    subeq   r8, r12, #1
    subne   r8, r8, r12
    cmp     r8, r12
    bhs     .Lsprite_stop
2:  add     r8, r8, r8
    ldrh    r8, [r11, r8]
    and     r7, r7, #255
    add     r8, r8, #1
    orr     r7, r7, r8, lsl #8
    b       .Lsprite_hash

.Lsprite_hash_extras:
    ldmib   r1, {{r8, r10-r12}}
    add     r6, r4, r7
    add     r6, r6, r10, lsl #3
    add     r6, r6, r11, lsl #5
    add     r6, r6, r12
    find_row
    same_extras r8, r9
    beq     .Lsprite_recent

@ TemplateCache::find
.Lsprite_find:
    stmia   r8!, {{r4, r7, r10-r12}}
    str     r8, [sp, #.LNEW_ROW]
    mov     r6, r6, lsr #32 - .LHASH_BITS
    ldr     r9, [sp, #.LTEMPLATES]
    add     r6, r9, r6, lsl #6
    mov     lr, #.LPROBES
3:  ldmia   r6, {{r8, r9}}
    cmp     r8, r4
    cmpeq   r9, r7
    bne     .Lsprite_next_row
    tst     r7, #.LEXTRA
    beq     4f
    cmp     r8, r4
    same_extras r6, r8
    bne     .Lsprite_next_row

@ r6 is the CachedSprite.
4:  ldr     r7, [r6, #20]                   @ Versions::is_current
    ldr     r8, [sp, #.LVERSIONS]
    cmp     r7, r8
    ldrne   r8, [sp, #.LVERSIONS + 4]
    cmpne   r7, r8
    bne     .Lsprite_refresh
.Lsprite_current:
    add     r6, r6, #24
    ldmia   r6, {{r8-r12, lr}}
    ldr     r7, [r0, #.LPRESENCE]
    orr     r7, r7, r8
    str     r7, [r0, #.LPRESENCE]
    ldr     r8, [sp, #.LNEW_ROW]
    cmp     lr, #0
    beq     .Lsprite_parts
.Lsprite_loaded:
    mov     r9, r9, ror #8
    add     r7, r0, #.LCAMERA
    ldmia   r7, {{r6, r7}}
    sub     r11, r11, r6
    sub     r12, r12, r7
    stmia   r8, {{r9-r12, lr}}
    b       .Lsprite_place

.Lsprite_next_row:
    add     r6, r6, #64
    subs    lr, lr, #1
    bne     3b
    b       .Lsprite_stop

@ A sprite of several parts is placed once for each. Its row on the stack is left with no key.
.Lsprite_parts:
    cmp     r3, #.LMAX_PARTS << 24
    blo     .Lsprite_stop
    str     lr, [r8, #-20]
    str     r10, [sp, #.LPART + 4]
    str     r2, [sp, #.LPART + 8]
    mov     r5, #.LIN_PARTS
    b       1f
.Lsprite_next_part:
    sub     r1, r1, #32
    ldr     r9, [sp, #.LPART]
    ldr     r10, [sp, #.LPART + 4]
1:  cmp     r9, r10
    beq     .Lsprite_pass
    add     r6, r9, #20
    str     r6, [sp, #.LPART]
    ldr     r6, [sp, #.LTEMPLATES]
    add     r6, r6, r9
    ldmia   r6, {{r9-r12, lr}}
    ldr     r6, [sp, #.LPART + 8]
    cmp     r6, r2
    orrne   r10, r10, #.LJOINED
    ldr     r8, [sp, #.LNEW_ROW]
    b       .Lsprite_loaded

.Lsprite_next_timeline:
    add     r6, r6, #1 << 25
    cmp     r10, #0
    bne     .Lsprite_timeline
    b       .Lsprite_stop

@ Skips a sprite that is off the screen, unless its animation is not cached: Rust then prefetches it.
.Lsprite_skip:
    ldr     r9, [sp, #.LANIMATIONS]
    mov     r6, r4, lsl #25
5:  ldr     r10, [r9, r6, lsr #21]
    add     r6, r6, #1 << 25
    cmp     r10, r4
    cmpne   r10, #0
    bne     5b
    cmp     r10, #0
    beq     .Lsprite_stop
.Lsprite_pass:
    add     r1, r1, #24
    b       .Lsprite_forget

.Lsprite_refresh:
    push    {{r0-r3, r6}}
    mov     r1, r6
    bl      {refresh}
    cmp     r0, #0
    pop     {{r0-r3, r6}}
    bne     .Lsprite_current
    b       .Lsprite_stop

.Lsprite_full:
    add     r3, r3, #1 << 24
    sub     r1, r1, #24
.Lsprite_stop:
    mov     r6, r3, lsr #24
    str     r6, [r0, #.LFIRST]
    ldr     r6, [r0, #.LFLAGS]
    and     r7, r3, #.LPENDING << 8
    orr     r6, r6, r7, lsr #8
    str     r6, [r0, #.LFLAGS]
    ldr     r6, [r0, #.LCYCLES]
    mov     r3, r3, lsl #16
    add     r6, r6, r3, lsr #16
    str     r6, [r0, #.LCYCLES]
    sub     r0, r1, #8
    add     sp, sp, #.LTEMPLATES
    pop     {{r2-r11, lr}}
    bx      lr
.Lsprite_multiplier:
    .word   .LHASH_MULTIPLIER
    .size   destructure_draw_sprites, . - destructure_draw_sprites

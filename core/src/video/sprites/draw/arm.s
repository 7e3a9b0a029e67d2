@ The ARM twin of `SpritePainter::draw_one`, for cached sprites of one part. It draws queued sprites
@ from r1, and returns the first that it cannot. The constants come from arm.rs.
@
@ r0  the DrawContext, its CycleDeltas first   r9   the template's attr01, rotated right by 8 bits
@ r1  the next sprite                          r10  its attr2
@ r2  the newest entry                         r11  its offset from the camera, across
@ r3  the free entries << 24, and PENDING      r12  and down
@ r4  the last sprite's id                     lr   its width << 24, height << 16 and cycles
@ r5  its style, or all ones if it had extras
@
@ The TemplateCache is at [sp], and the AnimationCache at [sp, #4].
    .global destructure_draw_sprites
    .type   destructure_draw_sprites, %function
destructure_draw_sprites:
    push    {{r2-r11, lr}}
    ldr     r2, [r0, #.LENTRIES]
    ldr     r3, [r0, #.LFIRST]
    add     r2, r2, r3, lsl #3
    mov     r3, r3, lsl #24
    mvn     r5, #0
    b       .Lsprite_next

@ r6 is the CachedSprite.
.Lsprite_found:
    tst     r5, #.LEXTRA
    mvnne   r5, #0
    ldr     r7, [r6, #20]                   @ Versions::is_current
    ldr     r9, [r0, #.LVRAM]
    ldr     r8, [r9]
    cmp     r7, r8
    ldrne   r8, [r9, #4]
    cmpne   r7, r8
    bne     .Lsprite_refresh
.Lsprite_current:
    add     r6, r6, #24
    ldmia   r6, {{r8-r12, lr}}
    ldr     r7, [r0, #.LPRESENCE]
    orr     r7, r7, r8
    str     r7, [r0, #.LPRESENCE]
    mov     r9, r9, ror #8
    add     r7, r0, #.LCAMERA
    ldmia   r7, {{r6, r7}}
    sub     r11, r11, r6
    sub     r12, r12, r7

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
    orr     r3, r3, r6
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

    movs    r4, r6
    beq     .Lsprite_stop
    mov     r5, r7
    tst     r5, #.LEXTRA
    ldrne   r9, [r1, #8]
    cmpne   r9, #0
    beq     .Lsprite_frame
    @ One that fills a rectangle off the screen is skipped.
    ldmia   r1, {{r6, r8}}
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
    movs    r8, r7, lsr #8
    beq     .Lsprite_hash
    mov     r6, r4, lsl #25
1:  ldr     r10, [sp, #4]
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

@ TemplateCache::find
.Lsprite_hash:
    add     r6, r4, r7
    tst     r5, #.LEXTRA
    ldmibne r1, {{r8, r10-r12}}
    addne   r6, r6, r10, lsl #3
    addne   r6, r6, r11, lsl #5
    addne   r6, r6, r12
    ldr     r8, .Lsprite_multiplier
    mul     r6, r8, r6
    mov     r6, r6, lsr #32 - .LHASH_BITS
    ldr     r9, [sp]
    add     r6, r9, r6, lsl #6
    mov     lr, #.LPROBES
3:  ldmia   r6, {{r8, r9}}
    cmp     r8, r4
    cmpeq   r9, r7
    bne     4f
    tst     r5, #.LEXTRA
    beq     .Lsprite_found
    ldr     r8, [r6, #8]
    cmp     r8, r10
    ldreq   r8, [r6, #12]
    cmpeq   r8, r11
    ldreq   r8, [r6, #16]
    cmpeq   r8, r12
    beq     .Lsprite_found
4:  add     r6, r6, #64
    subs    lr, lr, #1
    bne     3b
    b       .Lsprite_stop

.Lsprite_next_timeline:
    add     r6, r6, #1 << 25
    cmp     r10, #0
    bne     1b
    b       .Lsprite_stop

@ Skips a sprite that is off the screen, unless its animation is not cached: Rust then prefetches it.
.Lsprite_skip:
    ldr     r9, [sp, #4]
    mov     r6, r4, lsl #25
5:  ldr     r10, [r9, r6, lsr #21]
    add     r6, r6, #1 << 25
    cmp     r10, r4
    cmpne   r10, #0
    bne     5b
    cmp     r10, #0
    beq     .Lsprite_stop
    add     r1, r1, #24
    mvn     r5, #0
    b       .Lsprite_next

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
    and     r3, r3, #.LPENDING
    orr     r6, r6, r3
    str     r6, [r0, #.LFLAGS]
    sub     r0, r1, #8
    pop     {{r2-r11, lr}}
    bx      lr
.Lsprite_multiplier:
    .word   .LHASH_MULTIPLIER
    .size   destructure_draw_sprites, . - destructure_draw_sprites

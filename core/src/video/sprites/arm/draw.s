@ The twins of `Scene::draw_one` and `Steps::overrun`. The constants come from mod.rs.

@ Draws queued sprites from r1, and returns the first that it cannot.
@
@ r0  the scene, which begins with its steps   r9   the stamp's `place`, turned right by 8 bits
@ r1  the next sprite                          r10  its `look`
@ r2  the newest entry                         r11  its offset from the camera, across
@ r3  the free entries << 24, and PENDING      r12  and down
@ r4  the last sprite's id                     lr   its width << 24, height << 16 and cost
@ r5  its style, or all ones if it had extras
    .global destructure_draw_sprites
    .type   destructure_draw_sprites, %function
destructure_draw_sprites:
    push    {{r4-r11, lr}}
    ldr     r2, [r0, #.LENTRIES]
    ldr     r3, [r0, #.LFIRST]
    add     r2, r2, r3, lsl #3
    mov     r3, r3, lsl #24
    mvn     r5, #0
    b       .Lsprite_next

.Lsprite_found:
    tst     r5, #.LEXTRA
    mvnne   r5, #0
    ldr     r7, [r6, #20]
    ldr     r9, [r0, #.LSPRITES]
    ldr     r8, [r9]
    cmp     r7, r8
    ldrne   r8, [r9, #4]
    cmpne   r7, r8
    bne     .Lsprite_renew
.Lsprite_good:
    add     r6, r6, #24
    ldmia   r6, {{r8-r12, lr}}
    ldr     r7, [r0, #.LMARKS]
    orr     r7, r7, r8
    str     r7, [r0, #.LMARKS]
    mov     r9, r9, ror #8
    add     r7, r0, #.LCAMERA
    ldmia   r7, {{r6, r7}}
    sub     r11, r11, r6
    sub     r12, r12, r7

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
    beq     .Lsprite_time
    @ One that fills a rectangle off the screen is passed over.
    ldmia   r1, {{r6, r8}}
    add     r10, r0, #.LCAMERA
    ldmia   r10, {{r10, r11}}
    rsb     r6, r10, r6, asr #.LFRACTION
    rsb     r8, r11, r8, asr #.LFRACTION
    cmp     r6, #.LWIDTH
    cmplt   r8, #.LHEIGHT
    bge     .Lsprite_pass
    mov     r10, r9, lsl #16
    cmn     r6, r10, lsr #16
    cmngt   r8, r9, lsr #16
    ble     .Lsprite_pass

.Lsprite_time:
    ldr     r9, [r0, #.LSPRITES]
    movs    r8, r7, lsr #8
    beq     .Lsprite_hash
    mov     r6, r4, lsl #25
1:  add     r10, r9, #.LCLOCKS & 0xFF00
    add     r10, r10, #.LCLOCKS & ~0xFF00
    add     r10, r10, r6, lsr #21
    ldmia   r10, {{r10-r12, lr}}            @ key, timeline, length, reciprocal
    cmp     r10, r4
    bne     .Lsprite_other_clock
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

.Lsprite_hash:
    add     r6, r4, r7
    tst     r5, #.LEXTRA
    ldmibne r1, {{r8, r10-r12}}
    addne   r6, r6, r10, lsl #3
    addne   r6, r6, r11, lsl #5
    addne   r6, r6, r12
    ldr     r8, .Lsprite_scatter
    mul     r6, r8, r6
    mov     r6, r6, lsr #32 - .LHASH_BITS
    add     r6, r9, r6, lsl #6
    add     r6, r6, #.LTABLE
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

.Lsprite_other_clock:
    add     r6, r6, #1 << 25
    cmp     r10, #0
    bne     1b
    b       .Lsprite_stop

@ Unless its clip has yet to be opened, which fetches its art ahead.
.Lsprite_pass:
    ldr     r9, [r0, #.LSPRITES]
    add     r9, r9, #.LCLOCKS & 0xFF00
    add     r9, r9, #.LCLOCKS & ~0xFF00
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

.Lsprite_renew:
    push    {{r0-r3, r6}}
    mov     r0, r9
    sub     r1, r6, r9
    mov     r1, r1, lsr #6
    bl      {renew}
    cmp     r0, #0
    pop     {{r0-r3, r6}}
    bne     .Lsprite_good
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
    pop     {{r4-r11, lr}}
    bx      lr
.Lsprite_scatter:
    .word   .LSCATTER
    .size   destructure_draw_sprites, . - destructure_draw_sprites

@ Whether the steps at r0 add up to more than the budget on any line. The sum is in the top of r1.
    .global destructure_overrun
    .type   destructure_overrun, %function
destructure_overrun:
    push    {{r4, r5}}
    mov     r1, #0
    mov     r4, #(.LBUDGET & 0xFF00) << 16
    orr     r4, r4, #(.LBUDGET & 0xFF) << 16
    add     r5, r0, #2 * .LHEIGHT
1:  ldmia   r0!, {{r2, r3}}
    add     r1, r1, r2, lsl #16
    cmp     r1, r4
    mov     r2, r2, lsr #16
    add     r1, r1, r2, lsl #16
    cmpls   r1, r4
    add     r1, r1, r3, lsl #16
    cmpls   r1, r4
    mov     r3, r3, lsr #16
    add     r1, r1, r3, lsl #16
    cmpls   r1, r4
    cmpls   r0, r5
    blo     1b
    @ At the end with no line over, the last comparison was of equals.
    movne   r0, #1
    moveq   r0, #0
    pop     {{r4, r5}}
    bx      lr
    .size   destructure_overrun, . - destructure_overrun

@ The rare branches of sweep.s: the level's edges, patches, and bodies too small or too fast.

.Lt_outside:
    cmp     r2, r12
    movlo   r12, #0
    cmp     r12, #0
    movne   r12, #SOLID
    b       1f
.Lt_checked_read:                       @ the level has patches, or its index is damaged
    ldr     lr, [r11, #T_CHUNK_COUNT]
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
    ldr     r0, [r11, #T_PATCHED]
    mov     lr, r2, lsr #1
    mov     r0, r0, ror lr
    ldr     r1, [r11, #T_PATCHED + 4]
    mov     lr, r3, lsr #1
    and     r0, r0, r1, ror lr
    tst     r0, #1
    ldrne   r0, [r11, #T_PATCHES]
    ldrne   r1, [r11, #T_PATCHES + 4]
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
    add_tile
    cmp     r0, r1
    addlt   r0, r0, #1
    blt     .Lt_chunk
    b       .Lt_scanned

.Lt_custom_min_size:
    ldrb    r0, [r9, #MIN_SCALE]
    mul     r1, r6, r0
    mov     r6, r1, asr #5
    b       .Lt_min_size

.Lt_too_small:
    bl      .Lt_detect_crush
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
    b       .Lt_clamped

.Lt_detect_crush:                       @ r2, r3: its edges. Uses r0 and r12.
    cmp     r7, r9
    moveq   r12, #LEFT | RIGHT
    movne   r12, #TOP | BOTTOM
    ldrheq  r0, [r9, #REST]
    ldrhne  r0, [r9, #REST + 2]
    bics    r12, r12, r8
    bxne    lr
    sub     r12, r3, r2
    cmp     r12, r0, lsl #6
    orrlt   r8, r8, #CRUSHED
    bx      lr
end_function destructure_sweep

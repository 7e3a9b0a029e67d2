@ Finds the bodies in an area, exactly as `Search::find` in search.rs does.
@
@ In: r0 the `Store`, r1 a `Search`, r2 where to write the slots that are found, r3 the room there.
@ Out: r0 the room that is left.
@ r4 to r7 are the area, r10 the next proxy, r11 the slots, and lr the least key that is too far.

.macro in_world to, edge
    cmp     \edge, #{WORLD_MIN}
    movge   \to, \edge
    movlt   \to, #{WORLD_MIN}
    cmp     \to, #{WORLD_MAX}
    movgt   \to, #{WORLD_MAX}
.endm

    .global destructure_search
    .type   destructure_search, %function
destructure_search:
    push    {{r4-r11, lr}}
    ldr     r11, [r0, #{SLOTS}]
    ldr     r10, [r0, #{PROXIES}]
    push    {{r1, r10}}
    ldmia   r1, {{r4-r7, r12, lr}}      @ r12: the flags to pass over
    cmp     lr, #0
    addne   r10, r10, lr, lsl #3
    bne     .Ls_bounds

    ldr     r0, [r0, #{STATS}]
    ldrh    r1, [r0, #{MAX_WIDTH}]
    ldrh    r0, [r0, #{COUNT}]
    in_world r8, r4
    rsb     r8, r1, r8, asr #12
    sub     r8, r8, #2 * {MARGIN} / {PX}
    adds    r8, r8, #{BIAS}
    movmi   r8, #0
1:  mov     r1, r0, lsr #1              @ halves r0 proxies from r10, to within two of the first
    ldr     r9, [r10, r1, lsl #3]!
    cmp     r9, r8, lsl #16
    subhs   r10, r10, r1, lsl #3
    sub     r0, r0, r1
    cmp     r0, #2
    bgt     1b

.Ls_bounds:
    in_world lr, r5
    add     lr, lr, #{MARGIN}
    add     lr, lr, #{BIAS} * {PX}
    mov     lr, lr, lsr #12
    in_world r0, r6
    in_world r1, r7
    sub     r0, r0, #{MARGIN}
    add     r1, r1, #{MARGIN}
    sub     r8, r1, r0
    cmp     r8, #{MAX_HEIGHT}
    movge   r8, #0
    movlt   r8, #0x8000
    orr     r8, r8, r8, lsl #16         @ r8: the bits that are clear in a row that crosses
    mov     r0, r0, asr #12
    mov     r1, r1, lsl #4
    mov     r9, r1, lsr #16
    orr     r9, r9, r0, lsl #16
    sub     r9, r9, #0x8000
    add     r9, r9, #1                  @ r9: the `RowRange`

.Ls_next:
    ldmia   r10!, {{r0, r1}}
    cmp     r0, lr, lsl #16
    bhs     .Ls_end
    sub     r1, r1, r9
    tst     r1, r8
    bne     .Ls_next
    mov     r0, r0, lsl #18
    add     r0, r11, r0, lsr #18
    ldr     r1, [r0, #{NOW} + 4]
    cmp     r4, r1
    bge     .Ls_next
    ldr     r1, [r0, #{NOW} + 8]
    cmp     r1, r7
    ldrlt   r1, [r0, #{NOW} + 12]
    cmplt   r6, r1
    ldrlt   r1, [r0, #{NOW}]
    cmplt   r1, r5
    bge     .Ls_next
    ldr     r1, [r0, #{FLAGS}]
    tst     r1, r12
    bne     .Ls_next
    str     r0, [r2], #4
    subs    r3, r3, #1
    bne     .Ls_next
    add     r10, r10, #8
.Ls_end:
    pop     {{r1, r2}}
    sub     r10, r10, r2
    mov     r10, r10, lsr #3
    sub     r10, r10, #1
    str     r10, [r1, #20]
    mov     r0, r3
    pop     {{r4-r11, lr}}
    bx      lr
    .size   destructure_search, . - destructure_search

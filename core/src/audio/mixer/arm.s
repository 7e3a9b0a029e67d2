@ The mixer's loops. `kernels.rs` says what each does.
@
@ r4 to r7 hold half a block's sums. The smaller factor is always the multiplier, as that decides the
@ cycles of a multiplication.

.macro begin_loop name
.global \name
.type \name, %function
\name:
    push {{r4-r11, lr}}
.endm

.macro end_loop name
    pop {{r4-r11, lr}}
    bx lr
.size \name, . - \name
.endm

.macro even_bytes_mask to
    mov \to, #0xFF
    orr \to, \to, #0xFF0000
.endm

@ r0 stage, r1 source, r2 words

begin_loop destructure_stage
    subs r2, r2, #8
1:  ldmhs r1!, {{r3-r10}}
    stmhs r0!, {{r3-r10}}
    subshs r2, r2, #8
    bhs 1b
    @ The low three bits are still those of the count.
    movs r2, r2, lsl #30
    ldmcs r1!, {{r3-r6}}
    stmcs r0!, {{r3-r6}}
    ldmmi r1!, {{r3, r4}}
    stmmi r0!, {{r3, r4}}
    tst r2, #0x40000000
    ldrne r3, [r1]
    strne r3, [r0]
end_loop destructure_stage

@ r0 block, r1 end, r2 source, r3 gain

.macro add_word word, even, odd
    and lr, r12, \word
    mla \even, lr, r3, \even
    and lr, r12, \word, lsr #8
    mla \odd, lr, r3, \odd
.endm

.macro add_words first, second
    ldm r0, {{r4-r7}}
    add_word \first, r4, r5
    add_word \second, r6, r7
    stm r0!, {{r4-r7}}
.endm

begin_loop destructure_add_plain
    even_bytes_mask r12
1:  ldm r2!, {{r8-r11}}
    add_words r8, r9
    add_words r10, r11
    cmp r0, r1
    bne 1b
end_loop destructure_add_plain

@ The same, and r11 position, r12 speed

.macro next_sample to
    ldrb \to, [r2, r11, lsr #16]
    add r11, r11, r12
.endm

.macro add_four even, odd
    next_sample r8
    next_sample r9
    next_sample r10
    orr r8, r8, r10, lsl #16
    mla \even, r8, r3, \even
    next_sample r10
    orr r9, r9, r10, lsl #16
    mla \odd, r9, r3, \odd
.endm

begin_loop destructure_add_resampled
    ldr r11, [sp, #36]
    ldr r12, [sp, #40]
1:
.rept 2
    ldm r0, {{r4-r7}}
    add_four r4, r5
    add_four r6, r7
    stm r0!, {{r4-r7}}
.endr
    cmp r0, r1
    bne 1b
end_loop destructure_add_resampled

@ r0 block, r1 end, r2 headers, r3 gain, lr codes
@ r8 the sample that a code of 0 gives, r9 the step's size, both times the gain
@ The flags say "greater" if each sample follows the one before.

.macro add_code shift, sum, half
.if \shift
    and r11, r12, r10, lsr #\shift
.else
    and r11, r12, r10
.endif
    mla r11, r9, r11, r8
    subgt r8, r11, r9, lsl #3
    add \sum, \sum, r11, lsl #\half
.endm

begin_loop destructure_add_stream
    ldr lr, [sp, #36]
    mov r12, #0xF
1:  ldrsb r10, [r2], #1
    ldrsb r11, [r2], #1
    cmp r11, #0
    rsblt r11, r11, #0
    sub r10, r10, r11, lsl #3
    mul r8, r10, r3
    mul r9, r11, r3
.rept 2
    ldr r10, [lr], #4
    ldm r0, {{r4-r7}}
    add_code 0, r4, 0
    add_code 4, r5, 0
    add_code 8, r4, 16
    add_code 12, r5, 16
    add_code 16, r6, 0
    add_code 20, r7, 0
    add_code 24, r6, 16
    add_code 28, r7, 16
    stm r0!, {{r4-r7}}
.endr
    cmp r0, r1
    bne 1b
end_loop destructure_add_stream

@ r0 block, r1 out, r2 gain changes, r8 and r9 zero, r11 the bytes' sign bits
@ r3 is added to each word. It rounds, and makes each sum that needs no clipping a number of 14 bits.

.macro pack_four even, odd
    and \even, r12, \even, lsr #6
    and \odd, r12, \odd, lsr #6
    orr \even, \even, \odd, lsl #8
    eor \even, \even, r11
.endm

begin_loop destructure_drain
    add r2, r0, #{gain_changes}
    mov r3, #0x2000
    orr r3, r3, #32
    orr r3, r3, r3, lsl #16
    mov r8, #0
    mov r9, #0
    even_bytes_mask r12
    bic r11, r12, r12, lsl #1
    orr r11, r11, r11, lsl #8
    mov r11, r11, lsl #7
1:  ldrsh r10, [r2]
    strh r8, [r2], #2
    sub r3, r3, r10, lsl #7
    sub r3, r3, r10, lsl #23
.rept 2
    ldm r0, {{r4-r7}}
    stm r0!, {{r8, r9}}
    stm r0!, {{r8, r9}}
    add r4, r4, r3
    add r5, r5, r3
    add r6, r6, r3
    add r7, r7, r3
    orr r10, r4, r5
    orr r10, r10, r6
    orr r10, r10, r7
    orr r10, r10, r10, lsl #16
    tst r10, #0xC0000000
    blne .Lclip
    pack_four r4, r5
    pack_four r6, r7
    stm r1!, {{r4, r6}}
.endr
    sub r10, r2, r0
    cmp r10, #2 * {tick_blocks}
    bne 1b
    pop {{r4-r11, lr}}
    bx lr

@ Holds a signed sum in the top half of a register to 14 bits.
.macro saturate sum
    mov r9, \sum, asr #29
    teq r9, \sum, asr #31
    mvnne r9, #0xE0000000
    eorne \sum, r9, \sum, asr #31
.endm

@ Each of r4 to r7 in turn, as they rotate through r4.
.Lclip:
    mov r8, #4
2:  sub r4, r4, #0x2000
    sub r4, r4, #0x20000000
    mov r10, r4, lsl #16
    sub r4, r4, r10, asr #16
    saturate r10
    saturate r4
    mov r4, r4, lsr #16
    mov r10, r10, lsr #16
    orr r10, r10, r4, lsl #16
    eor r10, r10, #0x2000
    mov r4, r5
    mov r5, r6
    mov r6, r7
    eor r7, r10, #0x20000000
    subs r8, r8, #1
    bne 2b
    mov r9, #0
    bx lr
.size destructure_drain, . - destructure_drain

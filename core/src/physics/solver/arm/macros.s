@ The macros that the other files share. Constants come from bindings.rs.

.macro function name
    .global \name
    .type   \name, %function
\name:
.endm

.macro end_function name
    .size   \name, . - \name
.endm

@ Keeps a value within a bound of zero.
.macro limit value, bound
    cmp     \value, \bound
    movgt   \value, \bound
    cmn     \value, \bound
    rsblt   \value, \bound, #0
.endm

@ Halves a value, rounding toward zero.
.macro halve value
    add     \value, \value, \value, lsr #31
    mov     \value, \value, asr #1
.endm

@ Sets LS if each of two values is within its constant of zero, and HI if not.
.macro within x, x_bound, y, y_bound, scratch
    add     \scratch, \x, #\x_bound
    cmp     \scratch, #2 * \x_bound
    addls   \scratch, \y, #\y_bound
    cmpls   \scratch, #2 * \y_bound
.endm

@ The address of the slot that a byte of another names.
.macro slot_at to, slot, field, slots
    ldrb    \to, [\slot, #\field]
    add     \to, \to, \to, lsl #1
    add     \to, \slots, \to, lsl #4
.endm

@ The rest serve pairs, whose slots are r6 and r7, with their flags in r0 and r1.

@ A body's sideways travel, as friction sees it. Uses r4 and r5.
.macro sliding_travel to, slot, flags
    tst     \flags, #LEFT | RIGHT
    ldmia   \slot, {{r4, r5}}
    add     \to, r4, r5
    ldr     r4, [\slot, #NOW]
    ldr     r5, [\slot, #NOW + 4]
    add     r4, r4, r5
    sub     \to, r4, \to
    beq     1f
    add     r4, \to, #PX / 2
    cmp     r4, #PX
    movls   \to, #0
1:
.endm

.macro wake flags
    tst     \flags, #AWAKE | ASLEEP
    bicne   \flags, \flags, #ASLEEP
    orrne   \flags, \flags, #AWAKE | MOVED
.endm

@ Stands r6 on r7, whose share is halved so many times if it is supported. Uses r12.
.macro stand_on halvings
    and     r12, r1, #WAS_SUPPORTED | WAS_RIDING
    orr     r0, r0, r12, lsr #4
    movs    r12, r12, lsl #19           @ C: riding; N: supported
    movmi   r2, r2, lsr #\halvings
    ldrbcs  r12, [r7, #LIFT]
    strbcs  r12, [r6, #LIFT]
.endm

@ Calls `touch::report_push` for r1 and r2, with the manifold at sp. `depth` is how much has been pushed.
.macro report_push depth
    ldr     r0, [sp, #\depth + P_SWEEP]
    ldr     r0, [r0, #P_CONTEXT]
    mov     r3, sp
    bl      {report_push}
.endm

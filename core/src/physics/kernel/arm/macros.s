@ What the kernels share. Their constants come from mod.rs.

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

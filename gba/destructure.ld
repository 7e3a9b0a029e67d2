/* Where everything in a ROM goes.
 *
 * IWRAM:  resident code and the bodies | overlays | the mixer's buffers | stack
 * EWRAM:  statics | state | renderer | art cache | heap
 *
 * The `__plan_*` symbols are the game's `MemoryPlan`, from `entry!`. A game that does not fit still
 * links, so that `destructure rom` can say by how much and why. The `__iwram_*`, `__ewram_*` and
 * `__bss_*` symbols are what `start.s` and agb's allocators read.
 */

OUTPUT_ARCH(arm)
ENTRY(destructure_start)
EXTERN(__RUST_INTERRUPT_HANDLER __agbabi_memcpy __agbabi_memset)

IWRAM = 0x03000000;
IWRAM_END = 0x03007F00; /* The BIOS has the rest. */
EWRAM = 0x02000000;
EWRAM_END = 0x02040000;

SECTIONS {
    /* ROM. Every section with contents follows the one before, as the ROM is made by joining them. */

    .text 0x08000000 : {
        KEEP(*(.start))
        *(.text .text.*)
        . = ALIGN(4);
    }

    .rodata : {
        *(.rodata .rodata.*)
        . = ALIGN(4);

        /* Each is a pointer if the game uses that part, and otherwise the zero after it. */
        __optional_sound = .;           *(.optional.sound)           LONG(0)
        __optional_save = .;            *(.optional.save)            LONG(0)
        __optional_slots = .;           *(.optional.slots)           LONG(0)
        __optional_solver = .;          *(.optional.solver)          LONG(0)
        __optional_lines = .;           *(.optional.lines)           LONG(0)
        __optional_links = .;           *(.optional.links)           LONG(0)
        __optional_layers = .;          *(.optional.layers)          LONG(0)
        __optional_layer_tables = .;    *(.optional.layer_tables)    LONG(0)
        __optional_effects = .;         *(.optional.effects)         LONG(0)
        __optional_marks = .;           *(.optional.marks)           LONG(0)
        __optional_circles = .;         *(.optional.circles)         LONG(0)
        __optional_text_tables = .;     *(.optional.text_tables)     LONG(0)
        __optional_turning = .;         *(.optional.turning)         LONG(0)
        __optional_page_tables = .;     *(.optional.page_tables)     LONG(0)
        __optional_particles = .;       *(.optional.particles)       LONG(0)
        __optional_particle_tables = .; *(.optional.particle_tables) LONG(0)

        /* In the order of the engine's `Overlay`. */
        __overlay_sources = .;
        LONG(LOADADDR(.overlay.integrate) - ADDR(.overlay.integrate) + IWRAM)
        LONG(LOADADDR(.overlay.solver) - ADDR(.overlay.solver) + IWRAM)
        LONG(LOADADDR(.overlay.draw) - ADDR(.overlay.draw) + IWRAM)
        LONG(LOADADDR(.overlay.sound) - ADDR(.overlay.sound) + IWRAM)
        LONG(LOADADDR(.overlay.tick) - ADDR(.overlay.tick) + IWRAM)
        LONG(LOADADDR(.overlay.paint) - ADDR(.overlay.paint) + IWRAM)
        LONG(LOADADDR(.overlay.load) - ADDR(.overlay.load) + IWRAM)
        LONG(LOADADDR(.overlay.walk) - ADDR(.overlay.walk) + IWRAM)
        LONG(LOADADDR(.overlay.sleep) - ADDR(.overlay.sleep) + IWRAM)
        LONG(LOADADDR(.overlay.links) - ADDR(.overlay.links) + IWRAM)
        LONG(LOADADDR(.overlay.terrain) - ADDR(.overlay.terrain) + IWRAM)
        LONG(LOADADDR(.overlay.slopes) - ADDR(.overlay.slopes) + IWRAM)
        LONG(LOADADDR(.overlay.turn) - ADDR(.overlay.turn) + IWRAM)
    }

    /* IWRAM. Each overlay follows the one before while there is room, and otherwise ends where the
     * room does. Those that a frame may do without come last, as they are the first to overlap. */

    OVERLAYS = IWRAM + SIZEOF(.iwram);
    LARGEST = MAX(MAX(MAX(SIZEOF(.overlay.solver), SIZEOF(.overlay.draw)),
                      MAX(SIZEOF(.overlay.sound), SIZEOF(.overlay.tick))),
                  MAX(MAX(MAX(SIZEOF(.overlay.paint), SIZEOF(.overlay.load)),
                          MAX(SIZEOF(.overlay.walk), SIZEOF(.overlay.sleep))),
                      MAX(MAX(SIZEOF(.overlay.links), SIZEOF(.overlay.turn)),
                          MAX(SIZEOF(.overlay.terrain), SIZEOF(.overlay.slopes)))));
    /* `integrate` is smaller than `solver`, and never without it. */
    WITHIN_PLAN = MIN(OVERLAYS + __plan_kernels, IWRAM_END - __plan_stack - SIZEOF(.mixer));
    TOP = MAX(OVERLAYS + LARGEST, WITHIN_PLAN & ~3);

    OVERLAY OVERLAYS : AT(LOADADDR(.rodata) + SIZEOF(.rodata)) {
        .overlay.integrate { *(.overlay.integrate.*) }
    }
    OVERLAY MIN(., TOP - SIZEOF(.overlay.solver)) : AT(LOADADDR(.overlay.integrate) + SIZEOF(.overlay.integrate)) {
        .overlay.solver { *(.overlay.solver.*) }
    }
    OVERLAY MIN(., TOP - SIZEOF(.overlay.draw)) : AT(LOADADDR(.overlay.solver) + SIZEOF(.overlay.solver)) {
        .overlay.draw { *(.overlay.draw.*) }
    }
    OVERLAY MIN(., TOP - SIZEOF(.overlay.sound)) : AT(LOADADDR(.overlay.draw) + SIZEOF(.overlay.draw)) {
        .overlay.sound { *(.overlay.sound.*) }
    }
    OVERLAY MIN(., TOP - SIZEOF(.overlay.tick)) : AT(LOADADDR(.overlay.sound) + SIZEOF(.overlay.sound)) {
        .overlay.tick { *(.overlay.tick.*) }
    }
    OVERLAY MIN(., TOP - SIZEOF(.overlay.paint)) : AT(LOADADDR(.overlay.tick) + SIZEOF(.overlay.tick)) {
        .overlay.paint { *(.overlay.paint.*) }
    }
    OVERLAY MIN(., TOP - SIZEOF(.overlay.load)) : AT(LOADADDR(.overlay.paint) + SIZEOF(.overlay.paint)) {
        .overlay.load { *(.overlay.load.*) }
    }
    OVERLAY MIN(., TOP - SIZEOF(.overlay.walk)) : AT(LOADADDR(.overlay.load) + SIZEOF(.overlay.load)) {
        .overlay.walk { *(.overlay.walk.*) }
    }
    OVERLAY MIN(., TOP - SIZEOF(.overlay.sleep)) : AT(LOADADDR(.overlay.walk) + SIZEOF(.overlay.walk)) {
        .overlay.sleep { *(.overlay.sleep.*) }
    }
    OVERLAY MIN(., TOP - SIZEOF(.overlay.links)) : AT(LOADADDR(.overlay.sleep) + SIZEOF(.overlay.sleep)) {
        .overlay.links { *(.overlay.links.*) }
    }
    OVERLAY MIN(., TOP - SIZEOF(.overlay.terrain)) : AT(LOADADDR(.overlay.links) + SIZEOF(.overlay.links)) {
        .overlay.terrain { *(.overlay.terrain.*) }
    }
    OVERLAY MIN(., TOP - SIZEOF(.overlay.slopes)) : AT(LOADADDR(.overlay.terrain) + SIZEOF(.overlay.terrain)) {
        .overlay.slopes { *(.overlay.slopes.*) }
    }
    OVERLAY MIN(., TOP - SIZEOF(.overlay.turn)) : AT(LOADADDR(.overlay.slopes) + SIZEOF(.overlay.slopes)) {
        .overlay.turn { *(.overlay.turn.*) }
    }

    OVERLAYS_END = .;
    .mixer OVERLAYS_END (NOLOAD) : { *(.mixer) }
    __iwram_end = OVERLAYS_END + SIZEOF(.mixer);
    __stack_bottom = __iwram_end;

    .iwram IWRAM : AT(LOADADDR(.overlay.turn) + SIZEOF(.overlay.turn)) {
        __bodies_start = .;
        *(.bodies)
        __bodies_end = .;
        . = ALIGN(4);

        /* In the same order. The low halves of its addresses, and that all of it is still to be copied. */
        __overlay_residences = .;
        SHORT(ADDR(.overlay.integrate)) SHORT(ADDR(.overlay.integrate) + SIZEOF(.overlay.integrate)) SHORT(0) SHORT(0xFFFF)
        SHORT(ADDR(.overlay.solver)) SHORT(ADDR(.overlay.solver) + SIZEOF(.overlay.solver)) SHORT(0) SHORT(0xFFFF)
        SHORT(ADDR(.overlay.draw)) SHORT(ADDR(.overlay.draw) + SIZEOF(.overlay.draw)) SHORT(0) SHORT(0xFFFF)
        SHORT(ADDR(.overlay.sound)) SHORT(ADDR(.overlay.sound) + SIZEOF(.overlay.sound)) SHORT(0) SHORT(0xFFFF)
        SHORT(ADDR(.overlay.tick)) SHORT(ADDR(.overlay.tick) + SIZEOF(.overlay.tick)) SHORT(0) SHORT(0xFFFF)
        SHORT(ADDR(.overlay.paint)) SHORT(ADDR(.overlay.paint) + SIZEOF(.overlay.paint)) SHORT(0) SHORT(0xFFFF)
        SHORT(ADDR(.overlay.load)) SHORT(ADDR(.overlay.load) + SIZEOF(.overlay.load)) SHORT(0) SHORT(0xFFFF)
        SHORT(ADDR(.overlay.walk)) SHORT(ADDR(.overlay.walk) + SIZEOF(.overlay.walk)) SHORT(0) SHORT(0xFFFF)
        SHORT(ADDR(.overlay.sleep)) SHORT(ADDR(.overlay.sleep) + SIZEOF(.overlay.sleep)) SHORT(0) SHORT(0xFFFF)
        SHORT(ADDR(.overlay.links)) SHORT(ADDR(.overlay.links) + SIZEOF(.overlay.links)) SHORT(0) SHORT(0xFFFF)
        SHORT(ADDR(.overlay.terrain)) SHORT(ADDR(.overlay.terrain) + SIZEOF(.overlay.terrain)) SHORT(0) SHORT(0xFFFF)
        SHORT(ADDR(.overlay.slopes)) SHORT(ADDR(.overlay.slopes) + SIZEOF(.overlay.slopes)) SHORT(0) SHORT(0xFFFF)
        SHORT(ADDR(.overlay.turn)) SHORT(ADDR(.overlay.turn) + SIZEOF(.overlay.turn)) SHORT(0) SHORT(0xFFFF)

        *(.iwram .iwram.* .text_iwram .text_iwram.*)
        . = ALIGN(4);
    }
    __iwram_data_start = IWRAM;
    __iwram_rom_start = LOADADDR(.iwram);
    __iwram_rom_length_halfwords = SIZEOF(.iwram) / 2;

    /* EWRAM. */

    .data EWRAM : AT(LOADADDR(.iwram) + SIZEOF(.iwram)) {
        *(.ewram .ewram.* .data .data.*)
        . = ALIGN(4);
    }
    __ewram_data_start = EWRAM;
    __ewram_rom_start = LOADADDR(.data);
    __ewram_rom_length_halfwords = SIZEOF(.data) / 2;

    .bss (NOLOAD) : {
        __bss_start = .;
        *(.bss .bss.*)
        . = ALIGN(4);
        __bss_end = .;
    }

    /* What a restart leaves alone. */
    .noinit (NOLOAD) : { *(.noinit) }

    .state (NOLOAD) : { *(.state) . = ALIGN(8); }

    /* Until the renderer is made, it and the art cache are the stack of `Game::start`. */
    __start_stack_bottom = .;
    .renderer (NOLOAD) : { *(.renderer .renderer.*) . = ALIGN(8); }

    __art_cache_start = .;
    __art_cache_end = MAX(. + __plan_min_art_cache, MIN(. + __plan_max_art_cache, EWRAM_END - __plan_heap));
    __ewram_data_end = SIZEOF(.renderer) > 0 ? __art_cache_end : __art_cache_start;

    .symtab 0 : { *(.symtab) }
    .strtab 0 : { *(.strtab) }
    .shstrtab 0 : { *(.shstrtab) }

    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.* .entrypoint.*) }
}

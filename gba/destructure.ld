/* Where everything in a ROM goes.
 *
 * IWRAM:  resident code and the bodies | overlays | the mixer's buffers | stack
 * EWRAM:  statics | state | renderer | art cache | heap
 *
 * The `__plan_*` symbols are the game's `MemoryPlan`, from `entry!`. A game that does not fit still
 * links, so that `destructure rom` can say by how much and why. The `__iwram_*`, `__ewram_*` and
 * `__bss_*` symbols are what agb's start-up code and allocators read.
 */

OUTPUT_ARCH(arm)
ENTRY(__start)
EXTERN(__RUST_INTERRUPT_HANDLER __agbabi_memcpy __agbabi_memset)

IWRAM = 0x03000000;
IWRAM_END = 0x03007F00; /* The BIOS has the rest. */
EWRAM = 0x02000000;
EWRAM_END = 0x02040000;

SECTIONS {
    /* ROM. Every section with contents follows the one before, as the ROM is made by joining them. */

    .text 0x08000000 : {
        KEEP(*(.entrypoint.regular))
        *(.entrypoint.common)
        *(.text .text.*)
        *(.iwram.agb_rs__mixer_add_stereo*) /* Every sample is mono, so these never run. */
        . = ALIGN(4);
    }

    .rodata : {
        *(.rodata .rodata.*)
        . = ALIGN(4);

        /* Each is a pointer if the game uses that part, and otherwise the zero after it. */
        __optional_sound = .;           *(.optional.sound)           LONG(0)
        __optional_save = .;            *(.optional.save)            LONG(0)
        __optional_solver = .;          *(.optional.solver)          LONG(0)
        __optional_links = .;           *(.optional.links)           LONG(0)
        __optional_layers = .;          *(.optional.layers)          LONG(0)
        __optional_layer_tables = .;    *(.optional.layer_tables)    LONG(0)
        __optional_text_tables = .;     *(.optional.text_tables)     LONG(0)
        __optional_particles = .;       *(.optional.particles)       LONG(0)
        __optional_particle_tables = .; *(.optional.particle_tables) LONG(0)

        /* In the order of the engine's `Overlay`. */
        __overlay_places = .;
        LONG(ADDR(.overlay.integrate)) LONG(ADDR(.overlay.integrate) + SIZEOF(.overlay.integrate))
        LONG(ADDR(.overlay.solver)) LONG(ADDR(.overlay.solver) + SIZEOF(.overlay.solver))
        LONG(ADDR(.overlay.draw)) LONG(ADDR(.overlay.draw) + SIZEOF(.overlay.draw))
        LONG(ADDR(.overlay.sound)) LONG(ADDR(.overlay.sound) + SIZEOF(.overlay.sound))
        LONG(ADDR(.overlay.tick)) LONG(ADDR(.overlay.tick) + SIZEOF(.overlay.tick))
        LONG(ADDR(.overlay.paint)) LONG(ADDR(.overlay.paint) + SIZEOF(.overlay.paint))
        LONG(ADDR(.overlay.load)) LONG(ADDR(.overlay.load) + SIZEOF(.overlay.load))
        LONG(ADDR(.overlay.walk)) LONG(ADDR(.overlay.walk) + SIZEOF(.overlay.walk))
        LONG(ADDR(.overlay.sleep)) LONG(ADDR(.overlay.sleep) + SIZEOF(.overlay.sleep))
        LONG(ADDR(.overlay.links)) LONG(ADDR(.overlay.links) + SIZEOF(.overlay.links))
        LONG(ADDR(.overlay.terrain)) LONG(ADDR(.overlay.terrain) + SIZEOF(.overlay.terrain))
        LONG(ADDR(.overlay.slopes)) LONG(ADDR(.overlay.slopes) + SIZEOF(.overlay.slopes))
        __overlay_sources = .;
        LONG(LOADADDR(.overlay.integrate)) LONG(LOADADDR(.overlay.solver)) LONG(LOADADDR(.overlay.draw))
        LONG(LOADADDR(.overlay.sound)) LONG(LOADADDR(.overlay.tick)) LONG(LOADADDR(.overlay.paint))
        LONG(LOADADDR(.overlay.load)) LONG(LOADADDR(.overlay.walk)) LONG(LOADADDR(.overlay.sleep))
        LONG(LOADADDR(.overlay.links)) LONG(LOADADDR(.overlay.terrain)) LONG(LOADADDR(.overlay.slopes))
    }

    /* IWRAM. Each overlay follows the one before while there is room, and otherwise ends where the
     * room does. Those that a frame may do without come last, as they are the first to overlap.
     * They come before `.iwram` here, so that agb's mixer is matched by the one for sound. */

    OVERLAYS = IWRAM + SIZEOF(.iwram);
    LARGEST = MAX(MAX(MAX(SIZEOF(.overlay.solver), SIZEOF(.overlay.draw)),
                      MAX(SIZEOF(.overlay.sound), SIZEOF(.overlay.tick))),
                  MAX(MAX(MAX(SIZEOF(.overlay.paint), SIZEOF(.overlay.load)),
                          MAX(SIZEOF(.overlay.walk), SIZEOF(.overlay.sleep))),
                      MAX(SIZEOF(.overlay.links), MAX(SIZEOF(.overlay.terrain), SIZEOF(.overlay.slopes)))));
    /* `integrate` is smaller than `solver`, and never without it. */
    WITHIN_PLAN = MIN(OVERLAYS + __plan_kernels, IWRAM_END - __plan_stack - SIZEOF(.mixer_heap));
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
        .overlay.sound { *(.overlay.sound.* .iwram.agb_rs__mixer_*) }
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

    __iwram_end = .;
    .mixer_heap __iwram_end (NOLOAD) : { *(.mixer_heap) }
    __stack_bottom = __iwram_end + SIZEOF(.mixer_heap);

    .iwram IWRAM : AT(LOADADDR(.overlay.slopes) + SIZEOF(.overlay.slopes)) {
        __bodies_start = .;
        *(.bodies)
        __bodies_end = .;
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

    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.* .entrypoint.multiboot) }
}

// A flat interface to libmgba, whose structures depend on how it was built. `library.rs` compiles
// this against the headers on the user's machine, and `ffi.rs` mirrors it.

#include <mgba/flags.h>

#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/gba/core.h>
#include <mgba/internal/gba/gba.h>
#include <mgba/internal/gba/io.h>

enum { WIDTH = 240, HEIGHT = 160, FRAME_CYCLES = 280896, SHOWN_LAYERS = 0x1F00, FORCED_BLANK = 0x80 };
enum { FIFO_A = 0x040000A0, SOUND_CONTROL = 0x82, WAIT_CONTROL = 0x204 };
enum { IO = 0x04000000, SIOMULTI = 0x120, SIOCNT = 0x128, SIOMLT_SEND = 0x12A, SERIAL_INTERRUPT = 7 };
enum { SIO_STATUS = 0xFC, SIO_IS_CHILD = 0x04, SIO_BUSY = 0x80, SIO_INTERRUPTS = 0x4000 };

// libmgba 0.10 calls a pixel `color_t`, and 0.11 `mColor`.
_Static_assert(BYTES_PER_PIXEL == sizeof(uint32_t), "libmgba was built for 16-bit colour");

struct Listener {
    void* context;
    void (*log)(void* context, const char* category, int level, const char* message);
    void (*sample)(void* context, uint32_t address, uint32_t cycles);
    void (*sound)(void* context, int16_t left, int16_t right);
    void (*fifo)(void* context, bool is_right, uint32_t samples);
};

struct Tally {
    uint32_t cycles;
    uint32_t halted_cycles;
    uint32_t writes_outside_vblank;
};

struct Console {
    struct mCore* core;
    struct GBA* gba;
    struct Tally tally;
    const struct Listener* listener;
    void (*process_events)(struct ARMCore*);
    void (*store32)(struct ARMCore*, uint32_t address, int32_t value, int* cycles);
    void (*store16)(struct ARMCore*, uint32_t address, int16_t value, int* cycles);
    bool has_slow_cartridge;
    bool is_garbled;
    bool has_cable;
    // Ends `console_run` before the frame does.
    struct mTimingEvent stop;
    bool is_stopped;
    struct mAVStream stream;
    uint32_t pixels[WIDTH * HEIGHT];
};

// mGBA's hooks take no context of ours.
static _Thread_local struct Console* running;

static void on_log(struct mLogger* logger, int category, enum mLogLevel level, const char* format, va_list values) {
    if (running) {
        char message[512];
        vsnprintf(message, sizeof message, format, values);
        running->listener->log(running->listener->context, mLogCategoryId(category), level, message);
    }
}

static void on_sound(struct mAVStream* stream, int16_t left, int16_t right) {
    if (running && running->listener->sound) {
        running->listener->sound(running->listener->context, left, right);
    }
}

// A slow cartridge's bytes are spoiled in place for as long as it is hurried, and so for every
// reader: loads, DMA, and the fetching of instructions, which has no hook.
static void follow_wait_control(struct Console* console) {
    enum { FIRST_WAIT = 0x0C, FIRST_3 = 0x04, FIRST_2 = 0x08, SECOND_1 = 0x10 };
    struct GBAMemory* memory = &console->gba->memory;
    uint16_t control = memory->io[WAIT_CONTROL >> 1], first = control & FIRST_WAIT;
    bool is_hurried = first == FIRST_3 || first == FIRST_2 || control & SECOND_1;
    if (is_hurried != console->is_garbled) {
        console->is_garbled = is_hurried;
        for (size_t at = 0; at < memory->romSize; at += 7) {
            ((uint8_t*) memory->rom)[at] ^= 0xFF;
        }
    }
}

static void on_stop(struct mTiming* timing, void* context, uint32_t late) {
    struct Console* console = context;
    console->is_stopped = true;
    // A halted CPU would otherwise sleep on to the end of the frame.
    console->gba->earlyExit = true;
}

static void stop_in(struct Console* console, int32_t cycles) {
    mTimingDeschedule(&console->gba->timing, &console->stop);
    mTimingSchedule(&console->gba->timing, &console->stop, cycles);
}

// The cable takes the place of mGBA's serial drivers, whose interface differs from version to version.
static void write_serial_control(struct Console* console, uint16_t value) {
    uint16_t* control = &console->gba->sio.siocnt;
    *control = (*control & SIO_STATUS) | (value & ~SIO_STATUS);
    if (value & SIO_BUSY && !(*control & (SIO_IS_CHILD | SIO_BUSY))) {
        *control |= SIO_BUSY;
        stop_in(console, 0);
    }
}

static void on_store16(struct ARMCore* cpu, uint32_t address, int16_t value, int* cycles) {
    bool is_cables = running->has_cable && address == IO + SIOCNT;
    // mGBA sets the mode and counts the cycles, but starts no transfer of its own.
    uint16_t control = running->gba->sio.siocnt;
    running->store16(cpu, address, is_cables ? value & ~SIO_BUSY : value, cycles);
    if (is_cables) {
        running->gba->sio.siocnt = control;
        write_serial_control(running, value);
    }
    if (running->has_slow_cartridge) {
        follow_wait_control(running);
    }
}

// DMA writes through this too. A FIFO is heard on the sides that SOUNDCNT_H gives it.
static void on_store32(struct ARMCore* cpu, uint32_t address, int32_t value, int* cycles) {
    running->store32(cpu, address, value, cycles);
    if (running->has_slow_cartridge) {
        follow_wait_control(running);
    }
    if ((address & ~4u) == FIFO_A) {
        uint16_t sides = running->gba->memory.io[SOUND_CONTROL >> 1] >> (address == FIFO_A ? 8 : 12);
        for (int side = 0; side < 2; ++side) {
            if (sides >> side & 1) {
                running->listener->fifo(running->listener->context, side == 0, value);
            }
        }
    }
}

static uint32_t now(const struct Console* console) {
    return mTimingCurrentTime(&console->gba->timing);
}

// A halted CPU's time passes inside this call.
static void on_events(struct ARMCore* cpu) {
    bool halted = cpu->halted;
    uint32_t before = now(running);
    running->process_events(cpu);
    if (halted) {
        running->tally.halted_cycles += now(running) - before;
    }
}

// A table of scanlines writes between lines, and tears nothing.
static bool is_in_hblank_dma(const struct GBA* gba) {
    GBADMARegister control = gba->memory.dma[gba->performingDMA >> 1].reg;
    return gba->performingDMA && GBADMARegisterGetTiming(control) == GBA_DMA_TIMING_HBLANK;
}

static void note_video_write(void) {
    if (running && !is_in_hblank_dma(running->gba)) {
        uint16_t control = running->gba->memory.io[0];
        bool visible = (control & SHOWN_LAYERS) && !(control & FORCED_BLANK);
        running->tally.writes_outside_vblank += visible && running->gba->video.vcount < HEIGHT;
    }
}

// Every console has the same software renderer, so any one's functions serve for all.
static _Thread_local struct GBAVideoRenderer software;

static void on_vram(struct GBAVideoRenderer* renderer, uint32_t address) {
    note_video_write();
    software.writeVRAM(renderer, address);
}

static void on_palette(struct GBAVideoRenderer* renderer, uint32_t address, uint16_t value) {
    note_video_write();
    software.writePalette(renderer, address, value);
}

static void on_oam(struct GBAVideoRenderer* renderer, uint32_t index) {
    note_video_write();
    software.writeOAM(renderer, index);
}

static uint16_t on_register(struct GBAVideoRenderer* renderer, uint32_t address, uint16_t value) {
    note_video_write();
    return software.writeVideoRegister(renderer, address, value);
}

void console_close(struct Console* console) {
    mCoreConfigDeinit(&console->core->config);
    console->core->deinit(console->core);
    free(console);
}

struct Console* console_open(const void* rom, size_t rom_size, const void* save, size_t save_size) {
    static struct mLogger logger = {.log = on_log};
    mLogSetDefaultLogger(&logger);

    struct Console* console = calloc(1, sizeof *console);
    struct mCore* core = console ? GBACoreCreate() : NULL;
    if (!core || !core->init(core)) {
        free(console);
        return NULL;
    }
    console->core = core;
    console->gba = core->board;
    mCoreInitConfig(core, NULL);
    core->setVideoBuffer(core, (void*) console->pixels, WIDTH);
    console->stream.postAudioFrame = on_sound;
    core->setAVStream(core, &console->stream);
    if (!core->loadROM(core, VFileMemChunk(rom, rom_size))) {
        console_close(console);
        return NULL;
    }
    core->loadSave(core, VFileMemChunk(save, save_size));
    core->reset(core);
    console->gba->allowOpposingDirections = true;
    // Skipping idle loops would pass for halting.
    console->gba->idleOptimization = IDLE_LOOP_IGNORE;

    console->process_events = console->gba->cpu->irqh.processEvents;
    console->gba->cpu->irqh.processEvents = on_events;
    console->store32 = console->gba->cpu->memory.store32;
    console->gba->cpu->memory.store32 = on_store32;
    console->store16 = console->gba->cpu->memory.store16;
    console->stop = (struct mTimingEvent){.context = console, .callback = on_stop, .name = "stop", .priority = 0xFF};
    struct GBAVideoRenderer* renderer = console->gba->video.renderer;
    software = *renderer;
    renderer->writeVRAM = on_vram;
    renderer->writePalette = on_palette;
    renderer->writeOAM = on_oam;
    renderer->writeVideoRegister = on_register;
    return console;
}

void console_slow_cartridge(struct Console* console) {
    console->has_slow_cartridge = true;
    console->gba->cpu->memory.store16 = on_store16;
}

// Gives SIOCNT in the low half, and the word that it would send in the high.
uint32_t console_serial(const struct Console* console) {
    return console->gba->sio.siocnt | (uint32_t) console->gba->memory.io[SIOMLT_SEND >> 1] << 16;
}

// Sets the bits of SIOCNT that the cable drives. With `words`, a transfer has just ended.
void console_set_serial(struct Console* console, uint16_t status, const uint16_t* words) {
    struct GBA* gba = console->gba;
    console->has_cable = true;
    gba->cpu->memory.store16 = on_store16;
    gba->sio.siocnt = (gba->sio.siocnt & ~SIO_STATUS) | status;
    if (words) {
        memcpy(&gba->memory.io[SIOMULTI >> 1], words, 4 * sizeof *words);
        if (gba->sio.siocnt & SIO_INTERRUPTS) {
            GBARaiseIRQ(gba, SERIAL_INTERRUPT, 0);
        }
    }
}

static void sample_instruction(struct Console* console) {
    struct ARMCore* cpu = console->gba->cpu;
    uint32_t frame = console->core->frameCounter(console->core);
    if (cpu->cycles >= cpu->nextEvent) {
        cpu->irqh.processEvents(cpu);
        if (cpu->halted || console->is_stopped || frame != console->core->frameCounter(console->core)) {
            return;
        }
    }
    uint32_t address = cpu->gprs[ARM_PC] - (cpu->executionMode == MODE_THUMB ? 2 : 4);
    if (address >> 24 == 3) {
        // IWRAM repeats every 32 KB. The mirror tells the instruction, and so the overlay it is in.
        address |= console->core->rawRead32(console->core, address & ~3u, -1) % 509 << 15;
    }
    uint32_t before = now(console) - console->tally.halted_cycles;
    console->core->step(console->core);
    uint32_t cycles = now(console) - console->tally.halted_cycles - before;
    console->listener->sample(console->listener->context, address, cycles);
}

// Runs to the start of the next vblank. False if that never comes, if a transfer starts first, or if
// `most_cycles` is not zero and they are up first.
bool console_run(struct Console* console, uint32_t keys, uint32_t most_cycles, const struct Listener* listener, struct Tally* tally) {
    struct mCore* core = console->core;
    uint32_t frame = core->frameCounter(core), start = now(console), stalls = 0;
    running = console;
    console->listener = listener;
    console->tally = (struct Tally){0};
    core->setKeys(core, keys);
    console->is_stopped = false;
    if (most_cycles) {
        stop_in(console, most_cycles);
    }
    while (core->frameCounter(core) == frame && !console->is_stopped && now(console) - start < 4 * FRAME_CYCLES && stalls++ < 4 * FRAME_CYCLES) {
        if (listener->sample) {
            sample_instruction(console);
        } else {
            core->runLoop(core);
        }
    }
    mTimingDeschedule(&console->gba->timing, &console->stop);
    running = NULL;
    *tally = console->tally;
    tally->cycles = now(console) - start;
    return core->frameCounter(core) != frame;
}

void console_pixels(const struct Console* console, uint32_t* rgb) {
    for (int at = 0; at < WIDTH * HEIGHT; ++at) {
        uint32_t bgr = console->pixels[at];
        rgb[at] = (bgr & 0xFF) << 16 | (bgr & 0xFF00) | (bgr >> 16 & 0xFF);
    }
}

void console_read(struct Console* console, uint32_t address, uint8_t* bytes, size_t count) {
    for (size_t at = 0; at < count; ++at) {
        bytes[at] = console->core->rawRead8(console->core, address + at, -1);
    }
}

// By halfwords, which every memory but the save's accepts.
void console_write(struct Console* console, uint32_t address, const uint8_t* bytes, size_t count) {
    for (size_t at = 0; at + 1 < count; at += 2) {
        console->core->rawWrite16(console->core, address + at, -1, bytes[at] | bytes[at + 1] << 8);
    }
}

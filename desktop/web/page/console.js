// The game's WebAssembly. ../src/exports.rs and ../src/imports.rs are the other side of this file.

/** @import { Bytes } from "./base64.js" */

/** @typedef {{ pack?: Bytes, save?: Bytes, replay?: Bytes, replaySave?: Bytes }} Files */

/**
 * Where a console's work goes. The arrays are lent only for the call.
 *
 * @typedef {object} Outputs
 * @property {(rgba: Bytes) => void} show
 * @property {(samples: Int8Array) => void} play Left and right by turns.
 * @property {(image: Bytes, isLoss: boolean) => void} keep
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} main
 * @property {(...padsAndPointer: number[]) => void} destructure_run_frame
 * @property {(frames: number) => number} destructure_run_replay
 * @property {() => void} destructure_draw
 * @property {() => number} destructure_checksum
 * @property {() => number} destructure_is_multiplayer
 * @property {() => number} destructure_wants_lobby
 * @property {() => number} destructure_holds_save
 */

/** @typedef {Awaited<ReturnType<typeof newConsole>>} GameConsole */

/**
 * A console with its power off. Any of its calls throws if the game panics.
 *
 * @param {WebAssembly.Module} code
 * @param {Files} files
 * @param {Outputs} outputs
 */
export async function newConsole(code, files, outputs) {
  const numbered = [files.pack, files.save, files.replay, files.replaySave];

  /** @type {(at: number, length: number) => Bytes} */
  const bytes = (at, length) => new Uint8Array(wasm.memory.buffer, at >>> 0, length);

  /** @type {Record<string, (...values: number[]) => unknown>} */
  const page = {
    file_length: (file) => numbered[file]?.length ?? -1,
    read_file: (file, to, length) => bytes(to, length).set(numbered[file] ?? []),
    show_picture: (at, pixels) => outputs.show(bytes(at, 4 * pixels)),
    play_sound: (at, count) => outputs.play(new Int8Array(bytes(at, 2 * count))),
    keep_save: (at, length, isLoss) => outputs.keep(bytes(at, length), isLoss !== 0),
    log_line: (at, length) => console.log(new TextDecoder().decode(bytes(at, length))),
    // The trap that would follow says only "unreachable".
    report_panic(at, length) {
      throw new Error(new TextDecoder().decode(bytes(at, length)));
    },
  };
  const instance = await WebAssembly.instantiate(code, { page });
  const wasm = /** @type {Exports} */ (instance.exports);

  return {
    holdsSave: () => wasm.destructure_holds_save() !== 0,
    powerOn: () => wasm.main(),
    /**
     * @param {number[]} pads The buttons of each of the four players.
     * @param {number[]} [pixel] The one that is pointed at.
     */
    runFrame: (pads, pixel = [-1, -1]) => wasm.destructure_run_frame(...pads, ...pixel),
    /**
     * Runs up to this many frames of the replay, and tells whether there may be more.
     *
     * @param {number} frames
     */
    runReplay: (frames) => wasm.destructure_run_replay(frames) === frames,
    isMultiplayer: () => wasm.destructure_is_multiplayer() !== 0,
    wantsLobby: () => wasm.destructure_wants_lobby() !== 0,
    draw: () => wasm.destructure_draw(),
    checksum: () => (wasm.destructure_checksum() >>> 0).toString(16).padStart(8, "0"),
  };
}

// Plays the game: joins the console to the clock, the controls, the sound and the saves.

import { newConsole } from "./console.js";
import { element } from "./dom.js";
import { Gamepads } from "./gamepads.js";
import { FIRST_KEYS, SECOND_KEYS, buttonOf, listenToKeyboard } from "./keyboard.js";
import { followInputDevice, showTouchControls } from "./layout.js";
import { hideFailure, showFailure, showNotice } from "./messages.js";
import { Pace } from "./pace.js";
import { Saves } from "./saves.js";
import { Speaker } from "./speaker.js";
import { listenToTouches } from "./touch.js";

/** @import { Bytes } from "./base64.js" */
/** @import { Bundle } from "./bundle.js" */
/** @import { GameConsole, Outputs } from "./console.js" */
/** @import { Menu } from "./menu.js" */
/** @import { Screen } from "./screen.js" */

const NO_LOBBY =
  "A page has no network play. A second player joins here with I, J, K, L, G and H, or a gamepad.";

/**
 * @param {WebAssembly.Module} code
 * @param {Bundle} bundle
 * @param {Screen} screen
 * @param {Menu} menu
 */
export async function play(code, { title, ticksPerSecond, files: { pack } }, screen, menu) {
  let isMultiplayer = false;
  const keys = listenToKeyboard(FIRST_KEYS);
  const secondKeys = listenToKeyboard(
    SECOND_KEYS,
    (event) => isMultiplayer && !buttonOf(FIRST_KEYS, event),
  );
  const [touches, gamepads] = [listenToTouches(), new Gamepads()];
  const pace = new Pace(ticksPerSecond);
  const speaker = openSpeaker(ticksPerSecond);
  const saves = new Saves(title, showNotice);
  const soundHint = element("sound-hint", HTMLElement);
  /** @type {Outputs} */
  const outputs = {
    show: (rgba) => screen.show(rgba),
    play: (samples) => speaker.play(samples),
    keep: (image, isLoss) => saves.keep(image, isLoss),
  };
  /** Nothing while the power is off, as it is after a panic. @type {GameConsole | undefined} */
  let game;

  /** @param {() => void} work */
  function stopOnFailure(work) {
    try {
      work();
    } catch (error) {
      game = undefined;
      showFailure(error);
    }
  }

  /** @param {GameConsole} next */
  function powerOn(next) {
    game = next;
    hideFailure();
    stopOnFailure(() => {
      next.powerOn();
      isMultiplayer = next.isMultiplayer();
    });
  }

  async function restart() {
    powerOn(await newConsole(code, { pack, save: saves.current }, outputs));
  }

  /** @param {Bytes} save */
  async function load(save) {
    const next = await newConsole(code, { pack, save }, outputs);
    if (!next.holdsSave()) return false;
    showNotice("The save is loaded.");
    saves.keep(save, true);
    powerOn(next);
    return true;
  }

  /**
   * @param {GameConsole} running
   * @param {number} ticks
   */
  function run(running, ticks) {
    const [first, second, ...others] = gamepads.poll();
    if (first) {
      speaker.resume();
      showTouchControls(false);
    }
    for (let tick = 0; tick < ticks; tick++) {
      const pads = [first | keys.take() | touches.take(), second | secondKeys.take(), ...others];
      running.runFrame(pads, screen.takePixel());
      if (running.wantsLobby()) showNotice(NO_LOBBY);
    }
    if (ticks > 0) running.draw();
  }

  /** @param {number} now */
  function onFrame(now) {
    requestAnimationFrame(onFrame);
    const running = document.hidden || menu.isOpen ? undefined : game;
    soundHint.hidden = speaker.isPlaying || !running;
    if (running) stopOnFailure(() => run(running, pace.ticksDue(now)));
    else pace.reset();
  }

  document.addEventListener("visibilitychange", () => pace.reset());
  const restartButton = element("restart", HTMLButtonElement);
  restartButton.addEventListener("click", restart);
  restartButton.hidden = false;
  menu.offerSaves(saves, load);
  followInputDevice();
  await restart();
  requestAnimationFrame(onFrame);
}

/**
 * A speaker that starts as soon as the browser lets it, and rests while the page is hidden.
 *
 * @param {number} ticksPerSecond
 */
function openSpeaker(ticksPerSecond) {
  const speaker = new Speaker(ticksPerSecond);
  // A mouse gives leave as it goes down, and a finger as it lifts.
  for (const gesture of ["keydown", "pointerdown", "pointerup", "touchend"]) {
    addEventListener(gesture, () => speaker.resume());
  }
  document.addEventListener("visibilitychange", () =>
    document.hidden ? speaker.suspend() : speaker.resume(),
  );

  const mute = element("mute", HTMLButtonElement);
  mute.addEventListener("click", () => {
    const isMuted = mute.getAttribute("aria-pressed") !== "true";
    mute.setAttribute("aria-pressed", String(isMuted));
    speaker.setMuted(isMuted);
  });
  return speaker;
}

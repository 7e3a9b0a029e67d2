// The keyboard, which two players can share.

import { BUTTON, HeldButtons } from "./buttons.js";
import { focusGame } from "./screen.js";

/** @typedef {Record<string, number | undefined>} Keys */

/**
 * The desktop's defaults.
 *
 * @type {Keys}
 */
export const FIRST_KEYS = {
  ArrowUp: BUTTON.Up,
  ArrowDown: BUTTON.Down,
  ArrowLeft: BUTTON.Left,
  ArrowRight: BUTTON.Right,
  KeyX: BUTTON.A,
  Space: BUTTON.A,
  KeyZ: BUTTON.B,
  KeyA: BUTTON.L,
  KeyS: BUTTON.R,
  Enter: BUTTON.Start,
  Backspace: BUTTON.Select,
  ShiftRight: BUTTON.Select,
};

/** @type {Keys} */
export const SECOND_KEYS = {
  KeyI: BUTTON.Up,
  KeyK: BUTTON.Down,
  KeyJ: BUTTON.Left,
  KeyL: BUTTON.Right,
  KeyH: BUTTON.A,
  KeyG: BUTTON.B,
  KeyT: BUTTON.L,
  KeyY: BUTTON.R,
  KeyP: BUTTON.Start,
  KeyO: BUTTON.Select,
};

/**
 * @param {Keys} keys
 * @param {(event: KeyboardEvent) => boolean} counts Whether a key that goes down is for this player.
 */
export function listenToKeyboard(keys, counts = () => true) {
  const held = new HeldButtons();
  addEventListener("keydown", (event) => {
    const button = buttonOf(keys, event);
    if (!button || !counts(event) || isForThePage(event)) return;
    event.preventDefault();
    // A stray Tab may have put it on a button.
    focusGame();
    if (!event.repeat) held.hold(event.code, button);
  });
  addEventListener("keyup", (event) => held.release(event.code));
  // The releases will go to another window.
  addEventListener("blur", () => held.releaseAll());
  return held;
}

/**
 * On another layout, both the key with that letter and the key in that place work.
 *
 * @param {Keys} keys
 * @param {KeyboardEvent} event
 */
export function buttonOf(keys, { key, code }) {
  return keys[`Key${key.toUpperCase()}`] ?? keys[code];
}

/** @param {KeyboardEvent} event */
function isForThePage({ ctrlKey, metaKey, altKey, code }) {
  const isClick = ["Enter", "Space"].includes(code) && document.activeElement?.closest("button, a");
  return ctrlKey || metaKey || altKey || isClick || document.querySelector("dialog[open]");
}

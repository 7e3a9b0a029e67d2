// Keys, the mouse, gamepads and thumbs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { parse } from "smol-toml";

import { SIDEWAYS, UPRIGHT, checksum, nextInput, open, tap, tick } from "./browser.js";
import { YARD, checkout, desktopChecksum, foundry, replayOf, yard } from "./command.js";

/** @import { Page } from "playwright-core" */

const RUN_AND_JUMP = "60 -\n30 Right\n20 Right+A\n10 Right\n10 -";

/**
 * The desktop's default bindings: each control's name, and its button.
 *
 * @param {"keyboard" | "keyboard2" | "gamepad"} device
 */
function defaults(device) {
  const file = readFileSync(checkout("desktop/system/src/controls/default.toml"), "utf8");
  const bindings = Object.entries(parse(file)[device]);
  return bindings.flatMap(([button, names]) => [names].flat().map((name) => [name, button]));
}

test("keys play as a replay of them does on the desktop", async (t) => {
  const page = await open(t, yard());
  await tick(page, 60);
  await page.keyboard.down("ArrowRight");
  await tick(page, 30);
  await page.keyboard.down("x");
  await tick(page, 20);
  await page.keyboard.up("x");
  await tick(page, 10);
  await page.keyboard.up("ArrowRight");
  await tick(page, 10);
  assert.equal(await checksum(page), desktopChecksum(YARD, replayOf(RUN_AND_JUMP)));
});

test("the keys are the desktop's, and a tap between two ticks is seen", async (t) => {
  const page = await open(t, yard());
  for (const [name, button] of defaults("keyboard")) {
    const key = name.replace(/^(Up|Down|Left|Right)$/, "Arrow$1").replace(/^[A-Z]$/, "Key$&");
    await page.keyboard.press(key.replace("RightShift", "ShiftRight"));
    assert.deepEqual([await nextInput(page), await nextInput(page)], [button, "-"]);
  }
});

test("a second player has the desktop's second keys", async (t) => {
  const page = await open(t, yard());
  for (const [name, button] of defaults("keyboard2")) {
    await page.keyboard.press(`Key${name}`);
    assert.equal(await nextInput(page), `- | ${button}`);
  }
});

test("the lobby is a notice that says what a page can do", async (t) => {
  const page = await open(t, foundry());
  await tick(page, 120);
  for (const key of ["ArrowUp", "Enter"]) {
    await page.keyboard.press(key);
    await tick(page, 5);
  }
  assert.match(await page.locator("#notice").innerText(), /no network play/);
});

test("shortcuts are the browser's, and no key stays down or with a clicked button", async (t) => {
  const page = await open(t, yard());
  await page.keyboard.press("Control+KeyZ");
  assert.equal(await nextInput(page), "-");

  await page.keyboard.down("ArrowLeft");
  assert.equal(await nextInput(page), "Left");
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  assert.equal(await nextInput(page), "-");

  await page.getByLabel("Mute").click();
  await page.keyboard.press("Space");
  assert.equal(await nextInput(page), "A");
  await page.getByTitle("Menu").click();
  await tap(page, "Enter");
  await page.keyboard.press("Enter");
  assert.equal(await nextInput(page), "Start");
});

test("the mouse points at the game's pixels while it is held", async (t) => {
  const page = await open(t, yard(), { viewport: { width: 960, height: 720 } });
  await page.mouse.move(4 * 100 + 3, 44 + 4 * 50);
  assert.equal(await nextInput(page), "-");
  await page.mouse.down();
  assert.equal(await nextInput(page), "- @100,50");
  await page.mouse.move(959, 719);
  await page.mouse.up();
  assert.equal(await nextInput(page), "- @239,159");
  assert.equal(await nextInput(page), "-");
  const replay = replayOf("1 -\n1 - @100,50\n1 - @239,159\n1 -");
  assert.equal(await checksum(page), desktopChecksum(YARD, replay));
});

/**
 * Sets what each gamepad holds, or null for one that is unplugged, and gives the next input.
 *
 * @param {Page} page
 * @param {({ button?: number, axes?: number[] } | null)[]} pads
 */
async function withGamepads(page, ...pads) {
  const states = pads.map((pad, index) => {
    const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: at === pad?.button }));
    return pad && { index, buttons, axes: pad.axes ?? [0, 0] };
  });
  await page.evaluate((states) => void (probe.gamepads = states), states);
  return nextInput(page);
}

test("a gamepad's buttons are the desktop's, and its stick does not flutter", async (t) => {
  const page = await open(t, yard());
  const standardLayout = `South East West North LeftTrigger RightTrigger LeftTrigger2 RightTrigger2
    Select Start LeftThumb RightThumb DPadUp DPadDown DPadLeft DPadRight`.split(/\s+/);
  for (const [name, button] of defaults("gamepad")) {
    assert.equal(await withGamepads(page, { button: standardLayout.indexOf(name) }), button);
  }
  const inputs = [];
  for (const x of [0.45, 0.55, 0.45, 0.35])
    inputs.push(await withGamepads(page, { axes: [x, -1] }));
  assert.deepEqual(inputs, ["Up", "Right+Up", "Right+Up", "Up"]);
});

test("a gamepad becomes the first free player when it is first used", async (t) => {
  const page = await open(t, yard());
  assert.equal(await withGamepads(page, {}, { button: 0 }), "A");
  assert.equal(await withGamepads(page, { button: 1 }, {}), "- | B");
  assert.equal(await withGamepads(page, { button: 1 }, null, { button: 0 }), "A | B");
});

/**
 * Real touches, through the browser's own input.
 *
 * @param {Page} page
 */
async function thumbsOn(page) {
  const session = await page.context().newCDPSession(page);
  /** @type {Map<number, { id: number, x: number, y: number }>} */
  const down = new Map();
  return {
    /**
     * Puts a thumb down, or slides it, midway between some controls.
     *
     * @param {number} id
     * @param {string[]} names
     */
    async put(id, ...names) {
      const thumb = { id, x: 0, y: 0 };
      for (const name of names) {
        const control = page.locator(`[data-button=${name}], [data-direction=${name}]`);
        const box = await control.boundingBox();
        assert(box, `${name} is not shown`);
        thumb.x += (box.x + box.width / 2) / names.length;
        thumb.y += (box.y + box.height / 2) / names.length;
      }
      const type = down.has(id) ? "touchMove" : "touchStart";
      down.set(id, thumb);
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: [...down.values()] });
    },
    /** @param {number} id */
    async lift(id) {
      const touchPoints = [...down.values()].filter((thumb) => thumb.id === id);
      down.delete(id);
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints });
    },
  };
}

for (const [held, phone] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  test(`two thumbs play as a replay does, on a phone held ${held}`, async (t) => {
    const page = await open(t, yard(), phone);
    const thumbs = await thumbsOn(page);
    await tick(page, 60);
    await thumbs.put(0, "Right");
    await tick(page, 30);
    await thumbs.put(1, "A");
    await tick(page, 20);
    await thumbs.lift(1);
    await tick(page, 10);
    await thumbs.lift(0);
    await tick(page, 10);
    assert.equal(await checksum(page), desktopChecksum(YARD, replayOf(RUN_AND_JUMP)));
  });

  test(`thumbs slide round the pad and from B to A, on a phone held ${held}`, async (t) => {
    const page = await open(t, yard(), phone);
    const thumbs = await thumbsOn(page);
    const round = ["Right", "Right+Up", "Up", "Left+Up", "Left", "Left+Down", "Down", "Right+Down"];
    for (const buttons of round) {
      await thumbs.put(0, ...buttons.split("+"));
      assert.equal(await nextInput(page), buttons);
    }
    await thumbs.put(0, "Select");
    assert.equal(await nextInput(page), "Down");
    for (const buttons of ["B", "A+B", "A"]) {
      await thumbs.put(1, ...buttons.split("+"));
      assert.equal(await nextInput(page), `${buttons}+Down`);
    }
    await thumbs.lift(0);
    await thumbs.lift(1);
    for (const button of ["L", "R", "Start", "Select"]) {
      await thumbs.put(0, button);
      await thumbs.lift(0);
      assert.equal(await nextInput(page), button);
    }
    const moved = () => [visualViewport?.scale, scrollX, scrollY, String(getSelection())];
    assert.deepEqual(await page.evaluate(moved), [1, 0, 0, ""]);
  });
}

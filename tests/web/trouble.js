// Panics, the log, a title that is markup, a game that makes no ROM, and a frame that allows little.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { parse } from "smol-toml";

import { checksum, download, newProfile, open, started, tap, tick } from "./browser.js";
import { AWKWARD, YARD, awkward, desktopChecksum, replayOf, scratch, yard } from "./command.js";
import { installProbe } from "./probe.js";

test("a panic shows its message and its place, and the game can start again", async (t) => {
  const page = await open(t, awkward());
  await tap(page, "Backspace");
  const message = await page.getByRole("alert").innerText();
  assert.match(message, /panicked at .*main\.rs:\d+:\d+:\n<b>Select<\/b> is broken/);
  assert.deepEqual(await tick(page, 2), [0, 0]);
  await page.screenshot({ path: scratch("panic.png") });

  await page.getByText("Start again").click();
  await page.getByRole("alert").waitFor({ state: "hidden" });
  assert.deepEqual(await tick(page, 2), [1, 1]);
});

test("what the game logs is in the browser's console", async (t) => {
  const page = await open(t, awkward());
  const logged = page.waitForEvent("console", (message) => message.type() === "log");
  await tap(page, "x");
  assert.match((await logged).text(), /^tick \d+: 1 × A$/);
});

test("a title stays text", async (t) => {
  const { title } = parse(readFileSync(`${AWKWARD}/Destructure.toml`, "utf8"));
  const page = await open(t, awkward());
  assert.deepEqual([await page.title(), await page.innerText("h1")], [title, title]);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.locator("script").count(), 2);
});

test("a game that does not fit the console gets a page with no link, and a warning", async (t) => {
  assert.match(awkward().messages, /warning: the page will offer no ROM: .*EWRAM/s);
  const page = await open(t, awkward());
  await page.getByTitle("Menu").click();
  assert.equal(await page.getByRole("link").count(), 0);
});

test("it plays in a sandboxed frame, with no storage, gamepads or full screen", async (t) => {
  const frame = `<iframe src="${pathToFileURL(yard().file)}" width="960" height="720"
    sandbox="allow-scripts allow-downloads" allow="gamepad 'none'"></iframe>`;
  writeFileSync(scratch("site.html"), `${frame}<div style="height: 5000px"></div>`);
  const page = await (await newProfile(t)).newPage();
  await page.addInitScript(installProbe);
  await page.addInitScript(() => Reflect.deleteProperty(navigator, "getGamepads"));
  await page.goto(pathToFileURL(scratch("site.html")).href);
  const game = page.frames()[1];
  await started(game);
  await assert.rejects(game.evaluate(() => localStorage.length));
  assert(await game.getByLabel("Full screen").isHidden());

  await game.getByRole("heading").click();
  await page.keyboard.down("ArrowDown");
  await page.keyboard.down("Space");
  await tick(game, 60);
  assert.equal(await checksum(game), desktopChecksum(YARD, replayOf("60 Down+A")));
  assert.equal(await page.evaluate(() => scrollY), 0);
  assert.equal((await download(page, "ROM", game)).name, "yard.gba");
});

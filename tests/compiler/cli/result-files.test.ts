import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { decode } from "fast-png";
import { expect, test, vi } from "vitest";
import { nameToId } from "../../../compiler/model/names.ts";
import { contentsOf } from "../../support/folder-contents.ts";
import { bytesOf, refusal, runCommand } from "../../support/inputs.ts";
import { levelWav, saveLibrary } from "../../support/libraries.ts";
import { readFloatWav } from "../../support/wav-file.ts";

const disk = vi.hoisted(() => ({ isFull: false }));
vi.mock("node:fs/promises", async (original) => {
  const real = await original<typeof import("node:fs/promises")>();
  async function writeFile(path, content, options) {
    await real.writeFile(path, disk.isFull ? "half" : content, options);
    if (disk.isFull) throw Object.assign(new Error("ENOSPC"), { syscall: "write" });
  }
  return { ...real, writeFile };
});
vi.spyOn(console, "log").mockImplementation(() => {});

const EXTRACTED = `${nameToId("wood")}.wav`;

function game(files = {}, settings = {}) {
  const nodes = { step: { type: "sound", mediaId: "wood", ...settings } };
  const library = saveLibrary(
    { media: { wood: "wood.wav" }, events: { alarm: "step", footstep: "step" }, nodes },
    { "wood.wav": levelWav(0.5, 0.1), ...files },
  );
  const folder = dirname(library);
  const at = (name) => join(folder, name);
  const render = (...words) => runCommand("render", library, ...words);
  const extract = (...words) => runCommand("extract", library, "--out", folder, ...words);
  async function changesNothing(work, cause) {
    const before = contentsOf(folder);
    expect((await refusal(work())).message).toMatch(cause);
    expect(contentsOf(folder)).toEqual(before);
  }
  return { folder, at, render, extract, changesNothing };
}

test.each(["symlinkSync", "linkSync"])("an input reached by %s survives --force", async (link) => {
  const { at, render, extract, changesNothing } = game();
  fs[link](at("wood.wav"), at(EXTRACTED));
  const cause = "is one of the inputs";
  await changesNothing(() => render("footstep", "--out", at(EXTRACTED), "--force"), cause);
  await changesNothing(() => extract("--force"), cause);
});

test("a user's file stops a command before it writes any, unless --force is given", async () => {
  const mine = { "footstep.wav": levelWav(0.1, 0.1), "main.ts": bytesOf("go()") };
  const { folder, at, render, extract, changesNothing } = game({ ...mine, [EXTRACTED]: "mine" });
  await changesNothing(() => render("--each", "--out", folder), /footstep\.wav: .*--force/);
  await changesNothing(() => render("alarm", "--out", at("main.ts")), "main.ts");
  await changesNothing(() => render("alarm", "--out", at("a"), "--plot", at("main.ts")), "main.ts");
  await changesNothing(() => extract(), EXTRACTED);

  await render("--each", "--out", folder, "--force");
  await extract("--force");
  for (const name of ["footstep.wav", EXTRACTED])
    expect(readFloatWav(at(name)).channels[0][100]).toBe(0.5);
});

test("a result is replaced freely, until the user edits it", async () => {
  const { at, render, extract, changesNothing } = game();
  const again = () => render("alarm", "--out", at("a.wav"), "--plot", at("a.png"));
  for (const run of [again, again, extract, extract]) await run();
  expect(decode(fs.readFileSync(at("a.png"))).width).toBeGreaterThan(0);
  const wav = fs.readFileSync(at("a.wav"));
  expect(wav.readUInt32LE(4)).toBe(wav.length - 8);

  fs.writeFileSync(at("a.wav"), wav.fill(0, 100, 200));
  await changesNothing(again, "a.wav");
});

test("a full disk leaves the earlier result whole", async () => {
  const { at, render, extract, changesNothing } = game();
  for (const run of [() => render("alarm", "--out", at("a.wav")), extract]) {
    await run();
    disk.isFull = true;
    await changesNothing(run, "ENOSPC").finally(() => (disk.isFull = false));
  }
});

test.each([
  ["a long event", { playCount: 320 }, [], 32],
  ["a late cue", {}, ["--at", "31 post alarm"], 31.1],
  ["something endless", { loop: true }, [], 30],
])("by default, %s is rendered to its end, or for 30 s", async (_, settings, cues, seconds) => {
  const { at, render } = game({}, settings);
  await render("alarm", "--out", at("a.wav"), ...cues);
  expect(fs.statSync(at("a.wav")).size / 8 / 48_000).toBeCloseTo(seconds, 1);
});

test("the mix is written unlimited, with a word when it passes full scale", async () => {
  const { at, render } = game();
  const posts = (count) => render(...Array(count).fill("alarm"), "--out", at("a.wav"));
  expect((await posts(2)).stderr).toBe("");
  expect((await posts(4)).stderr).toMatch(/WARN_OVER_FULL_SCALE: .*a\.wav.* by 6\.02 dB/);
  expect(readFloatWav(at("a.wav")).channels[0][2400]).toBe(2);
});

test("render refuses an unknown setting, until its level is lowered", async () => {
  const { at, render, changesNothing } = game({}, { volume: -30 });
  await changesNothing(() => render("alarm", "--out", at("a.wav")), '"gainDb"');
  await render("alarm", "--out", at("a.wav"), "--warning", "WARN_UNKNOWN_KEY=off");
  expect(readFloatWav(at("a.wav")).channels[0][2400]).toBe(0.5);
});

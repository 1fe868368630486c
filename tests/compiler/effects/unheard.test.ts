import { expect, test } from "vitest";
import { compile } from "../../../compiler/index.ts";
import { f32, writeTitle } from "../../support/bank-writer/index.ts";
import { compiled, inputOf } from "../../support/compiled.ts";
import { peak } from "../../support/measure.ts";
import { follows, heard, held } from "../../support/mixing.ts";

const recorder = { pluginType: 0x840003, block: f32(0, 0, 0, 0, 0) };
const motion = { pluginType: 0x1990002, block: f32(0, 0), rtpcs: [follows("Strength", 1)] };
const spec = {
  parameters: { Strength: {} },
  events: { speak: { ...held(0.5, 0.1), effects: [recorder] }, rumble: { plugin: motion } },
};

test("a Recorder passes sound through, a Motion Source is silent, and both are supported", async () => {
  const { report } = await compile(inputOf(writeTitle(spec)));
  expect(report.events.map(({ support }) => support)).toEqual(["full", "full"]);
  const title = await compiled(spec);
  expect((await heard(title, 0.05, "speak"))[0][1000]).toBe(0.5);
  expect(peak((await heard(title, 0.05, "rumble"))[0])).toBe(0);
});

test("a game can still map one to its own code", async () => {
  const plugins = { 0x1990002: { from: "../haptics.js", export: "haptics" } };
  const { files } = await compile(inputOf(writeTitle(spec)), { plugins });
  expect(files.get("banks/Main.ts")).toMatch(/haptics\(.*"parameter1"/s);
});

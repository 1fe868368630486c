import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { libraryJsonSchema } from "../../../../compiler/read/library/schema.ts";
import { writeTitle } from "../../../support/bank-writer/index.ts";
import { folderOf } from "../../../support/inputs.ts";
import { playable, saveLibrary } from "../../../support/libraries.ts";
import { exampleSounds } from "../../../support/library-example.ts";
import { decibels, RATE, rms } from "../../../support/rig.ts";

const read = (path: string) => readFileSync(new URL(`../../../../${path}`, import.meta.url));
const TEMPLATE = JSON.parse(`${read("templates/library/library.json")}`);
const EXAMPLES = [...`${read("docs/json-libraries.md")}`.matchAll(/```json\n(.*?)```/gs)].map(
  ([, text]) => JSON.parse(text),
);
const [MIXED, PLACED, MUSIC, OVERRIDE] = EXAMPLES;
const SOUNDS = exampleSounds();
const levelOf = (samples: Float32Array, from: number, to: number) =>
  decibels(rms(samples.subarray(from * RATE, to * RATE)));

test("the published schema takes the examples, and refuses what the reader does", () => {
  const accepts = new Ajv({ strict: false, validateFormats: false }).compile(libraryJsonSchema());
  expect([TEMPLATE, ...EXAMPLES].map((library) => accepts(library))).toEqual(Array(5).fill(true));
  expect(accepts({ buses: { hall: { effects: [{ type: "roomVerb", decayTime: 11 }] } } })).toBe(
    false,
  );
  expect(accepts({ nodes: { step: { type: "sound", gianDb: 1 } } })).toBe(false);
});

test("the template is the manual's example, with the sounds that its script makes", () => {
  expect(TEMPLATE).toEqual({ $schema: TEMPLATE.$schema, ...MIXED });
  for (const [path, bytes] of Object.entries(SOUNDS))
    expect(read(`templates/library/${path}`).equals(bytes)).toBe(true);
});

test("footsteps follow the surface", async () => {
  const plain = structuredClone(MIXED);
  Object.assign(plain.sfx.nodes.by_surface, { sends: [], pitchCentsRanges: [] });
  const { render, codes } = await playable(saveLibrary(plain, SOUNDS));
  expect(codes).toEqual([]);
  const length = async (...cues: string[]) =>
    (await render([...cues, "0 post footstep"])).length / RATE;
  expect(await length()).toBeCloseTo(0.25, 1);
  expect(await length("0 switch surface=stone")).toBeCloseTo(0.125, 1);
});

test("a footstep rings in the hall, and ducks the music by 12 dB", async () => {
  const { render, codes } = await playable(saveLibrary(MIXED, SOUNDS));
  expect(codes).toEqual([]);
  const step = await render(["0 post footstep"]);
  expect(levelOf(step, 0.3, 0.5)).toBeGreaterThan(-80);
  const music = await render(["0 post music_start", "1 post music_stop"]);
  const both = await render(["0 post footstep", "0 post music_start"], { seconds: 1 });
  const ducked = both.map((sample, frame) => sample - step[frame]);
  expect(levelOf(ducked, 0.05, 0.2) - levelOf(music, 0.05, 0.2)).toBeCloseTo(-12, 1);
  expect(music.length / RATE).toBeCloseTo(1.5, 1);
});

test("steps follow distance and speed, two at a time", async () => {
  const { render, codes } = await playable(saveLibrary(PLACED, SOUNDS));
  expect(codes).toEqual([]);
  const STEP = "0 post footstep";
  const level = async (...cues: string[]) => levelOf(await render([...cues, STEP]), 0, 0.1);
  const usual = await level();
  expect((await level("0 position 0,0,-20")) - usual).toBeCloseTo(-6, 1);
  expect((await level("0 parameter speed=0")) - usual).toBeCloseTo(-12, 1);
  expect((await level(STEP, STEP)) - usual).toBeCloseTo(6, 1);
});

test("the music loops, and its stinger waits for the beat", async () => {
  const { render, codes } = await playable(saveLibrary(MUSIC, SOUNDS));
  expect(codes).toEqual([]);
  const plain = await render(["0 post music_start"], { seconds: 3 });
  expect(levelOf(plain, 2, 3)).toBeCloseTo(levelOf(plain, 0, 1), 1);
  const stung = await render(["0 post music_start", "0.2 trigger hit"], { seconds: 1 });
  expect(stung.findIndex((sample, frame) => sample !== plain[frame]) / RATE).toBeCloseTo(0.5, 3);
});

test("the override gives a silent event a sound", async () => {
  const banks = writeTitle({
    buses: [{ name: "Music" }],
    events: { Play_Theme: { samples: new Float32Array(8) } },
  });
  const { render } = await playable(folderOf(banks), saveLibrary(OVERRIDE, SOUNDS));
  expect(levelOf(await render(["0 post Play_Theme"]), 0, 2)).toBeGreaterThan(-35);
});

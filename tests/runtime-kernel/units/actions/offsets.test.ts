import { expect, test } from "vitest";
import { nameToId } from "../../../../compiler/model/names.ts";
import { gain, type ActionSpec } from "../../../support/bank-writer/index.ts";
import { rms, sine } from "../../../support/rig.ts";
import { counter, countsAt, level, levelsAt, stereo, timeline } from "../../../support/timeline.ts";

const set = (target, property, value, settings = {}): ActionSpec[] => [
  { kind: "setProperty", target, property, value, scope: "object", ...settings },
];
const global = { scope: "global" } as const;
const sfx = { bus: "sfx" };

const { start } = await timeline({
  buses: [
    { name: "sfx", effects: [gain(0)], children: [{ name: "guns" }] },
    { name: "hall", kind: "auxBus" },
  ],
  nodes: [
    {
      kind: "actorMixer",
      name: "group",
      children: [level("one", 1, 30_000, { outputBus: "guns" })],
    },
    level("wet", 1, 30_000, { userSends: ["hall"] }),
    counter("count", 20_000),
    stereo("tone", sine(1249, 20_000)),
  ],
  events: {
    one: "one",
    wet: "wet",
    count: "count",
    tone: "tone",
    down: set("one", "volume", -20),
    downMore: set("one", "volume", -20, { relative: true }),
    downGroup: set("group", "volume", -20),
    downEverywhere: set("one", "volume", -40, global),
    slowDown: set("one", "volume", -20, { fade: 0.128 }),
    slowReset: [{ kind: "resetProperty", target: "one", property: "volume", fade: 0.128 }],
    chance: set("one", "volume", { value: -20, random: { min: -6, max: 6 } }),
    reset: [{ kind: "resetProperty", target: "one", property: "volume" }],
    resetAll: [{ kind: "resetProperty", property: "volume", ...global }],
    resetOthers: [{ kind: "resetProperty", property: "volume", exceptions: ["group"] }],
    voicesOfBus: set(sfx, "volume", -20),
    busHere: set(sfx, "busVolume", -20),
    busEverywhere: set(sfx, "busVolume", -20, global),
    hallHere: set({ bus: "hall" }, "busVolume", -20),
    mute: [{ kind: "mute", target: "group" }],
    slowMute: [{ kind: "mute", target: "group", fade: 0.128 }],
    unmuteAll: [{ kind: "unmute", ...global }],
    muteBusHere: [{ kind: "mute", target: sfx, scope: "object" }],
    muteBus: [{ kind: "mute", target: sfx }],
    octave: set("count", "pitch", 1200),
    lowPass: set("tone", "lowPass", 50),
    highPass: set("tone", "highPass", 50),
  },
});

/** Plays "one" on both emitters and posts an event on the first each 1,280 frames: the level after each. */
async function levelsAfter(...names: string[]) {
  const { post, render, two } = start();
  post(0, "one");
  post(0, "one", two);
  names.forEach((name, index) => post(1280 * (index + 1), name));
  const left = await render(1280 * (names.length + 1));
  return levelsAt(left, ...names.map((_, index) => 1280 * (index + 1) + 500));
}

test.each([
  [
    "absolute values replace and relative ones add",
    ["down", "down", "downMore", "reset"],
    [1.1, 1.1, 1.01, 2],
  ],
  [
    "offsets of a sound and its parent add",
    ["down", "downGroup", "resetOthers", "resetAll"],
    [1.1, 1.01, 1.1, 2],
  ],
  [
    "a global value holds for every emitter",
    ["down", "downEverywhere", "resetAll"],
    [1.1, 0.02, 2],
  ],
  ["Voice Volume of a bus reaches the voices under it", ["voicesOfBus", "resetAll"], [1.1, 2]],
  ["an emitter's Bus Volume reaches only its voices", ["busHere"], [1.1]],
  [
    "global Bus Volume reaches all, and outlasts a reset of Voice Volume",
    ["busEverywhere", "resetAll"],
    [0.2, 0.2],
  ],
  ["Unmute restores the level that was set", ["down", "mute", "unmuteAll"], [1.1, 1, 1.1]],
  ["a bus is muted for one emitter or all", ["muteBusHere", "muteBus", "unmuteAll"], [1, 0, 2]],
])("%s", async (_, names, levels) => {
  expect(await levelsAfter(...names)).toEqual(levels);
});

test("an emitter's Bus Volume on an auxiliary bus lowers only its send", async () => {
  const { post, render, two } = start();
  post(0, "wet");
  post(0, "wet", two);
  post(1280, "hallHere");
  expect(levelsAt(await render(2000), 1000, 1900)).toEqual([4, 3.1]);
});

// Levels are worked out at the start of each block of 128 frames, and reached by its end.
test("a fade runs straight in gain, and the next starts from where it has got to", async () => {
  const { post, render } = start();
  post(0, "one");
  post(0, "slowDown");
  post(3072, "slowReset");
  expect(levelsAt(await render(10_000), 3072 + 127, 6144 + 127, 9216 + 127)).toEqual([
    0.55, 0.775, 1,
  ]);
});

test("a mute fades to silence", async () => {
  const { post, render } = start();
  post(0, "one");
  post(0, "slowMute");
  expect(levelsAt(await render(7000), 3072 + 127, 6144 + 127)).toEqual([0.5, 0]);
});

test("a randomised value is drawn within its range on each post", async () => {
  const levels = (await levelsAfter("chance", "chance", "chance")).map((both) => both - 1);
  expect(new Set(levels).size).toBe(3);
  for (const each of levels) expect(Math.abs(20 * Math.log10(each) + 20)).toBeLessThan(6.01);
});

test("offsets reach later voices, and later emitters only when global", async () => {
  const { audio, post, render } = start();
  post(0, "downGroup");
  post(0, "downEverywhere");
  post(1000, "one");
  post(2000, "one", audio.emitter());
  expect(levelsAt(await render(3000), 1000, 2000)).toEqual([0.001, 0.011]);
});

test("a disposed emitter's voice finishes its fade, and its offsets go once it has ended", async () => {
  const { audio, on, one, two, post, render } = start();
  post(0, "one");
  post(0, "slowDown");
  on(1000, () => one.dispose());
  post(2000, "reset", two);
  post(31_000, "reset", two);
  expect(levelsAt(await render(32_000), 20_000)).toEqual([0.1]);
  expect(audio.engine.contributors).toEqual([]);
});

test("offsets that are back at rest take no part in the mix", async () => {
  const { audio, post, render } = start();
  post(0, "down");
  post(1000, "slowReset");
  await render(2000);
  expect(audio.engine.contributors).toHaveLength(1);
  await render(6000);
  expect(audio.engine.contributors).toEqual([]);
});

test("a pitch offset takes effect on its frame", async () => {
  const { post, render } = start();
  post(0, "count");
  post(1000, "octave");
  expect(countsAt(await render(2000), 1000, 1500)).toEqual([1000, 2000]);
});

test.each(["lowPass", "highPass"])("%s 50 is 3 dB down at 1,249 Hz", async (name) => {
  const { post, render } = start();
  post(0, name);
  post(0, "tone");
  expect(rms((await render(19_000)).subarray(4000))).toBeCloseTo(0.5, 2);
});

test("sounds whose IDs differ only in their top bits keep their own offsets", async () => {
  const [first, second] = ["s1zz5glu", "s24hle8s"];
  expect((nameToId(first) - nameToId(second)) % 2 ** 30 === 0).toBe(true);
  const twins = await timeline({
    nodes: [level(first, 1, 4000), level(second, 0.5, 4000)],
    events: { first, second, down: set(first, "volume", -20) },
  });
  const { post, render } = twins.start();
  for (const name of ["down", "first", "second"]) post(0, name);
  expect(levelsAt(await render(2000), 1000)).toEqual([0.6]);
});

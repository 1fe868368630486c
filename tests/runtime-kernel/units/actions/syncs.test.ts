import { expect, test } from "vitest";
import { level, levelsAt, timeline } from "../../../support/timeline.ts";

const cases = (prefix: string) => ({
  a: level(`${prefix}_a`, 0.25, 500),
  b: level(`${prefix}_b`, 0.5, 500),
});
const steps = (prefix: string) =>
  [0.125, 0.25, 0.5].map((value) => level(`${prefix}${value * 8}`, value, 500));
const amount = (value: number, settings = {}) => [
  { kind: "setParameter" as const, parameter: "amount", value, ...settings },
];

const { title, start } = await timeline({
  parameters: { amount: 1 },
  switches: { size: ["a", "b"] },
  states: { mood: { values: ["a", "b"], defaultTransition: 0 } },
  modulators: { swell: { kind: "envelope", attack: 0, decay: 0, sustainLevel: 100, release: 0.1 } },
  nodes: [
    { kind: "switch", name: "bySize", group: "size", defaultValue: "a", cases: cases("size") },
    { kind: "switch", name: "byMood", group: "mood", defaultValue: "a", cases: cases("mood") },
    { kind: "randomSequence", name: "shared", order: "sequence", children: steps("shared") },
    {
      kind: "randomSequence",
      name: "own",
      order: "sequence",
      globalHistory: false,
      children: steps("own"),
    },
    level("scaled", 1, 20_000, {
      rtpcs: [
        {
          property: "volume",
          parameter: "amount",
          points: [
            [0, -Infinity],
            [1, 0],
          ],
        },
      ],
    }),
    level("moody", 1, 20_000, { states: { mood: { b: { volume: -20 } } } }),
    level("swelling", 1, 20_000, {
      rtpcs: [
        {
          property: "volume",
          modulator: "swell",
          points: [
            [0, -Infinity],
            [1, 0],
          ],
        },
      ],
    }),
  ],
  events: {
    bySize: "bySize",
    byMood: "byMood",
    shared: "shared",
    own: "own",
    scaled: "scaled",
    moody: "moody",
    swelling: "swelling",
    setSize: [
      { kind: "setSwitch", group: "size", value: "b" },
      { kind: "play", node: "bySize" },
    ],
    setMoodLater: [
      { kind: "setState", group: "mood", value: "b", delay: 0.01 },
      { kind: "play", node: "byMood" },
    ],
    setMood: [{ kind: "setState", group: "mood", value: "b" }],
    half: amount(0.5),
    less: amount(-0.25, { relative: true }),
    everywhere: amount(0.75, { scope: "global" }),
    slowly: amount(0, { fade: 0.128 }),
    reset: [{ kind: "resetParameter", parameter: "amount" }],
    disable: [{ kind: "disableStates", target: "moody" }],
    enable: [{ kind: "enableStates", target: "moody" }],
    release: [{ kind: "releaseEnvelope", target: "swelling" }],
    rewindHere: [
      { kind: "resetPlaylist", target: "own" },
      { kind: "resetPlaylist", target: "shared" },
    ],
    rewindEverywhere: [
      { kind: "resetPlaylist", target: "own", scope: "global" },
      { kind: "resetPlaylist", target: "shared", scope: "global" },
    ],
  },
});

test("Set Switch reaches the Play after it, and only its emitter", async () => {
  const { post, render, two } = start();
  post(0, "setSize");
  post(1000, "bySize", two);
  expect(levelsAt(await render(1500), 0, 1000)).toEqual([0.5, 0.25]);
});

test("the game can set again a switch that an event set on the Audio object", async () => {
  const { audio, on, post, render } = start();
  post(0, "setSize", audio);
  on(1000, () => audio.setSwitch(title.Switches.size.a));
  post(1000, "bySize", audio);
  expect(levelsAt(await render(1500), 0, 1000)).toEqual([0.5, 0.25]);
});

test("a delayed Set State is global, and does not act early", async () => {
  const { post, render, two } = start();
  post(0, "setMoodLater");
  post(1000, "byMood", two);
  expect(levelsAt(await render(1500), 0, 1000)).toEqual([0.25, 0.5]);
});

test("a parameter is set, moved and reset, for one emitter or all", async () => {
  const { post, render, two } = start();
  post(0, "scaled");
  post(0, "scaled", two);
  ["half", "less", "reset", "everywhere"].forEach((name, index) => post(1000 * (index + 1), name));
  expect(levelsAt(await render(5000), 1900, 2900, 3900, 4900)).toEqual([1.5, 1.25, 2, 1.5]);
});

test("a parameter takes its fade to move", async () => {
  const { post, render } = start();
  post(0, "scaled");
  post(0, "slowly");
  const left = await render(7000);
  expect(left[3072 + 127]).toBeCloseTo(0.5, 1);
  expect(left[6900]).toBe(0);
});

test("states are disabled and enabled on a node", async () => {
  const { post, render } = start();
  ["moody", "setMood", "disable", "enable"].forEach((name, index) => post(1000 * index, name));
  expect(levelsAt(await render(4000), 900, 1900, 2900, 3900)).toEqual([1, 0.1, 1, 0.1]);
});

test("Release Envelope starts the release", async () => {
  const { post, render } = start();
  post(0, "swelling");
  post(2560, "release");
  const left = await render(9000);
  expect(levelsAt(left, 2500, 8000)).toEqual([1, 0]);
  expect(left[2560 + 2400]).toBeCloseTo(0.5, 1);
});

test.each([
  ["own", "rewindHere", 0.125],
  ["own", "rewindEverywhere", 0.125],
  ["shared", "rewindHere", 0.5],
  ["shared", "rewindEverywhere", 0.125],
])("the third play of the %s playlist, after %s, is %f", async (playlist, rewind, third) => {
  const { post, render } = start();
  [playlist, playlist, rewind, playlist].forEach((name, index) => post(1000 * index, name));
  expect(levelsAt(await render(3500), 0, 1000, 2000, 3000)).toEqual([0.125, 0.25, 0, third]);
});

import { describe, expect, test } from "vitest";
import { f32, join, u32 } from "../support/bank-writer/index.ts";
import { SOURCES } from "../support/plugin-blocks.ts";
import { runs } from "../support/rig.ts";
import { counter, countsAt, level, levelsAt, timeline } from "../support/timeline.ts";

const list = (name: string, children, settings = {}): any => ({
  kind: "randomSequence",
  name,
  order: "sequence",
  children,
  ...settings,
});

/** The transition takes 960 frames. */
const playlist = (name: string, transition: string, children, settings = {}) =>
  list(name, children, { continuous: true, transition, transitionDuration: 0.02, ...settings });

const startingEach = (nodes) => Object.fromEntries(nodes.map(({ name }) => [name, name]));

describe("Pause", async () => {
  const pair = (name) => [level(`${name}_a`, 0.25, 4000), level(`${name}_b`, 0.5, 4000)];
  const nodes = ["crossfadeAmplitude", "crossfadePower", "triggerRate"].map((name) =>
    playlist(name, name, pair(name), { loops: 2 }),
  );
  const { start } = await timeline({
    nodes,
    events: { ...startingEach(nodes), pause: [{ kind: "pause" }], resume: [{ kind: "resume" }] },
  });

  // The first crossfade is from 3,040 to 4,000, and a pause takes hold 480 frames after it is asked.
  describe.each([1000, 2590, 3200, 3700])("at frame %i", (frame) => {
    test.each(nodes.map(({ name }) => name))("only moves the rest of %s later", async (name) => {
      const [plain, paused] = [start(), start()];
      plain.post(0, name);
      paused.post(0, name);
      paused.post(frame, "pause");
      paused.post(frame + 480 + 3001, "resume");
      const [expected, left] = [await plain.render(14_000), await paused.render(17_001)];
      expect(runs(left.subarray(frame + 480, frame + 3481))).toEqual([[0, 3001]]);
      const differences = left
        .subarray(frame + 3961)
        .map((sample, at) => Math.abs(sample - expected[frame + 960 + at]));
      // A curved fade is followed in straight slices, which the pause cuts elsewhere.
      expect(Math.max(...differences)).toBeLessThan(0.004);
      expect(paused.audio.idle).toBe(true);
    });
  });
});

describe("Seek", async () => {
  const pair = (name) => [counter(`${name}_a`, 4000), counter(`${name}_b`, 4000)];
  const transitions = ["none", "delay", "sampleAccurate", "crossfadeAmplitude", "triggerRate"];
  const nodes = [
    ...transitions.map((name) => playlist(name, name, pair(name))),
    list("step", pair("step")),
    { kind: "blend", name: "blend", children: pair("blend") },
  ];
  const { start } = await timeline({
    nodes,
    events: {
      ...startingEach(nodes),
      seek: [{ kind: "seek", position: 0.05 }],
      seekPast: [{ kind: "seek", position: 1 }],
      seekChild: [{ kind: "seek", target: "crossfadeAmplitude_a", position: 0.05 }],
      startLate: [
        { kind: "seek", target: "none", position: 0.05 },
        { kind: "play", node: "none" },
      ],
    },
  });
  const sought = (name: string, frame: number, seek = "seek") => {
    const { post, render } = start();
    post(0, name);
    post(frame, seek);
    return render(9000);
  };

  test.each([
    ["step", [2880, 3999, 0]],
    ["blend", [5760, 7998, 0]],
    ["none", [2880, 3999, 1000]],
    ["sampleAccurate", [2880, 3999, 1000]],
    ["delay", [2880, 3999, 40]],
  ])("moves the present sound of %s, and the next starts whole", async (name, counts) => {
    // By frame 980 the crossfade is over.
    expect(countsAt(await sought(name, 500), 980, 2099, 3100)).toEqual(counts);
  });

  test.each([
    ["crossfadeAmplitude", 500, "seek"],
    ["crossfadeAmplitude", 500, "seekChild"],
    ["triggerRate", 500, "seek"],
    ["sampleAccurate", 4500, "seek"],
  ])("does nothing to %s at frame %i by %s", async (name, frame, seek) => {
    const plain = start();
    plain.post(0, name);
    const [left, expected] = [await sought(name, frame, seek), await plain.render(9000)];
    expect(left.findIndex((sample, at) => Math.abs(sample - expected[at]) > 1e-6)).toBe(-1);
  });

  test("past the end releases the sound, and the playlist goes on", async () => {
    expect(countsAt(await sought("none", 500, "seekPast"), 499, 1080)).toEqual([499, 100]);
  });

  test("with Play sets where the first sound starts, and no other", async () => {
    const { post, render } = start();
    post(0, "startLate");
    expect(countsAt(await render(2000), 0, 1700)).toEqual([2400, 100]);
  });
});

describe("Reset Playlist", async () => {
  const three = (name) => [0.1, 0.2, 0.3].map((value, at) => level(`${name}${at}`, value, 100));
  const nodes = [
    list("own", three("own"), { globalHistory: false }),
    list("shared", three("shared")),
    playlist("running", "none", three("running"), { resetsOnPlay: false }),
  ];
  const resets = (scope) =>
    nodes.map(({ name }) => ({ kind: "resetPlaylist", target: name, scope }));
  const { start } = await timeline({
    nodes,
    events: {
      ...startingEach(nodes),
      object: resets("object"),
      global: resets("global"),
      leave: [{ kind: "break" }],
    },
  });

  test.each([
    ["own", "object", [0.1, 0.2]],
    ["own", "global", [0.1, 0.1]],
    ["shared", "object", [0.3, 0.1]],
    ["shared", "global", [0.1, 0.2]],
  ])("of %s history, with %s scope", async (name, scope, levels) => {
    const { one, two, post, render } = start();
    for (const [step, emitter] of [one, two, one, two].entries()) post(step * 200, name, emitter);
    post(350, scope);
    expect(levelsAt(await render(700), 450, 650)).toEqual(levels);
  });

  test("leaves a continuous container its place", async () => {
    const { post, render } = start();
    post(0, "running");
    post(50, "leave");
    post(150, "global");
    post(200, "running");
    expect(levelsAt(await render(400), 50, 150, 250, 350)).toEqual([0.1, 0, 0.2, 0.3]);
  });
});

describe("a crossfade out of a source plug-in", async () => {
  const sine = { pluginType: SOURCES.sine.pluginType, block: join([f32(1000, 0, 0.1), u32(4)]) };
  const sources = {
    silence: [{ plugin: SOURCES.silence }, 9600],
    toneGenerator: [{ plugin: SOURCES.toneGenerator }, 9600],
    sine: [{ plugin: sine, loops: 3, pitch: 1200 }, 7200],
  } as const;
  const nodes = Object.entries(sources).map(([name, [source]]) =>
    playlist(name, "crossfadeAmplitude", [{ ...source, volume: -96 }, level(`${name}_b`, 1, 4000)]),
  );
  const { start } = await timeline({ nodes, events: startingEach(nodes) });

  test.each(Object.keys(sources))("ends with %s", async (name) => {
    const end = sources[name][1];
    const { post, render } = start();
    post(0, name);
    const left = await render(end + 100);
    expect(levelsAt(left, end - 960, end - 720, end - 240, end)).toEqual([0, 0.25, 0.75, 1]);
  });
});

import { describe, expect, test } from "vitest";
import { runs } from "../../../support/rig.ts";
import { continuous, level, list, render, renderNode, text } from "./support.ts";

const loop = (value: number, settings = {}) => level(value, 1000, { loops: 0, ...settings });

describe("a continuous switch", () => {
  const set =
    (value: string) =>
    (audio, { Switches }) =>
      audio.setSwitch(Switches.floor[value]);
  const following = (cases, settings = {}) => ({
    kind: "switch",
    name: "floors",
    group: "floor",
    defaultValue: "wood",
    continuous: true,
    cases,
    ...settings,
  });

  test("changes on the exact frame, with each child's own fades", async () => {
    const wood = loop(0.8, { onSwitch: { fadeOut: 0.02, fadeIn: 1 } });
    const metal = loop(0.4, { onSwitch: { fadeIn: 0.04 } });
    const { left } = await renderNode(following({ wood, metal }), 3000, {
      0: "play",
      500: set("metal"),
    });
    expect(runs(left.subarray(0, 501))).toEqual([[0.8, 501]]);
    expect(left[980]).toBeCloseTo(0.4 + 0.1, 5);
    expect(left[1460]).toBeCloseTo(0.2, 5);
    expect(runs(left.subarray(2420))).toEqual([[0.4, 580]]);
  });

  test("lives through silence until it is stopped", async () => {
    const node = following({ wood: level(0.1, 100), air: [] });
    const script = { 0: "play", 200: set("air"), 400: set("wood") };
    const waiting = await renderNode(node, 1000, script);
    expect(text(waiting)).toBe("0.1x100 0x300 0.1x100 0x500");
    expect(waiting.audio.idle).toBe(false);
    const stop = [{ kind: "stop", target: { bus: "Master Audio Bus" } }];
    expect((await renderNode(node, 1000, { ...script, 600: "stop" }, { stop })).audio.idle).toBe(
      true,
    );
  });

  test.each([
    [true, "0.2x200 0x1000"],
    [false, "0.1x200 0.2x1000"],
  ])(
    "a shared child that continues (%s) is not restarted",
    async (continuesAcrossChanges, expected) => {
      const shared = continuous([level(0.1, 1000), level(0.2, 1000)], {
        name: "shared",
        onSwitch: { continuesAcrossChanges },
      });
      const node = following({ wood: shared, metal: "shared" });
      const { left } = await renderNode(node, 3000, { 0: "play", 1000: set("metal") });
      expect(text({ heard: runs(left.subarray(1800)) })).toBe(expected);
    },
  );

  test("a child that plays to its end finishes its loop", async () => {
    const node = following({
      wood: loop(0.1, { onSwitch: { playsToEnd: true } }),
      metal: loop(0.2),
    });
    expect(text(await renderNode(node, 2500, { 0: "play", 1500: set("metal") }))).toBe(
      "0.1x1500 0.3x500 0.2x500",
    );
  });

  test("follows a group that a parameter drives, inside another switch", async () => {
    const steps = [
      { x: 0, value: "wood" },
      { x: 50, value: "metal" },
    ];
    const inner = following({ wood: level(0.1, 100), metal: level(0.2, 100) });
    const play = following({ day: inner }, { name: "outer", group: "time", defaultValue: "day" });
    const switches = { floor: { drivenBy: { parameter: "depth", steps } } };
    const script = {
      0: "play",
      256: (audio, { Parameters }) => audio.setParameter(Parameters.depth, 60),
    };
    expect(text(await render({ switches, events: { play } }, 400, script))).toBe(
      "0.1x100 0x156 0.2x100 0x44",
    );
  });

  test("a change during a pause takes effect on resuming", async () => {
    const node = following({ wood: level(0.1, 100), metal: level(0.2, 2000) });
    const events = {
      pause: [{ kind: "pause", target: "floors" }],
      resume: [{ kind: "resume", target: "floors" }],
    };
    const script = { 0: "play", 200: "pause", 300: set("metal"), 1000: "resume" };
    expect(text(await renderNode(node, 2000, script, events))).toBe("0.1x100 0x924 0.2x976");
  });
});

describe("a blend", () => {
  const set =
    (value: number) =>
    (audio, { Parameters }) =>
      audio.setParameter(Parameters.speed, value);
  const crossfade = {
    crossfade: "speed",
    children: {
      low: [
        [0, 1],
        [40, 1],
        [60, 0],
      ],
      high: [
        [40, 0],
        [60, 1],
        [100, 1],
      ],
    },
  };

  test("starts every child and ends with the last", async () => {
    const result = await renderNode(
      { kind: "blend", children: [level(0.1, 100), level(0.2, 200)] },
      500,
    );
    expect(text(result)).toBe("0.3x100 0.2x100 0x300");
    expect(result.audio.idle).toBe(true);
  });

  test("crossfades live, and multiplies the gains of a child's tracks", async () => {
    const children = [list([loop(0.8)], { name: "low" }), loop(0.4, { name: "high" })];
    const half = { crossfade: "other", children: { low: [[0, 0.5]] } };
    const node = { kind: "blend", children, tracks: [crossfade, half] };
    const { left } = await renderNode(node, 3000, { 0: "play", 1000: set(45), 2000: set(100) });
    expect(left[900]).toBeCloseTo(0.4, 5);
    expect(left[1900]).toBeCloseTo(0.8 * 0.75 * 0.5 + 0.4 * 0.25, 5);
    expect(left[2900]).toBeCloseTo(0.4, 5);
  });

  test("a track's RTPC reaches only its own children", async () => {
    const rtpcs = [{ property: "pitch", parameter: "speed", points: [[0, 1200]] }];
    const children = [level(0.1, 200, { name: "fast" }), level(0.2, 200)];
    const node = { kind: "blend", children, tracks: [{ rtpcs, children: { fast: [] } }] };
    const { left } = await renderNode(node, 300);
    // A resampled edge rings for six frames.
    expect(runs(left.subarray(6, 94))).toEqual([[0.3, 88]]);
    expect(runs(left.subarray(100))).toEqual([
      [0.2, 100],
      [0, 100],
    ]);
  });

  test("when continuous, starts and stops children at their regions' edges", async () => {
    const high = continuous([level(0.2, 100), level(0.3, 100)], { name: "high" });
    const children = [loop(0.8, { name: "low" }), high];
    const node = { kind: "blend", continuous: true, children, tracks: [crossfade] };
    const script = { 0: (audio, title) => (set(100)(audio, title), audio.post(title.Events.play)) };
    const moved = await renderNode(node, 2000, { ...script, 300: set(90), 500: set(0) });
    expect(text(moved)).toBe("0.2x100 0.3x100 0x300 0.8x1500");
    expect(moved.audio.engine.voices).toHaveLength(1);

    const back = await renderNode(node, 2000, { ...script, 500: set(0), 1000: set(100) });
    expect(runs(back.left.subarray(1150))).toEqual([
      [0.3, 50],
      [0, 800],
    ]);
    expect(back.audio.engine.voices).toHaveLength(0);
    expect(back.audio.idle).toBe(false);
  });
});

import { at } from "bankroll";
import { describe, expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { RATE, runs } from "../../../support/rig.ts";
import { continuous, level, list, render, renderNode, text } from "./support.ts";

const two = () => [level(0.1, 100), level(0.2, 150)];
const three = () => [0.1, 0.2, 0.3].map((value) => level(value, 100));
const TRANSITIONS = ["none", "delay", "sampleAccurate", "crossfadePower", "triggerRate"];

describe("order", () => {
  test("it plays each pass with no gap, and then ends", async () => {
    const result = await renderNode(continuous(two(), { loops: 2 }), 1000);
    expect(text(result)).toBe("0.1x100 0.2x150 0.1x100 0.2x150 0x500");
    expect(result.audio.idle).toBe(true);
  });

  test("a list that reverses turns round after each pass", async () => {
    const node = continuous(three(), { loops: 2, reversesAtEnd: true });
    expect(text(await renderNode(node, 600))).toBe("0.1x100 0.2x100 0.3x100 0.2x100 0.1x100 0x100");
  });

  test("a shuffle plays each child once a pass", async () => {
    const { left } = await renderNode(continuous(three(), { order: "shuffle", loops: 4 }), 1300);
    for (let start = 0; start < 1200; start += 300) {
      const levels = runs(left.subarray(start, start + 300)).map(([value]) => value);
      expect(levels.sort()).toEqual([0.1, 0.2, 0.3]);
    }
    expect(left[1200]).toBe(0);
  });

  test.each([
    [true, "0.1x100 0.2x100 0x200 0.1x100 0.2x100"],
    [false, "0.1x100 0.2x100 0x200 0.3x100 0x100"],
  ])("after a Break, with reset %s, it plays %s", async (resetsOnPlay, expected) => {
    const node = continuous(three(), { name: "list", resetsOnPlay });
    const halt = [{ kind: "break", target: "list" }];
    const script = { 0: "play", 150: "halt", 400: "play" };
    expect(text(await renderNode(node, 600, script, { halt }))).toBe(expected);
  });

  test("containers nest", async () => {
    const blend = { kind: "blend", children: [level(0.3, 50), level(0.4, 80)] };
    const inner = continuous([list(two())], {
      loops: 2,
      transition: "delay",
      transitionDuration: 0.001,
    });
    expect(text(await renderNode(continuous([inner, blend]), 400))).toBe(
      "0.1x100 0x48 0.2x150 0.7x50 0.4x30 0x22",
    );
  });

  test("an endless child traps its parent, and takes the continuous pool", async () => {
    const result = await renderNode(
      continuous([continuous(two(), { loops: 0 }), level(0.9, 9)]),
      600,
    );
    expect(text(result)).toBe("0.1x100 0.2x150 0.1x100 0.2x150 0.1x100");
    const { pools } = result.audio.engine;
    expect([pools.oneShots.length, pools.continuous.length]).toEqual([0, 1]);
  });
});

describe("transitions", () => {
  test("a delay falls between children, and not after the last", async () => {
    const result = await renderNode(
      continuous(two(), { transition: "delay", transitionDuration: 0.01 }),
      900,
    );
    expect(text(result)).toBe("0.1x100 0x480 0.2x150 0x170");
    expect(result.audio.idle).toBe(true);
  });

  test("a duration follows its RTPC", async () => {
    const rtpcs = [
      {
        property: "transitionDuration",
        parameter: "gap",
        points: [
          [0, 0],
          [1, 0.01],
        ],
      },
    ];
    const play = continuous(two(), { transition: "delay", transitionDuration: 0, rtpcs });
    const result = await render({ parameters: { gap: 0.5 }, events: { play } }, 500);
    expect(text(result)).toBe("0.1x100 0x240 0.2x150 0x10");
  });

  test("a trigger rate overlaps children, and an initial delay lengthens its gap", async () => {
    const children = [level(0.1, 600), level(0.2, 100, { initialDelay: 0.005 }), level(0.4, 100)];
    const node = continuous(children, { transition: "triggerRate", transitionDuration: 0.01 });
    expect(text(await renderNode(node, 1400))).toBe("0.1x600 0x120 0.2x100 0x380 0.4x100 0x100");
    const overlapped = continuous([level(0.1, 600), level(0.2, 200)], {
      transition: "triggerRate",
      transitionDuration: 0.01,
    });
    expect(text(await renderNode(overlapped, 700))).toBe("0.1x480 0.3x120 0.2x80 0x20");
  });

  const linear = (t: number) => 0.8 * (1 - t) + 0.4 * t;
  const power = (t: number) =>
    0.8 * Math.cos((t * Math.PI) / 2) + 0.4 * Math.sin((t * Math.PI) / 2);
  test.each([
    { transition: "crossfadeAmplitude", seconds: 0.1, fade: 4800, shape: linear },
    { transition: "crossfadePower", seconds: 0.1, fade: 4800, shape: power },
    { transition: "crossfadeAmplitude", seconds: 5, fade: 6000, shape: linear },
  ])(
    "$transition of $seconds s takes $fade frames",
    async ({ transition, seconds, fade, shape }) => {
      const children = [list([level(0.8, 12_000)]), level(0.4, 12_000)];
      const { left } = await renderNode(
        continuous(children, { transition, transitionDuration: seconds }),
        24_000,
      );
      expect(left[12_000 - fade]).toBeCloseTo(0.8, 6);
      for (const t of [0.1, 0.5, 0.9])
        expect(left[12_000 - fade + t * fade]).toBeCloseTo(shape(t), 3);
      expect(runs(left.subarray(12_000))).toEqual([
        [0.4, 12_000 - fade],
        [0, fade],
      ]);
    },
  );

  test("a crossfade allows for pitch", async () => {
    const children = [level(0.8, 24_000, { pitch: 1200 }), level(0.4, 12_000)];
    const node = continuous(children, {
      transition: "crossfadeAmplitude",
      transitionDuration: 0.1,
    });
    expect((await renderNode(node, 12_000)).left[9600]).toBeCloseTo(0.6, 4);
  });

  test.each(["none", "sampleAccurate", "crossfadePower"])(
    "%s asks for the next child's media while the first plays, and only for that",
    async (transition) => {
      const next = list([level(0.2, 4800), level(0.3, 4800)]);
      const title = await compiled({
        events: { play: continuous([level(0.1, 4800), next], { transition }) },
      });
      const audio = title.start();
      audio.post(title.Events.play);
      await audio.step(0.01);
      const loaded = [...audio.engine.media.decoded.values()].map(([[sample]]) =>
        sample.toFixed(1),
      );
      expect(loaded.sort()).toEqual(["0.1", "0.2"]);
    },
  );
});

describe.each(TRANSITIONS)("with transition %s", (transition) => {
  const spec = (actions) => ({
    buses: [{ name: "effects" }],
    nodes: [
      {
        kind: "actorMixer",
        name: "above",
        outputBus: "effects",
        children: [
          continuous([level(0.1, 1000), level(0.2, 1000)], {
            name: "list",
            loops: 0,
            transition,
            transitionDuration: 0.025,
          }),
        ],
      },
    ],
    events: { play: "list", ...actions },
  });

  test.each(["list", "above", "effects"])("a Stop of %s ends it", async (target) => {
    const stop = [{ kind: "stop", target }];
    const { left, audio } = await render(spec({ stop }), 6000, { 0: "play", 1100: "stop" });
    expect(runs(left.subarray(1580))).toEqual([[0, 4420]]);
    expect(audio.idle).toBe(true);
  });

  test.each(["list", "effects"])("a Pause of %s holds it", async (target) => {
    const actions = { pause: [{ kind: "pause", target }], resume: [{ kind: "resume", target }] };
    const script = { 0: "play", 256: "pause", 7136: "resume" };
    const { left } = await render(spec(actions), 12_000, script);
    const plain = await render(spec({}), 5600);
    // It stands still from the end of its 480-frame fade: for 6,400 frames.
    expect(runs(left.subarray(736, 7136))).toEqual([[0, 6400]]);
    for (let frame = 1300; frame < 5600; frame += 100) {
      expect(left[frame + 6400]).toBeCloseTo(plain.left[frame], 2);
    }
  });
});

test("a gapless list goes on through a Stop's fade, and ends with it", async () => {
  const node = continuous([level(0.5, 300)], {
    name: "list",
    loops: 0,
    transition: "sampleAccurate",
  });
  const stop = [{ kind: "stop", target: "list", fade: 0.1 }];
  const { left, audio } = await renderNode(node, 6000, { 0: "play", 100: "stop" }, { stop });
  expect(left[2500]).toBeCloseTo(0.25, 4);
  expect(runs(left.subarray(4900))).toEqual([[0, 1100]]);
  expect(audio.idle).toBe(true);
});

test("Play and a fading Stop on one frame are silent", async () => {
  const node = continuous(two(), { name: "list", loops: 0 });
  const play = [
    { kind: "play", node },
    { kind: "stop", target: "list", fade: 1 },
  ];
  expect(text(await render({ events: { play } }, 500))).toBe("0x500");
});

describe("an endless container whose pass takes no time", () => {
  const endless = (children, settings = {}) => continuous(children, { loops: 0, ...settings });
  const missing = () => level(0.1, 10, { storage: "missing" });
  const nest = (depth: number) =>
    depth ? continuous([nest(depth - 1)], { loops: 30 }) : missing();

  async function expectStall(play, settings = {}) {
    const title = await compiled({
      settings,
      events: { play, bed: level(0.5, 100, { loops: 0 }) },
    });
    const audio = title.start();
    await audio.load(title.Events.bed);
    audio.post(title.Events.bed);
    let ended = false;
    at(audio, 10 / RATE, () => audio.post(title.Events.play).ended.then(() => (ended = true)));
    const [left] = await audio.step(0.2);
    expect(ended).toBe(true);
    expect(runs(left.subarray(4800))).toEqual([[0.5, 4800]]);
    const codes = audio.diagnostics.map(({ code }) => code);
    expect(codes).toContain("WARN_CONTAINER_STALLED");
    expect(codes).not.toContain("ERR_RUNTIME_FAULT");
  }

  test("stops when it is empty", () => expectStall(endless([])));
  test("stops at a trigger rate of 0", () =>
    expectStall(endless([level(0.001, 10)], { transition: "triggerRate", transitionDuration: 0 })));
  test("stops when nesting multiplies its steps", () => expectStall(endless([nest(8)])));
  test("stops when its voices are refused", () => expectStall(endless(two()), { maxVoices: 1 }));
  test.each(TRANSITIONS)("stops when its media is missing, with %s", (transition) =>
    expectStall(endless([missing()], { transition, transitionDuration: 0 })),
  );

  test("goes on if only some children are missing", async () => {
    const title = await compiled({ events: { play: endless([missing(), level(0.2, 100)]) } });
    const audio = title.start();
    await audio.load(title.Events.play);
    audio.post(title.Events.play);
    expect(runs((await audio.step(0.5))[0])).toEqual([[0.2, 24_000]]);
    expect(audio.diagnostics).toEqual([]);
  });
});

import { describe, expect, test } from "vitest";
import {
  clicks,
  heard,
  levels,
  looping,
  marksAt,
  moods,
  play,
  playlist,
  render,
  run,
  segment,
  source,
  tick,
  titleOf,
  tone,
  withLateMedia,
  type Script,
} from "./clicks.ts";

const toB = (seconds: number): Script => [
  [0, "mood=A"],
  [seconds, "mood=B"],
];
const loop = (name: string, mark: number, seconds = 4, settings = {}) =>
  looping(name, [tone(`${name}1`, mark, seconds, settings)]);
const cues = [
  { time: 1.25, name: "up" },
  { time: 2.75, name: "down" },
];

describe("exit source at", () => {
  test.each([
    [{ exitAt: "immediate" }, 0.6, 0.6],
    [{ exitAt: "nextBeat" }, 0.6, 1],
    [{ exitAt: "nextBar" }, 0.6, 1.5],
    [{ exitAt: "nextGrid" }, 0.6, 1.125],
    [{ exitAt: "nextCue" }, 0.6, 1.25],
    [{ exitAt: "nextCue" }, 3, 4],
    [{ exitAt: "nextCustomCue", exitCueFilter: "down" }, 0.6, 2.75],
    [{ exitAt: "exitCue" }, 0.6, 4],
    // Step 7: with no such point left in the active segment, the next is searched.
    [{ exitAt: "nextCustomCue" }, 3, 5.25],
    [{ exitAt: "nextBar" }, 3.1, 4],
    // With none in 64 segments, the exit cue is used.
    [{ exitAt: "nextCustomCue", exitCueFilter: "absent" }, 0.6, 4],
  ])("%o, asked at %d s, syncs at %d s", async (rule, asked, sync) => {
    const meter = { beatsPerBar: 3, gridPeriod: 1, gridOffset: 0.125 };
    const music = moods([loop("A", 1, 4, { cues }), loop("B", 2)], [rule], { meter });
    expect(levels(await play(music, 6, toB(asked)))).toBe(`0:1 ${sync}:2`);
  });

  test("beats count from the entry cue, in the nearest meter", async () => {
    const a = loop("A", 1, 4, { entry: 0.25, meter: { tempo: 75, beatValue: 8 } });
    expect(
      levels(await play(moods([a, loop("B", 2)], [{ exitAt: "nextBeat" }]), 2, toB(0.7))),
    ).toBe("0:1 1.05:2");
  });
});

describe("step 6: the sync point leaves time", () => {
  test("at 120 BPM, a 5 s fade-out with next beat syncs on the first beat after 5 s", async () => {
    const music = moods(
      [loop("A", 10, 2), loop("B", 20)],
      [{ exitAt: "nextBeat", fadeOut: { time: 5 } }],
    );
    const samples = await play(music, 6, toB(0.1));
    expect(marksAt(samples, 0.5, 3, 5.499875, 5.5)).toEqual([10, 5, 0, 20]);
  });

  test("a fade longer than 64 segments is joined part-way", async () => {
    const music = moods([loop("A", 10, 0.025), loop("B", 20)], [{ fadeOut: { time: 5 } }]);
    expect(marksAt(await play(music, 2, toB(0.11)), 0.1, 1.2, 1.7)).toEqual([10, 1, 20]);
  });

  test("for the pre-entry, unless the rule skips it", async () => {
    const music = (rule) =>
      moods([loop("A", 1), loop("B", 2, 4, { entry: 0.75 })], [{ exitAt: "nextBeat", ...rule }]);
    expect(levels(await play(music({}), 2, toB(0.3)))).toBe("0:1 0.75:3 1.5:2");
    expect(levels(await play(music({ playsPreEntry: false }), 2, toB(0.3)))).toBe("0:1 0.5:2");
  });

  test("for a fade-in that starts before it", async () => {
    const rule = {
      sources: ["A"],
      exitAt: "nextBeat",
      syncTo: "sameTime",
      fadeIn: { time: 2, offset: -1 },
    };
    const samples = await play(moods([loop("A", 1), loop("B", 16)], [rule]), 3, toB(0.1));
    expect(marksAt(samples, 0.5, 1, 1.499875, 1.5, 2.5)).toEqual([1, 5, 9, 8, 16]);
  });

  test("for the longest look-ahead of the destination's streamed tracks", async () => {
    const streamed = (lookAhead) => ({
      kind: "musicTrack",
      lookAhead,
      clips: [{ ...source(2, () => 1), storage: "streamed" }],
    });
    const b = { kind: "musicSegment", name: "B", children: [streamed(0.1), streamed(0.3)] };
    expect(
      levels(await play(moods([loop("A", 1), b], [{ exitAt: "nextBeat" }]), 2, toB(0.3))),
    ).toBe("0:1 1:2");
  });

  test("for fetching: a destination that is not ready takes the next sync point", async () => {
    const title = await titleOf(moods([loop("A", 1), loop("B", 2)], [{ exitAt: "nextBeat" }]));
    const { audio, hold, release, step } = withLateMedia(title);
    run(title, audio, toB(0.9));
    await step(0.8);
    hold();
    await step(0.8);
    release();
    expect(levels(await step(1))).toBe("0.016:1 2.016:2");
  });
});

describe("the source's end", () => {
  const leave = (rule, asked = 0.1) =>
    play(
      moods([loop("A", 8, 3, { exit: 2 }), tone("B", 1, 4)], [{ sources: ["A"], ...rule }]),
      4,
      toB(asked),
    );

  test("the post-exit plays only when leaving at the exit cue, or fading past it", async () => {
    expect(levels(await leave({}))).toBe("0:8 2:9 3:1");
    expect(levels(await leave({ playsPostExit: false }))).toBe("0:8 2:1");
    expect(levels(await leave({ exitAt: "nextBeat" }))).toBe("0:8 0.5:1");
    const fade = { exitAt: "nextBeat", fadeOut: { time: 1, offset: 1 } };
    expect(marksAt(await leave(fade, 1.1), 1.5, 2, 2.25, 2.5)).toEqual([9, 5, 3, 1]);
    expect(marksAt(await leave({ ...fade, playsPostExit: false }, 1.1), 1.75, 2)).toEqual([7, 1]);
  });

  test("an offset with no time is a hard cut there", async () => {
    expect(levels(await leave({ fadeOut: { offset: -0.25 } }))).toBe("0:8 1.75:0 2:1");
    expect(levels(await leave({ fadeOut: { offset: 0.25 } }))).toBe("0:8 2:9 2.25:1");
  });

  test("a transition segment has its own overlaps, and joins both sync points", async () => {
    const rule = { sources: ["A"], exitAt: "nextBeat", bridge: { segment: "link" } };
    const nodes = [tone("link", 4, 2, { entry: 0.25, exit: 1.75 })];
    const music = moods([loop("A", 1), loop("B", 2)], [rule]);
    expect(levels(await play(music, 4, toB(0.3), { nodes }))).toBe("0:1 0.75:5 1:4 2.5:6 2.75:2");
    // What follows it can still change while it plays.
    expect(levels(await play(music, 4, [...toB(0.3), [1.2, "mood=A"]], { nodes }))).toBe(
      "0:1 0.75:5 1:4 2.5:5 2.75:1",
    );
  });
});

describe("sync to", () => {
  /** Its level says which quarter of a second it is in. */
  const ruler = (settings = {}) =>
    segment(
      "B",
      source(4, (frame) => 10 + Math.floor(frame / 2000)),
      { cues, ...settings },
    );
  const entered = async (rule, asked: number, seeds = 1, settings = {}) => {
    const title = await titleOf(
      moods(
        [loop("A", 1, 4, { cues }), ruler(settings)],
        [{ sources: ["A"], exitAt: "nextCue", ...rule }],
      ),
    );
    const found = new Set();
    for (let seed = 0; seed < seeds; seed++)
      found.add(
        levels(await render(title, 3.2, toB(asked), { seed }))
          .split(" ")
          .slice(1, 3)
          .join(" "),
      );
    return [...found].sort();
  };

  test("the same time, which wraps in a shorter segment", async () => {
    expect(await entered({ syncTo: "sameTime" }, 1)).toEqual(["1.25:15 1.5:16"]);
    expect(await entered({ syncTo: "sameTime" }, 1, 1, { exit: 1, cues: [] })).toEqual([
      "1.25:11 1.5:12",
    ]);
  });

  test("a random cue, with or without the entry cue, by name or by the source cue's name", async () => {
    const [entry, up, down] = ["1.25:10 1.5:11", "1.25:15 1.5:16", "1.25:21 1.5:22"];
    expect(await entered({ syncTo: "randomCue" }, 1, 12)).toEqual([entry, up, down]);
    expect(await entered({ syncTo: "randomCustomCue" }, 1, 8)).toEqual([up, down]);
    expect(await entered({ syncTo: "randomCustomCue" }, 1, 1, { cues: [] })).toEqual([entry]);
    for (const [filter, cue] of [
      [{ entryCueFilter: "down" }, down],
      [{ matchesSourceCueName: true }, up],
    ] as const) {
      expect(await entered({ syncTo: "randomCue", ...filter }, 1, 8)).toEqual([entry, cue]);
      expect(await entered({ syncTo: "randomCustomCue", ...filter }, 1, 4)).toEqual([cue]);
    }
  });

  test("the last exit position", async () => {
    const music = moods(
      [segment("A", clicks(4, { 0: 1, 1: 3 })), tick("B", 2)],
      [{ exitAt: "immediate", syncTo: "lastExitPosition" }],
    );
    expect(heard(await play(music, 3, [...toB(0.75), [2, "mood=A"]]))).toBe("0:1 0.75:2 2.25:3");
  });
});

describe("step 5: jump to", () => {
  test.each([
    [{}, "3:1 4:2 5:3"],
    [{ jumpItem: "third" }, "3:3 4:1 5:2"],
    [{ jumpTo: "lastPlayed" }, "3:2 4:3 5:1"],
    [{ jumpTo: "afterLastPlayed" }, "3:3 4:1 5:2"],
  ])("%o", async (rule, expected) => {
    const items = ["one", { items: ["two", { name: "third", segment: "three" }] }];
    const list = playlist("A", [tick("one", 1, 1), tick("two", 2, 1), tick("three", 3, 1)], {
      loops: 0,
      items,
    });
    const music = moods([list, tick("B", 9, 1)], [{ sources: ["B"], ...rule }]);
    expect(heard(await play(music, 6, [...toB(1.5), [2.5, "mood=A"]]))).toBe(
      `0:1 1:2 2:9 ${expected}`,
    );
  });
});

describe("steps 3 and 4: the rule", () => {
  const sync = async (rules, asked = 0.1) => {
    const a = playlist("A", [tone("a1", 1, 4), tone("a2", 1, 4)]);
    const b = playlist("B", [tone("b1", 3), tone("b2", 2)], { items: ["b2", "b1"] });
    return levels(await play(moods([a, b], rules), 5.5, toB(asked))).split(" ")[1];
  };

  test("the last that matches the active and the first stamped segment wins, by any ancestor", async () => {
    const beat = { sources: ["a1"], destinations: ["b2"], exitAt: "nextBeat" };
    const bar = { sources: ["A"], destinations: ["B"], exitAt: "nextBar" };
    expect(await sync([beat, bar])).toBe("2:2");
    expect(await sync([bar, beat])).toBe("0.5:2");
    expect(await sync([bar, { ...beat, destinations: ["b1"] }])).toBe("2:2");
  });

  test("step 7: it is chosen again for the next segment", async () => {
    expect(
      await sync([
        { sources: ["a1"], exitAt: "nextCustomCue" },
        { sources: ["a2"], exitAt: "nextBar", fadeIn: { offset: 0.25 } },
      ]),
    ).toBe("4:0");
  });

  test("play is a transition from nothing, and nothing can be a destination", async () => {
    const rules = [
      { sources: ["nothing"], fadeIn: { time: 1 } },
      { destinations: ["nothing"], exitAt: "nextBeat", fadeOut: { time: 1, offset: 1 } },
    ];
    const samples = await play(moods([loop("A", 8)], rules), 5, [
      [0, "mood=A"],
      [1.1, "mood=off"],
      [3.25, "mood=A"],
    ]);
    expect(marksAt(samples, 0.25, 1.5, 2, 2.5, 3.25, 3.5)).toEqual([2, 8, 4, 0, 0, 2]);
  });
});

describe("steps 1 and 2: changes of mind", () => {
  const three = (rule, settings = {}) =>
    moods([loop("A", 1), loop("B", 2), loop("C", 4)], [rule], settings);

  test("a pending transition is reverted", async () => {
    expect(levels(await play(three({}), 5, [...toB(1), [2, "mood=C"]]))).toBe("0:1 4:4");
    expect(levels(await play(three({}), 5, [...toB(1), [2, "mood=A"]]))).toBe("0:1");
  });

  test("one that can already be heard is not, and its destination is the next source", async () => {
    const music = three({ exitAt: "nextBar", fadeOut: { offset: -0.5 } });
    expect(levels(await play(music, 5, [...toB(1), [1.75, "mood=C"]]))).toBe(
      "0:1 1.5:0 2:2 3.5:0 4:4",
    );
  });

  test("a change that leads to the same child continues it, or restarts it", async () => {
    const same = (continuesAcrossChanges) =>
      moods([tick("A", 1)], [{ exitAt: "nextBeat" }], {
        paths: { A: "A", B: "A" },
        continuesAcrossChanges,
      });
    expect(heard(await play(same(true), 2, toB(0.7)))).toBe("0:1");
    expect(heard(await play(same(false), 2, toB(0.7)))).toBe("0:1 1:1");
  });

  test("a state set just after Play, in the same event, chooses the first child", async () => {
    const actions = [
      { kind: "play", node: three({}) },
      { kind: "setState", group: "mood", value: "B" },
    ];
    expect(levels(await play(actions, 1, [[0, "mood=A"]]))).toBe("0:2");
  });
});

describe("trees", () => {
  test("match several groups, with wildcards", async () => {
    const music = moods([loop("A", 1), loop("B", 2), loop("C", 4)], [{ exitAt: "immediate" }], {
      groups: ["mood", "place"],
      paths: { "*/*": "A", "calm/*": "B", "calm/cave": "C" },
    });
    expect(
      levels(
        await play(music, 3, [
          [1, "mood=calm"],
          [2, "place=cave"],
        ]),
      ),
    ).toBe("0:1 1:2 2:4");
  });

  test("take a state that was never set to be None", async () => {
    expect(levels(await play(moods([loop("A", 1), loop("None", 2)]), 1))).toBe("0:2");
  });

  test("nest, each container with its own rules, on one effective chain", async () => {
    const inner = moods([loop("x", 1), loop("y", 2)], [{ exitAt: "nextBeat" }], {
      name: "A",
      groups: ["place"],
    });
    const music = moods([inner, loop("B", 4)]);
    // The inner change moves the exit cue that the outer one was waiting for.
    const script: Script = [
      [0, "place=x"],
      ...toB(0.1),
      [0.2, "place=y"],
      [5, "mood=A"],
      [5.5, "place=x"],
    ];
    expect(levels(await play(music, 9, script))).toBe("0:1 0.5:2 4.5:4 8.5:1");
  });
});

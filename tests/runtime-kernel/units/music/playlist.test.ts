import { expect, test } from "vitest";
import {
  clicks,
  heard,
  levels,
  looping,
  marksAt,
  play,
  playlist,
  RATE,
  render,
  run,
  segment,
  tick,
  titleOf,
  tone,
  track,
} from "./clicks.ts";

const notes = () => ["a", "b", "c"].map((name, index) => tick(name, index + 1, 0.125));

/** The marks of the segments played, which must lie exactly end to end. */
async function order(root, count: number, seed = 0) {
  const samples = await render(await titleOf(playlist("list", notes(), root)), count / 8, [], {
    seed,
  });
  const marks = samples.filter((_, frame) => frame % (RATE / 8) === 0);
  expect(samples.filter(Boolean)).toEqual(marks.filter(Boolean));
  return marks.join("");
}

test("segments meet exit cue to entry cue, with pre-entry and post-exit overlapping", async () => {
  const cues = { entry: 0.5, exit: 1.5 };
  expect(
    levels(await play(playlist("list", [tone("a", 1, 2, cues), tone("b", 2, 2, cues)]), 4)),
  ).toBe("0:1 1:3 2:2 3:0");
});

test("groups nest: continuous ones count passes, and step ones items, keeping their place", async () => {
  const step = { mode: "sequenceStep", items: ["a", "b", "c"], loops: 2 };
  expect(await order({ loops: 3, items: [step, { segment: "c", loops: 2 }] }, 13)).toBe(
    "1233313323330",
  );
  expect(await order({ items: [{ items: ["a", "b"], loops: 2 }, "c"] }, 6)).toBe("121230");
});

test("random groups shuffle, avoid repeats and follow weights", async () => {
  const shuffled = await order({ mode: "randomContinuous", shuffles: true, loops: 20 }, 61);
  for (const pass of shuffled.match(/.../g)!) expect([...pass].sort().join("")).toBe("123");
  expect(shuffled.at(-1)).toBe("0");
  expect(await order({ mode: "randomStep", avoidRepeats: 1, loops: 0 }, 100)).not.toMatch(
    /(.)\1|0/,
  );
  const items = [
    { segment: "a", weight: 90 },
    { segment: "b", weight: 10 },
  ];
  const weighted = await order({ mode: "randomStep", avoidRepeats: 0, loops: 0, items }, 400);
  expect(weighted.replaceAll("2", "").length / 400).toBeCloseTo(0.9, 1);
});

test("a random loop count is drawn on each visit", async () => {
  const items = [{ segment: "a", loops: { value: 2, random: { min: -1, max: 1 } } }, "b"];
  const visits = (await order({ loops: 0, items }, 120)).split("2").slice(0, -1);
  expect(new Set(visits)).toEqual(new Set(["1", "11", "111"]));
});

test("its own rules drop the overlaps, fade, and put in a transition segment", async () => {
  const cues = { entry: 0.5, exit: 1.5 };
  const pair = (rule, spec = {}) =>
    play(
      playlist(
        "list",
        [tone("a", 8, 2, cues), tone("b", 16, 2, cues)],
        {},
        { rules: [{ sources: ["a"], destinations: ["b"], ...rule }] },
      ),
      5,
      [],
      spec,
    );
  expect(levels(await pair({ playsPreEntry: false, playsPostExit: false }))).toBe("0:8 1.5:16 3:0");
  const faded = await pair({
    fadeOut: { time: 0.5, offset: 0.25 },
    fadeIn: { time: 0.5, offset: 0.25 },
  });
  expect(marksAt(faded, 1.25, 1.5, 1.75, 2, 2.25)).toEqual([8, 4, 0, 8, 16]);
  const bridged = await pair({ bridge: { segment: "link" } }, { nodes: [tone("link", 1, 1)] });
  expect(levels(bridged)).toBe("0:8 1.5:9 2:17 2.5:16 4:0");
});

test("it is stamped little by little, and asks only for the media that is near", async () => {
  const segments = Array.from({ length: 20 }, (_, index) => tick(`part${index}`, index + 1, 2));
  const title = await titleOf(playlist("list", segments));
  const audio = title.start({ sampleRate: RATE });
  await audio.load(title.Events.music);
  expect(audio.engine.media.decoded.size).toBe(1);
  run(title, audio, []);
  await audio.step(1);
  expect(audio.engine.media.decoded.size).toBe(3);
  const [rest] = await audio.finish(60);
  expect(rest.filter(Boolean)).toHaveLength(19);
  expect(title.reportOf("music").duration).toBeCloseTo(40, 1);
});

test("empty segments are silence, and an endless run of timeless ones ends the playlist", async () => {
  const empty = (name: string, duration: number) => ({ kind: "musicSegment", name, duration });
  const spaced = looping("list", [tick("a", 1, 0.5), empty("rest", 1), empty("none", 0)]);
  expect(heard(await play(spaced, 4))).toBe("0:1 1.5:1 3:1");

  for (const music of [
    looping("list", [empty("none", 0)]),
    playlist("list", [], { loops: 0, items: [{ loops: 0 }] }),
  ]) {
    const title = await titleOf(music);
    const audio = title.start();
    const playing = run(title, audio, []);
    await audio.finish(1);
    expect(await playing.ended).toBe("finished");
    expect(audio.diagnostics.map(({ code }) => code)).toEqual(
      music.children.length ? ["WARN_EMPTY_PLAYLIST"] : [],
    );
  }
});

test("after an hour at 133 BPM and 44.1 kHz, beats and layers are within a frame", async () => {
  const rate = 44_100;
  const beat = 60 / 133;
  // One layer needs resampling, and each has a channel to itself.
  const layer = (channel: number, sampleRate: number) => {
    const { samples } = clicks(0.002, { 0.001: 32 }, sampleRate);
    samples[1 - channel] = new Float32Array(samples[0].length);
    return track([0, 1, 2, 3].map((index) => ({ samples, sampleRate, playAt: index * beat })));
  };
  const bar = {
    ...segment("bar", {}),
    children: [layer(0, rate), layer(1, 48_000)],
    duration: 4 * beat,
    meter: { tempo: 133 },
  };
  const title = await titleOf(looping("list", [bar]));
  const audio = title.start({ sampleRate: rate });
  run(title, audio, []);
  await audio.flush();
  const blocks = Math.ceil((3600.1 * rate) / 128);
  for (let block = 0; block < blocks; block++) audio.engine.render();

  const channels = await audio.step(4 * beat);
  for (const [channel, samples] of channels.entries()) {
    const peaks = [...samples.keys()].filter(
      (frame) =>
        samples[frame] > 0.2 &&
        samples[frame] >= samples[frame - 1] &&
        samples[frame] > samples[frame + 1],
    );
    expect(peaks).toHaveLength(4);
    for (const [index, frame] of peaks.entries()) {
      const expected = (133 * 60 + 1 + index) * beat * rate + (channel ? 44.1 : 44);
      expect(Math.abs(blocks * 128 + frame - expected)).toBeLessThan(1);
    }
  }
}, 120_000);

import { expect, test } from "vitest";
import { chord, errorAt, SEAM_ERROR } from "../support/chord.ts";
import { compiled } from "../support/compiled.ts";
import { largestDifference } from "../support/wav-file.ts";

const RATE = 48_000;
/** One period of the chord. */
const BAR = 9_600;

let files = 0;
const clip = (frames: number, from = 0, more = {}) => ({
  samples: chord(frames, RATE, from),
  file: `${files++}.wav`,
  ...more,
});
const segment = (name: string, clips, more = {}) => ({
  kind: "musicSegment",
  name,
  children: [{ kind: "musicTrack", clips }],
  ...more,
});
const playlist = (children, more = {}) => ({ kind: "musicPlaylist", children, ...more });
const seconds = (frames: number) => frames / RATE;

/** Each plays the chord without a break: what it is, how long it lasts, and where it jumps. */
const CASES: Record<string, [node: object, frames: number, seams: number[]]> = {
  whole_loop: [clip(BAR, 0, { loops: 3 }), 3 * BAR, [BAR, 2 * BAR]],
  loop_region: [
    clip(2 * BAR, 0, { loops: 3, loopPoints: { start: 3_333, end: 3_333 + BAR } }),
    4 * BAR,
    [3_333 + BAR, 3_333 + 2 * BAR],
  ],
  streamed_loop: [clip(51 * BAR, 0, { loops: 2 }), 102 * BAR, [51 * BAR]],
  sample_accurate_container: [
    {
      kind: "randomSequence",
      order: "sequence",
      continuous: true,
      transition: "sampleAccurate",
      children: [clip(7_001), clip(6_000, 7_001), clip(8_000, 13_001)],
    },
    21_001,
    [7_001, 13_001],
  ],
  trimmed_clips: [
    segment("trimmed", [
      clip(BAR, 0, { endTrim: -seconds(2_400) }),
      clip(BAR, 4_800, { playAt: seconds(4_800), beginTrim: seconds(2_400) }),
    ]),
    14_400,
    [7_200],
  ],
  looping_clip: [
    segment("looping", [clip(BAR, 0, { endTrim: seconds(1.5 * BAR) })]),
    2.5 * BAR,
    [BAR, 2 * BAR],
  ],
  whole_segments: [
    playlist([segment("first", [clip(7_200)]), segment("second", [clip(BAR, 7_200)])]),
    16_800,
    [7_200],
  ],
  segments_cut_at_their_cues: [
    playlist(
      [
        segment("leaving", [clip(BAR)], { exit: seconds(7_200) }),
        segment("entering", [clip(BAR, 4_800)], { entry: seconds(2_400) }),
      ],
      { rules: [{ playsPreEntry: false, playsPostExit: false }] },
    ),
    14_400,
    [7_200],
  ],
};

const events = Object.fromEntries(Object.entries(CASES).map(([name, [node]]) => [name, node]));
const title = await compiled({ events } as never, { conversion: { opus: {} } });

test("every file is Opus", () => {
  const extensions = [...title.program.mediaFiles.keys()].map((file) => file.split(".")[1]);
  expect(new Set(extensions)).toEqual(new Set(["ogg"]));
  expect(title.reportOf("streamed_loop").units).toContain("streamed");
});

test.each(Object.keys(CASES))("%s has clean seams, and its exact length", async (name) => {
  const [, frames, seams] = CASES[name];
  const audio = title.start();
  await audio.load(title.Events[name]);
  audio.post(title.Events[name]);
  const output = await audio.step(seconds(frames + 1_000));
  const played = output.map((side) => side.subarray(0, frames));
  const exact = chord(frames);
  expect(output[0].findLastIndex((sample) => sample !== 0) + 1).toBe(frames);
  expect(errorAt(seams, played, exact)).toBeLessThan(SEAM_ERROR);
  // Elsewhere the codec's error is several times that, and would have been a click.
  expect(largestDifference(played, exact)).toBeGreaterThan(3 * SEAM_ERROR);
  expect(largestDifference(played, exact)).toBeLessThan(0.05);
});

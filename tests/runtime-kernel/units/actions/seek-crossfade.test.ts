import { at, seek } from "bankroll";
import { expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { RATE, samplesOf } from "../../../support/rig.ts";

// At 50 Hz, frame 240 is a crest and 0.515 s a trough, so a bare jump would be a step of 1.
const wave = (frame) => 0.5 * Math.sin((2 * Math.PI * 50 * frame) / RATE);
const tone = { samples: [samplesOf(RATE, wave), samplesOf(RATE, wave)] };
const music = { kind: "musicSegment", children: [{ kind: "musicTrack", clips: [tone] }] };

async function sought(node, ...seeks: [frame: number, seconds: number][]) {
  const { start, Events } = await compiled({ events: { go: node } });
  const audio = start();
  await audio.load(Events.go);
  const playing = audio.post(Events.go);
  for (const [frame, seconds] of seeks) at(audio, frame / RATE, () => seek(playing, seconds));
  return (await audio.step(0.05))[0];
}

test.each([
  ["a sound", tone],
  ["music", music],
])("a seek in %s crosses from the old place to the new over 10 ms", async (_, node) => {
  const left = await sought(node, [240, 0.515]);
  for (const frame of [240, 241, 360, 480, 719, 720, 2000]) {
    const share = Math.min((frame - 240) / 480, 1);
    const expected = (1 - share) * wave(frame) + share * wave(0.515 * RATE + frame - 240);
    expect(left[frame]).toBeCloseTo(expected, 3);
  }
});

test.each([
  ["a sound", tone],
  ["music", music],
])("scrubbing %s makes no step", async (_, node) => {
  const left = await sought(node, [240, 0.515], [300, 0.105], [400, 0.995]);
  const steps = left.slice(1, 640).map((sample, frame) => Math.abs(sample - left[frame]));
  expect(Math.max(...steps)).toBeLessThan(0.01);
});

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setLimiter } from "bankroll";
import { createHeadlessAudio } from "bankroll/node";
import { expect } from "vitest";
import { levelWav, playable, stereoWav } from "../../../support/libraries.ts";
import { RATE, sine } from "../../../support/rig.ts";

const SOUNDS = {
  "low.wav": levelWav(0.125, 1),
  "high.wav": levelWav(0.5, 1),
  "blip.wav": levelWav(0.25, 0.1),
  "tone.wav": stereoWav(sine(400, RATE)),
};

/** A sound whose stop takes the engine's 10 ms. */
export const sound = (mediaId: string, more = {}) => ({
  type: "sound",
  mediaId,
  release: 0,
  ...more,
});

/** Compiles a library that has the four sounds, and any other files, as its media. */
export async function compiled(library: object, files = {}) {
  const all = { ...SOUNDS, ...files };
  const media = Object.fromEntries(Object.keys(all).map((path) => [path.split(".")[0], path]));
  // It is compiled once for a whole file, so outside any test.
  const folder = mkdtempSync(join(tmpdir(), "bankroll-"));
  for (const [path, bytes] of Object.entries(all)) writeFileSync(join(folder, path), bytes);
  writeFileSync(join(folder, "library.json"), JSON.stringify({ media, ...library }));
  const title = await playable(join(folder, "library.json")).finally(() =>
    rmSync(folder, { recursive: true }),
  );
  expect(title.codes.filter((code) => code !== "WARN_NEVER_STOPPED")).toEqual([]);

  /** Gives the left channel, once all has ended or after `seconds`. */
  async function run(calls: (audio, exports) => void, seconds = 8) {
    const raised = [];
    const audio = createHeadlessAudio({
      media: (file) => title.program.mediaFiles.get(file),
      onDiagnostic: (diagnostic) => raised.push(diagnostic),
    });
    setLimiter(audio, false);
    calls(audio, title.exports);
    await audio.flush();
    const [left] = await audio.finish(seconds);
    expect(raised).toEqual([]);
    return left;
  }
  return { ...title, run };
}

/** From the first sound after each silence to the frame after its last, in seconds to the frame. */
export function soundingSpans(samples: Float32Array) {
  const spans: number[][] = [];
  for (const [frame, sample] of samples.entries()) {
    if (!sample) continue;
    if (spans.at(-1)?.[1] === frame) spans.at(-1)[1]++;
    else spans.push([frame, frame + 1]);
  }
  return spans.map((span) => span.map((frame) => +(frame / RATE).toFixed(6)));
}

/** Hertz, from the first and last rising zero crossings between two times. */
export function pitchOf(samples: Float32Array, from: number, to: number) {
  const crossings = [];
  for (let frame = Math.round(from * RATE); frame < to * RATE; frame++) {
    const [before, after] = [samples[frame], samples[frame + 1]];
    if (before < 0 && after >= 0) crossings.push(frame + before / (before - after));
  }
  return ((crossings.length - 1) * RATE) / (crossings.at(-1) - crossings[0]);
}

export const levelsAt = (samples: Float32Array, ...times: number[]) =>
  times.map((time) => +(samples[Math.round(time * RATE)] ?? 0).toFixed(3));

export const envelope = (settings: object) => ({
  gainCurves: [
    {
      envelope: settings,
      points: [
        { x: 0, gain: 0 },
        { x: 1, gain: 1 },
      ],
    },
  ],
});

/** A straight line over a MIDI input. */
export const curveOn = (midi: string | number, property: string, [x0, y0], [x1, y1]) => ({
  rtpcCurves: [
    {
      midi,
      property,
      points: [
        { x: x0, value: y0 },
        { x: x1, value: y1 },
      ],
    },
  ],
});

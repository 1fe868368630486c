import { at } from "bankroll";
import { expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { follows, heard, held, levelAt, onLeft, onRight } from "../../../support/mixing.ts";
import { decibels, rms, samplesOf, sine } from "../../../support/rig.ts";

/** A quiet sound on the left from the start, and a loud one on the right from 0.1 to 0.2 s. */
async function scene(bus, loud = {}, more = {}) {
  const title = await compiled({
    buses: [{ name: "world", hdr: {}, ...bus }],
    events: {
      quiet: { ...onLeft(), outputBus: "world", volume: -6 },
      loud: { ...onRight(0.1), outputBus: "world", volume: 24, ...loud },
    },
    ...more,
  });
  return heard(title, 0.5, (audio) => {
    audio.post(title.Events.quiet);
    at(audio, 0.1, () => audio.post(title.Events.loud));
  });
}

test("the threshold is put out at 0 dB", async () => {
  const title = await compiled({
    buses: [{ name: "world", hdr: {}, hdrThreshold: -12 }],
    events: { step: { ...held(1), outputBus: "world", volume: -21 } },
  });
  expect(levelAt((await heard(title, 0.01, "step"))[0], 0)).toBeCloseTo(-9, 3);
});

test("the loudest voice pushes the window up at once, by the ratio", async () => {
  const [quiet, loud] = await scene({ hdrRatio: 4 });
  expect(levelAt(loud, 0.1)).toBeCloseTo(6, 3);
  expect([0.09, 0.11, 0.21].map((time) => +levelAt(quiet, time).toFixed(3))).toEqual([-6, -24, -6]);
});

test("release is linear or exponential in dB", async () => {
  const timed = (exponentialRelease) => ({
    hdrRatio: 4,
    hdrRelease: 0.2,
    hdr: { exponentialRelease },
  });
  expect(levelAt((await scene(timed(false)))[0], 0.4)).toBeCloseTo(-6 - 8, 0);
  expect(levelAt((await scene(timed(true)))[0], 0.4)).toBeCloseTo(-6 - 18 / Math.E, 0);
});

test("the window sees buses beneath it, and not make-up gain or their own HDR", async () => {
  const inner = { name: "inner", busVolume: -4, hdr: {}, hdrThreshold: -50 };
  const [quiet, loud] = await scene(
    { hdrRatio: 2, busVolume: -1, children: [inner] },
    { outputBus: "inner", makeUpGain: -7 },
  );
  expect(levelAt(quiet, 0.15)).toBeCloseTo(-6 - 10 - 1, 3);
  expect(levelAt(loud, 0.15)).toBeCloseTo(20 - 7 - 10 - 1, 3);
});

test("the window sees a level after distance", async () => {
  const title = await compiled({
    buses: [{ name: "world", hdr: {}, hdrRatio: 2 }],
    attenuations: {
      far: {
        curves: {
          dryVolume: {
            scaling: "none",
            points: [
              [0, 0],
              [100, -20],
            ],
          },
        },
      },
    },
    events: {
      loud: {
        ...held(1),
        outputBus: "world",
        volume: 24,
        positioning: { listenerRelative: true, spatialisation: "none", attenuation: "far" },
      },
    },
  });
  const [left] = await heard(title, 0.05, (audio) => {
    const ship = audio.emitter();
    ship.setPosition(0, 0, -50);
    ship.post(title.Events.loud);
  });
  expect(levelAt(left, 0.04)).toBeCloseTo(7, 2);
});

test("the top of the window is written, clamped, to a game parameter", async () => {
  const title = await compiled({
    buses: [
      { name: "world", hdrRatio: 2, hdr: { output: { parameter: "top", min: 0, max: 10 } } },
      { name: "probe", rtpcs: [follows("top", "busVolume")] },
    ],
    events: {
      probe: { ...onLeft(), outputBus: "probe" },
      loud: { ...onRight(0.1), outputBus: "world", volume: 16 },
      louder: { ...onRight(0.02), outputBus: "world", volume: 40 },
    },
  });
  const [left] = await heard(title, 0.2, (audio) => {
    audio.post(title.Events.probe);
    audio.post(title.Events.loud);
    at(audio, 0.05, () => audio.post(title.Events.louder));
  });
  expect([0.03, 0.06, 0.15].map((time) => +levelAt(left, time).toFixed(3))).toEqual([8, 10, 0]);
});

test("an envelope moves the window for other voices, within the active range", async () => {
  const steps = samplesOf(14_400, (frame) => [1, 0.5, 0.1][Math.floor(frame / 4800)]);
  const [quiet, loud] = await scene(
    { hdrRatio: 2 },
    { samples: [new Float32Array(14_400), steps], tracksHdrEnvelope: true },
  );
  expect([0.15, 0.25, 0.35].map((time) => +levelAt(quiet, time).toFixed(3))).toEqual([
    -18, -15, -6,
  ]);
  expect(levelAt(loud, 0.35)).toBeCloseTo(12 - 20, 3);
});

test("normalisation brings each language to -23 LUFS, unseen by HDR", async () => {
  const tone = (peak) => {
    const side = sine(997, 24_000).map((sample) => sample * peak);
    return { samples: [side, side], format: "float32" as const };
  };
  const title = await compiled({
    buses: [{ name: "world", hdr: {} }],
    events: {
      line: {
        localised: { English: tone(0.5), French: tone(0.01) },
        normalisesLoudness: true,
        outputBus: "world",
      },
    },
  });
  for (const language of ["English", "French"]) {
    const fetched: string[] = [];
    const media = (file) => (fetched.push(file), title.program.mediaFiles.get(file));
    const audio = title.start({ language, media });
    await audio.load(title.Events.line);
    audio.post(title.Events.line);
    // By BS.1770, a stereo 997 Hz sine reads its peak level in LUFS.
    const [left] = await audio.step(0.4);
    expect(decibels(rms(left) * Math.SQRT2)).toBeCloseTo(-23, 1);
    expect(fetched).toHaveLength(1);
    expect(audio.diagnostics).toEqual([]);
  }
});

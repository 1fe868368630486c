import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { watchTitle } from "../../../../compiler/bundlers/watch.ts";
import { lowerInput } from "../../../../compiler/compile.ts";
import * as convert from "../../../../compiler/read/media/convert.ts";
import { windowsOver } from "../../../../compiler/read/media/sample-windows.ts";
import { follow } from "../../../../compiler/read/project/media/follow.ts";
import { Reuse } from "../../../../compiler/reuse.ts";
import { folderOf, readMemory } from "../../../support/inputs.ts";
import {
  event,
  object,
  plugin,
  RATE,
  shortId,
  sound,
  source,
  wav,
  writeProject,
} from "../../../support/wwise-project.ts";

const LINEAR = 4;
const filled = (frames, value) => Array.from({ length: frames }, (_, at) => value(at));
const tone = (hertz, frames = RATE) =>
  filled(frames, (at) => 0.5 * Math.sin((2 * Math.PI * hertz * at) / RATE));
const peak = (samples) => Math.max(...samples.map(Math.abs));
const slot = (effect, values = { Render: true }) =>
  object("EffectSlot", `slot ${effect.length}`, { values, refs: { Effect: effect } });

async function converted(channels, { edits = {}, conversion = {}, markers = [], ...spec } = {}) {
  const children = [source("s", "in.wav", { values: edits, lists: { Markers: markers } })];
  const refs = { Conversion: object("Conversion", "c", { values: conversion }) };
  const files = { "Originals/SFX/in.wav": wav(...channels) };
  const { title } = await readMemory(
    writeProject([sound("a", { children, refs, ...spec }), event("Play", "a")], { files }),
  );
  const [{ audio }] = title.media.get(title.nodes.get(shortId("a")).source.media);
  const samples = (await audio.decode()).channels.map((each) => [...each]);
  expect(samples.map(({ length }) => length)).toEqual(
    Array(audio.shape.channels).fill(audio.shape.frames),
  );
  return { title, audio, shape: audio.shape, samples };
}

test("trims and fades", async () => {
  const edits = {
    TrimBegin: 2 / RATE,
    TrimEnd: 12 / RATE,
    FadeInDuration: 4 / RATE,
    FadeOutDuration: 2 / RATE,
    FadeInShape: LINEAR,
    FadeOutShape: LINEAR,
  };
  const { samples } = await converted([filled(16, (at) => at / 16)], { edits });
  expect(samples[0].map((sample) => sample * 16)).toEqual([0, 0.75, 2, 3.75, 6, 7, 8, 9, 10, 5.5]);
});

test("a crossfade is centred on the loop's ends, and leaves no step at the join or after it", async () => {
  const edits = {
    OverrideWavLoop: true,
    LoopBegin: 0.25,
    LoopEnd: 0.75,
    CrossfadeDuration: 100,
    CrossfadeShape: LINEAR,
  };
  const { shape, samples } = await converted([filled(RATE, (at) => at / RATE)], {
    edits,
    values: { IsLoopingEnabled: true },
  });
  expect(shape.loop).toEqual({ start: 0.3 * RATE, end: 0.8 * RATE });
  expect(samples[0][0.75 * RATE]).toBeCloseTo((0.25 + 0.75) / 2, 4);
  expect(samples[0][shape.loop.end - 1]).toBeCloseTo(0.3, 2);
  expect([0.8, 0.85, 0.9].map((time) => samples[0][time * RATE])).toEqual(
    [0.3, 0.6, 0.9].map((level) => expect.closeTo(level, 3)),
  );
});

test("markers count from the trimmed start", async () => {
  const markers = [0.1, 0.75].map((Time) =>
    object("Marker", `at ${Time}`, { values: { Time, Label: "beat" } }),
  );
  const { shape } = await converted([tone(100)], {
    edits: { MarkerInputMode: 2, TrimBegin: 0.5 },
    markers,
    conversion: { UseFilenameMarker: true },
  });
  expect(shape.markers).toEqual([
    { frame: 0, label: "in" },
    { frame: RATE / 4, label: "beat" },
  ]);
});

test.each([
  ["mono", { Channels: 0 }, [0.375], 3.01],
  ["mono, from the right", { Channels: 0, LRMix: 100 }, [0.25], 3.01],
  ["mono, by dropping", { Channels: 2 }, [0.5], 0],
  ["itself", {}, [0.5, 0.25], 0],
])("stereo becomes %s", async (_, conversion, expected, gain) => {
  const { samples, shape } = await converted([[0.5], [0.25]], { conversion });
  expect(samples.flat()).toEqual(expected);
  expect(shape.gains?.downmix ?? 0).toBeCloseTo(gain, 2);
});

test("DC is removed at 20 Hz", async () => {
  const { samples } = await converted([filled(200, () => 0.5)], {
    conversion: { RemoveDCOffset: true },
  });
  expect(samples[0][100]).toBeCloseTo(0.5 * (1 - (40 * Math.PI) / RATE) ** 100, 4);
});

test("a lower rate keeps what it can hold, and no alias", async () => {
  const conversion = { SampleRate: 3000 };
  const [low, high] = [
    await converted([tone(300)], { conversion }),
    await converted([tone(2000)], { conversion }),
  ];
  expect(low.shape).toMatchObject({ sampleRate: 3000, frames: 3000 });
  expect(low.samples[0][1002]).toBeCloseTo(0.5 * Math.sin(2 * Math.PI * 100.2), 3);
  expect(peak(high.samples[0].slice(100, -100))).toBeLessThan(0.001);
});

test("loudness is the whole original's, against the authored target", async () => {
  const loudness = async (spec) =>
    (await converted([tone(1000, 10 * RATE)], spec)).audio.loudness();
  const values = { LoudnessNormalizationType: 1 };
  // A full-scale tone of 1 kHz in one channel is -3 LUFS.
  const plain = await loudness({ values });
  expect(plain).toBeCloseTo(-9, 0);
  expect(await loudness({ values, edits: { FadeInDuration: 10 } })).toBe(plain);
  expect(await loudness({ values: { ...values, LoudnessNormalizationTarget: -18 } })).toBeCloseTo(
    plain - 5,
  );
});

test("rendered effects are in the media, with their tails, and the others are not", async () => {
  const echo = plugin("Effect", "echo", 106, {
    values: { DelayTime: 0.1, WetDryMix: 100, FeedbackEnabled: false },
  });
  const quiet = plugin("Effect", "a quiet one", 139, { values: { FullBandGain: -20 } });
  const { title, samples } = await converted([[0.5]], {
    lists: { Effects: [slot(echo), slot(quiet, {})] },
  });
  expect(samples[0].findIndex(Boolean)).toBe(RATE / 10);
  expect(peak(samples[0])).toBe(0.5);
  expect(title.nodes.get(shortId("a")).effects.slots.map(({ rendered }) => rendered)).toEqual([
    true,
    false,
  ]);
});

test("an impulse response is read from the project, with its trim and level", async () => {
  const data = object("PluginMediaSource", "data", { values: { DataFileName: "Mine\\hall.wav" } });
  const reverb = plugin("Effect", "hall", 127, {
    children: [data],
    values: { IRLevel: -20, IRConvolutionStart: 0.5, IRStretch: 200 },
  });
  const objects = [sound("a", { lists: { Effects: [slot(reverb, {})] } }), event("Play", "a")];
  const read = (bytes) =>
    readMemory(
      writeProject(objects, {
        files: { "Originals/Plugins/Wwise Convolution Reverb/Mine/hall.wav": bytes },
      }),
    );
  const response = wav(filled(RATE, (at) => Number(at === RATE / 2)));
  const { sampleRate, channels } = await (
    await read(response)
  ).title.plugins
    .get(shortId("hall"))
    .response.decode();
  expect([sampleRate, channels[0].length, channels[0][0]]).toEqual([
    RATE / 2,
    RATE / 2,
    expect.closeTo(0.1),
  ]);

  const factory = await read(Buffer.concat([response, Buffer.from("irmd\0\0\0\0")]));
  expect(factory.title.plugins.get(shortId("hall")).response).toBeUndefined();
  expect(factory.diagnostics.at(-1)).toMatchObject({
    code: "WARN_NO_IMPULSE",
    message: expect.stringContaining("factory"),
  });
});

test("a compile converts again only where an original or its edits changed", async () => {
  const filesFor = (Volume, TrimEnd) =>
    writeProject([
      sound("a", {
        values: { Volume },
        children: [source("s", "tone.wav", { values: { TrimEnd } })],
      }),
      event("Play", "a"),
    ]);
  const folder = folderOf(filesFor(0, 0.5));
  const [reuse, conversions] = [new Reuse(), vi.spyOn(convert, "convertMedia")];
  async function after(path, bytes) {
    writeFileSync(join(folder, path), bytes);
    conversions.mockClear();
    await lowerInput(folder, {}, reuse);
    return conversions.mock.calls.length;
  }
  const saved = (...edits) =>
    after("Containers/Work.wwu", filesFor(...edits)["Containers/Work.wwu"]);
  expect([await saved(0, 0.5), await saved(-6, 0.5), await saved(-6, 0.25)]).toEqual([1, 0, 1]);
  expect(await after("Originals/SFX/tone.wav", wav(tone(100)))).toBe(1);
});

test("watching follows saves of a work unit and of an original", async () => {
  const filesFor = (Volume) =>
    writeProject([sound("a", { values: { Volume } }), event("Play", "a")]);
  const folder = folderOf(filesFor(-1.5));
  let files = new Map();
  const watcher = await watchTitle([join(folder, "Game.wproj")], {
    onResult: (result) => void (files = result.files),
    onError: (diagnostics) => expect.unreachable(diagnostics[0].message),
  });
  onTestFinished(() => watcher.close());
  const media = () => [...files.keys()].filter((path) => path.startsWith("media/"));
  const before = media();
  const patiently = { timeout: 120_000 };

  writeFileSync(join(folder, "Containers/Work.wwu"), filesFor(-7.25)["Containers/Work.wwu"]);
  await expect
    .poll(() => [...files.values()].some((text) => `${text}`.includes("-7.25")), patiently)
    .toBe(true);
  expect(media()).toEqual(before);
  writeFileSync(join(folder, "Originals/SFX/tone.wav"), wav(tone(100)));
  await expect.poll(media, patiently).not.toEqual(before);
});

test("edits and the DC filter run unbroken through a long original, in whatever order it is read", async () => {
  const [length, fade] = [100 * RATE, 20 * RATE];
  const input = tone(31, length).map((sample) => Math.fround(sample + 0.25));
  const edits = {
    FadeInDuration: 20,
    FadeOutDuration: 20,
    FadeInShape: LINEAR,
    FadeOutShape: LINEAR,
  };
  const { samples } = await converted([input], { edits, conversion: { RemoveDCOffset: true } });
  let [before, output, worst] = [0, 0, 0];
  for (const [at, sample] of input.entries()) {
    const faded = sample * Math.min(at / fade, 1, (length - at) / fade);
    output = faded - before + (1 - (2 * Math.PI * 20) / RATE) * output;
    before = faded;
    worst = Math.max(worst, Math.abs(samples[0][at] - output));
  }
  expect(worst).toBeLessThan(2 ** -15);

  const recipe = {
    trim: { start: 0, end: length },
    removesDc: true,
    effects: [],
    sampleRate: RATE,
    bits: 16,
  };
  const original = {
    windows: async () => windowsOver({ sampleRate: RATE, channels: [Float32Array.from(input)] }),
  };
  const [backwards, forwards] = [
    await follow(original, recipe, []),
    await follow(original, recipe, []),
  ];
  const [late] = backwards.read(length - 70_000, length);
  expect(late).toEqual(forwards.read(0, length)[0].slice(-70_000));
});

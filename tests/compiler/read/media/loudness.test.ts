import { expect, test } from "vitest";
import { audioOf } from "../../../support/wem-samples.ts";
import { pcmWem, sine, type WemOptions } from "../../../support/wem.ts";

const tone = (decibels: number, seconds: number, rate = 48000, hertz = 997) =>
  sine(hertz, 10 ** (decibels / 20), Math.round(seconds * rate), rate);
const loudness = (channels: number[][], options?: WemOptions) =>
  audioOf(pcmWem(channels, 32, options)).loudness();

test("a full-scale 997 Hz tone in one channel is -3.01 LUFS, as BS.1770 states", async () => {
  expect(await loudness([tone(0, 1)])).toBeCloseTo(-3.01, 2);
});

test.each([32000, 44100, 96000])("a stereo tone reads its own level at %i Hz", async (rate) => {
  const samples = tone(-23, 1, rate);
  expect(await loudness([samples, samples], { sampleRate: rate })).toBeCloseTo(-23, 1);
});

test("treble counts 4 dB up, and the high-pass is 6 dB down at its corner", async () => {
  expect(await loudness([tone(0, 1, 48000, 10000)])).toBeCloseTo(-3.01 - 0.691 + 4.04, 1);
  expect(await loudness([tone(0, 4, 48000, 38.135)])).toBeCloseTo(-3.01 - 0.691 - 5.97, 1);
});

test("quiet passages are gated out (EBU Tech 3341, case 4)", async () => {
  const passages = [
    [-72, 10],
    [-36, 10],
    [-23, 60],
    [-36, 10],
    [-72, 10],
  ];
  const level = async (parts: number[][]) => {
    const samples = parts.flatMap(([decibels, seconds]) => tone(decibels, seconds, 8000));
    return (await loudness([samples], { sampleRate: 8000 }))!;
  };
  expect(Math.abs((await level(passages)) - (await level([[-23, 1]])))).toBeLessThan(0.1);
});

test("surrounds are weighted and the LFE is left out (EBU Tech 3341, case 6)", async () => {
  const channels = [-28, -28, -24, 0, -30, -30].map((decibels) => tone(decibels, 1));
  expect(await loudness(channels, { mask: 0x60f })).toBeCloseTo(-23, 1);
});

test("a short sound is measured over its own length", async () => {
  expect(await loudness([tone(-10, 0.05)])).toBeCloseTo(-13.01, 1);
});

test("media at 1,500 Hz is measured without the treble shelf", async () => {
  const measured = await loudness([tone(0, 2, 1500, 400)], { sampleRate: 1500 });
  expect(Math.abs(measured! + 3.7)).toBeLessThan(1.5);
});

test("silence has no loudness", async () => {
  expect(await loudness([tone(-90, 1)])).toBeNull();
});

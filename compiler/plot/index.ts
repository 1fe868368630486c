import type { Samples } from "../model/media.ts";
import { mixChannels, readChannelLayout, stereoMatrix } from "../read/media/channels.ts";
import { measureLoudness } from "../read/media/loudness.ts";
import { windowsOver } from "../read/media/sample-windows.ts";
import { Picture, type Colour } from "./picture.ts";
import { heightOf, spectrogram } from "./spectrogram.ts";

const [WIDTH, HEIGHT] = [1200, 720];
/** Where the two waveforms and the spectrogram are, in pixels. */
export const AREA = { left: 100, width: 980, top: 70, waveform: 120, gap: 24, spectrogram: 290 };
const SPECTROGRAM_TOP = AREA.top + 2 * (AREA.waveform + AREA.gap);
const FLOOR_DECIBELS = -100;
const TICK = 6;

const PAPER: Colour = [255, 255, 255];
const INK: Colour = [40, 46, 56];
const PANEL: Colour = [238, 240, 243];
const WAVE: Colour = [31, 98, 208];
const CLIPPED: Colour = [214, 40, 40];
/** From the floor up to full scale, growing lighter all the way. */
const HEAT: Colour[] = [
  [4, 4, 16],
  [70, 20, 110],
  [190, 55, 85],
  [248, 145, 20],
  [252, 252, 190],
];

function heat(decibels: number): Colour {
  const place = Math.min(Math.max(1 - decibels / FLOOR_DECIBELS, 0), 1) * (HEAT.length - 1);
  const below = Math.min(Math.floor(place), HEAT.length - 2);
  const blend = (part: number): number =>
    HEAT[below][part] + (HEAT[below + 1][part] - HEAT[below][part]) * (place - below);
  return [blend(0), blend(1), blend(2)];
}

/** The first of 1, 2, 5, 10, 20 and so on, at any power of ten, that is not under `value`. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return +([1, 2, 5, 10].find((step) => step * power >= value)! * power).toPrecision(1);
}

function extremes(samples: Float32Array): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (const sample of samples) {
    if (sample < low) low = sample;
    if (sample > high) high = sample;
  }
  return samples.length ? [low, high] : [0, 0];
}

function labelLeft(picture: Picture, label: string, y: number): void {
  picture.fill(AREA.left - TICK, y, TICK, 1, INK);
  picture.text(label, AREA.left - TICK - 4, y, INK, 1);
}

function drawWaveform(picture: Picture, samples: Float32Array, side: number, scale: number): void {
  const { left, width, waveform: height } = AREA;
  const top = AREA.top + side * (height + AREA.gap);
  const yOf = (sample: number): number =>
    top + Math.round(((1 - sample / scale) / 2) * (height - 1));
  const frameAt = (column: number): number => Math.floor((column / width) * samples.length);
  picture.fill(left, top, width, height, PANEL);
  for (let column = 0; column < width; column++) {
    const [low, high] = extremes(samples.subarray(frameAt(column), frameAt(column + 1) + 1));
    const colour = high > 1 || low < -1 ? CLIPPED : WAVE;
    picture.fill(left + column, yOf(high), 1, yOf(low) - yOf(high) + 1, colour);
  }
  for (const level of [scale, 0, -scale]) labelLeft(picture, `${level}`, yOf(level));
  picture.text(side ? "Right" : "Left", left + width + 14, yOf(0), INK);
}

function drawSpectrogram(picture: Picture, samples: Samples): void {
  const { left, width, spectrogram: height } = AREA;
  const yOf = (share: number): number => SPECTROGRAM_TOP + Math.round((1 - share) * (height - 1));
  for (const [column, levels] of spectrogram(samples, width, height).entries()) {
    for (const [row, level] of levels.entries()) {
      picture.fill(left + column, SPECTROGRAM_TOP + height - 1 - row, 1, 1, heat(level));
    }
  }
  for (const hertz of [50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000]) {
    labelLeft(picture, hertz < 1000 ? `${hertz} Hz` : `${hertz / 1000} kHz`, yOf(heightOf(hertz)));
  }
  for (let row = 0; row < height; row++) {
    picture.fill(
      left + width + 10,
      SPECTROGRAM_TOP + row,
      12,
      1,
      heat((row / height) * FLOOR_DECIBELS),
    );
  }
  for (let level = 0; level >= FLOOR_DECIBELS; level -= 20) {
    picture.text(`${level} dB`, left + width + 28, yOf(1 - level / FLOOR_DECIBELS), INK);
  }
}

function drawTime(picture: Picture, seconds: number): void {
  const top = SPECTROGRAM_TOP + AREA.spectrogram;
  const step = roundUp(seconds / 9);
  for (let tick = 0; tick * step <= seconds; tick++) {
    const x = AREA.left + Math.round(((tick * step) / seconds) * (AREA.width - 1));
    picture.fill(x, top, 1, TICK, INK);
    picture.text(`${+(tick * step).toPrecision(6)}`, x, top + 20, INK, 0.5);
  }
  picture.text("Seconds", AREA.left + AREA.width / 2, top + 48, INK, 0.5);
}

function summaryOf(samples: Samples, peak: number): string {
  if (!peak) return "Silent";
  const loudness = measureLoudness(
    windowsOver(samples),
    readChannelLayout(0, samples.channels.length),
  );
  const lufs = loudness === null ? "under -70" : loudness.toFixed(1);
  return `Peak ${(20 * Math.log10(peak)).toFixed(1)} dBFS, loudness ${lufs} LUFS`;
}

/** Draws samples as stereo waveforms over a spectrogram, and says how loud they are. */
export function plot(samples: Samples, title: string): { png: Uint8Array; summary: string } {
  const { channels, sampleRate } = samples;
  const peak = Math.max(...channels.flatMap(extremes).map(Math.abs));
  const summary = summaryOf(samples, peak);
  const picture = new Picture(WIDTH, HEIGHT, PAPER);
  picture.text(title, AREA.left, 20, INK);
  picture.text(summary, AREA.left, 44, INK);
  const sides =
    channels.length > 2
      ? mixChannels(channels, stereoMatrix(readChannelLayout(0, channels.length)))
      : channels;
  const drawn = Math.max(...sides.flatMap(extremes).map(Math.abs));
  const scale = roundUp(Math.max(drawn || 1, 0.001));
  sides.forEach((channel, side) => drawWaveform(picture, channel, side, scale));
  drawSpectrogram(picture, samples);
  drawTime(picture, Math.max(channels[0].length, 1) / sampleRate);
  return { png: picture.png(), summary };
}

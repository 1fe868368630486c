import { Fft } from "../../runtime-kernel/units/dsp/fft.ts";
import type { Samples } from "../model/media.ts";

const SIZE = 2048;
/** A column of a long render is the loudest of at most this many transforms. */
const MOST_TRANSFORMS = 8;
const LOWEST_HERTZ = 40;
const HIGHEST_HERTZ = 20_000;

/** How far up the logarithmic frequency axis a frequency is, from 0 to 1. */
export function heightOf(hertz: number): number {
  return Math.log(hertz / LOWEST_HERTZ) / Math.log(HIGHEST_HERTZ / LOWEST_HERTZ);
}

/** Levels in dB for each column, from the lowest row up. A full-scale sine reads 0. */
export function spectrogram(samples: Samples, columns: number, rows: number): number[][] {
  const { channels, sampleRate } = samples;
  const fft = new Fft(SIZE);
  const data = new Float64Array(SIZE + 2);
  const hann = Float64Array.from({ length: SIZE }, (_, at) => Math.sin((Math.PI * at) / SIZE) ** 2);
  const hop = channels[0].length / columns;
  const transforms = Math.min(Math.ceil(hop / (SIZE / 2)), MOST_TRANSFORMS);
  const binAt = (row: number): number =>
    (LOWEST_HERTZ * (HIGHEST_HERTZ / LOWEST_HERTZ) ** (row / rows) * SIZE) / sampleRate;

  function loudestBins(column: number): Float64Array {
    const bins = new Float64Array(SIZE / 2 + 1);
    for (let step = 0; step < transforms; step++) {
      const start = Math.round((column + (step + 0.5) / transforms) * hop) - SIZE / 2;
      for (const channel of channels) {
        for (let at = 0; at < SIZE; at++) data[at] = (channel[start + at] ?? 0) * hann[at];
        fft.forward(data);
        for (let bin = 0; bin < bins.length; bin++) {
          bins[bin] = Math.max(bins[bin], data[2 * bin] ** 2 + data[2 * bin + 1] ** 2);
        }
      }
    }
    return bins;
  }

  return Array.from({ length: columns }, (_, column) => {
    const bins = loudestBins(column);
    return Array.from({ length: rows }, (_, row) => {
      const within = bins.subarray(Math.round(binAt(row)), Math.round(binAt(row + 1)) + 1);
      return 10 * Math.log10(Math.max(0, ...within) / (SIZE / 4) ** 2);
    });
  });
}

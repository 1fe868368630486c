import { OFFSET_RATE } from "./opus-input.ts";
import { eachWindow, type SampleWindows } from "./sample-windows.ts";

/** The encoder takes 16 bits, too few for media that is this quiet and may be turned up. */
const LOWEST_PEAK = 2 ** -7;
/** Opus keeps 20 kHz of 24: this share of whatever rate the samples really have. */
const KEPT_BAND = 20_000 / 48_000;
/** Hz. What is dropped above this is let go. */
const HIGHEST_NEEDED = 16_000;
/** The shares of a sound's energy that may lie above and below what Opus keeps. */
const MOST_LOST = { treble: 0.001, offset: 0.1 };
const HALF_TAPS = 24;
/** Treble is only estimated, from frames this far apart. */
const TREBLE_STRIDE = 7;

const TREBLE_FILTER = Float64Array.from({ length: 2 * HALF_TAPS + 1 }, (_, tap) => {
  const at = tap - HALF_TAPS;
  const window = (1 + Math.cos((Math.PI * at) / (HALF_TAPS + 1))) / 2;
  return at
    ? (-window * Math.sin(2 * Math.PI * KEPT_BAND * at)) / (Math.PI * at)
    : 1 - 2 * KEPT_BAND;
});

function trebleEnergy(samples: Float32Array): number {
  let energy = 0;
  for (let start = 0; start + TREBLE_FILTER.length <= samples.length; start += TREBLE_STRIDE) {
    let treble = 0;
    for (let tap = 0; tap < TREBLE_FILTER.length; tap++) {
      treble += TREBLE_FILTER[tap] * samples[start + tap];
    }
    energy += treble * treble * TREBLE_STRIDE;
  }
  return energy;
}

interface Sums {
  peak: number;
  energy: number;
  treble: number;
  /** What the encoder's high-pass is taking away, and the energy of that. */
  offset: number;
  offsetEnergy: number;
}

function addTo(sums: Sums, samples: Float32Array): void {
  for (let frame = 0; frame < samples.length; frame++) {
    const sample = samples[frame];
    sums.peak = Math.max(sums.peak, Math.abs(sample));
    sums.energy += sample * sample;
    sums.offset += OFFSET_RATE * (sample - sums.offset);
    sums.offsetEnergy += sums.offset * sums.offset;
  }
}

/** The peak of samples that Opus can carry. Undefined if it would clip them or drop part of them. */
export function peakIfFit(windows: SampleWindows): number | undefined {
  const losesTreble = windows.sampleRate * KEPT_BAND < HIGHEST_NEEDED;
  const sides = Array.from({ length: windows.channelCount }, (): Sums => {
    return { peak: 0, energy: 0, treble: 0, offset: 0, offsetEnergy: 0 };
  });
  for (const channels of eachWindow(windows)) {
    channels.forEach((samples, channel) => {
      addTo(sides[channel], samples);
      if (losesTreble) sides[channel].treble += trebleEnergy(samples);
    });
  }
  const total = (key: keyof Sums): number => sides.reduce((sum, side) => sum + side[key], 0);
  const isWhole =
    total("treble") <= total("energy") * MOST_LOST.treble &&
    total("offsetEnergy") <= total("energy") * MOST_LOST.offset;
  const peak = Math.max(...sides.map((side) => side.peak));
  return isWhole && peak >= LOWEST_PEAK && peak <= 1 ? peak : undefined;
}

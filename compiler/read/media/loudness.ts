import type { ChannelLayout } from "./channels.ts";
import { eachWindow, type SampleWindows } from "./sample-windows.ts";

const STEP_SECONDS = 0.1;
const STEPS_A_BLOCK = 4;
const ABSOLUTE_GATE_LUFS = -70;
const RELATIVE_GATE_LU = -10;

/**
 * Integrated loudness in LUFS by ITU-R BS.1770-4; null when nothing passes its gate.
 * A sound shorter than the standard's 400 ms block is measured as one block of its own length.
 */
export function measureLoudness(samples: SampleWindows, layout: ChannelLayout): number | null {
  const audible = blockPowers(samples, layout).filter((power) => lufs(power) > ABSOLUTE_GATE_LUFS);
  if (audible.length === 0) return null;
  const gate = lufs(mean(audible)) + RELATIVE_GATE_LU;
  return lufs(mean(audible.filter((power) => lufs(power) > gate)));
}

/** The loudest block's loudness in LUFS; null for silence. */
export function measureMomentaryMax(samples: SampleWindows, layout: ChannelLayout): number | null {
  const loudest = lufs(blockPowers(samples, layout).reduce((most, power) => Math.max(most, power)));
  return loudest > ABSOLUTE_GATE_LUFS ? loudest : null;
}

function lufs(power: number): number {
  return -0.691 + 10 * Math.log10(power);
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function mean(values: number[]): number {
  return sum(values) / values.length;
}

/** The weighted mean square of each block. Blocks overlap by three quarters. */
function blockPowers(windows: SampleWindows, layout: ChannelLayout): number[] {
  const { sampleRate, frames } = windows;
  const stepFrames = Math.ceil(sampleRate * STEP_SECONDS);
  const filters = layout.map(() => [headShelf(sampleRate), rumbleFilter(sampleRate)]);
  const energies: number[] = [];
  for (const channels of eachWindow(windows, stepFrames)) {
    let energy = 0;
    for (const [channel, samples] of channels.entries()) {
      const [shelf, highPass] = filters[channel];
      const { loudnessWeight } = layout[channel];
      for (let frame = 0; frame < samples.length; frame++) {
        const weighted = highPass(shelf(samples[frame]));
        energy += loudnessWeight * weighted * weighted;
      }
    }
    energies.push(energy);
  }
  const blocks = Math.floor(frames / stepFrames) - STEPS_A_BLOCK + 1;
  if (blocks < 1) return [sum(energies) / frames];
  return Array.from(
    { length: blocks },
    (_, step) => sum(energies.slice(step, step + STEPS_A_BLOCK)) / (stepFrames * STEPS_A_BLOCK),
  );
}

type Filter = (sample: number) => number;

// The standard gives its two filters only at 48 kHz. These analogue prototypes reproduce them there.

function headShelf(sampleRate: number): Filter {
  const gain = 10 ** (3.999843853973347 / 20);
  const midGain = gain ** 0.4996667741545416;
  return biquad(1681.974450955533 / sampleRate, 0.7071752369554196, (k, damping, a0) => [
    (gain + midGain * damping + k * k) / a0,
    (2 * (k * k - gain)) / a0,
    (gain - midGain * damping + k * k) / a0,
  ]);
}

function rumbleFilter(sampleRate: number): Filter {
  return biquad(38.13547087602444 / sampleRate, 0.5003270373238773, () => [1, -2, 1]);
}

/** `frequency` is in cycles a sample. A filter that lies above the audio's band is left out. */
function biquad(
  frequency: number,
  q: number,
  numerator: (k: number, damping: number, a0: number) => number[],
): Filter {
  if (frequency >= 0.5) return (sample) => sample;
  const k = Math.tan(Math.PI * frequency);
  const a0 = 1 + k / q + k * k;
  const a1 = (2 * (k * k - 1)) / a0;
  const a2 = (1 - k / q + k * k) / a0;
  const [b0, b1, b2] = numerator(k, k / q, a0);
  const state = new Float64Array(2);
  return (sample) => {
    const output = b0 * sample + state[0];
    state[0] = b1 * sample - a1 * output + state[1];
    state[1] = b2 * sample - a2 * output;
    return output;
  };
}

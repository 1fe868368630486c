import { Fft } from "../../runtime-kernel/units/dsp/fft.ts";

export type Channels = Float32Array[];

/** All in dB. */
export interface Distance {
  /** Our energy over Wwise's, once `direct` is taken from both. */
  level: number;
  /** The mean difference of third-octave levels in 43 ms frames, within 50 dB of Wwise's loudest. */
  bands: number;
  /** The energy of the difference over Wwise's, with no shift or gain fitted. */
  null: number;
}

const FRAME_SECONDS = 0.043;
const RANGE_DECIBELS = 50;
/** Zero crossings on each side of the resampler's kernel. */
const REACH = 48;

const decibels = (energy: number) => 10 * Math.log10(energy + 1e-20);

/** The energy of one signal less another. Either is silent past its end. */
function energyOf(signal: Channels, less: Channels = []) {
  let sum = 0;
  for (const [channel, samples] of signal.entries()) {
    const other = less[channel] ?? [];
    for (let frame = 0; frame < Math.max(samples.length, other.length); frame++) {
      sum += ((samples[frame] ?? 0) - (other[frame] ?? 0)) ** 2;
    }
  }
  return sum;
}

/** The level of each third of an octave, from 100 Hz up, in each half-overlapped Hann frame. */
function bandLevels(signal: Channels, length: number, rate: number) {
  const size = 2 ** Math.round(Math.log2(FRAME_SECONDS * rate));
  const fft = new Fft(size);
  const block = new Float64Array(size + 2);
  const hann = block.map((_, at) => Math.sin((Math.PI * at) / (size - 1)) ** 2);
  const edges = Array.from({ length: 24 }, (_, band) => 1000 * 2 ** ((band - 10.5) / 3))
    .filter((hertz) => hertz < 0.45 * rate)
    .map((hertz) => Math.ceil((hertz * size) / rate));
  const firstBins = [...new Set(edges)];
  const levels: number[] = [];
  for (let start = -size / 2; start <= length; start += size / 2) {
    const powers = new Float64Array(firstBins.length - 1);
    for (const samples of signal) {
      for (let at = 0; at < size; at++) block[at] = (samples[start + at] ?? 0) * hann[at];
      fft.forward(block);
      for (const band of powers.keys()) {
        const parts = block.subarray(2 * firstBins[band], 2 * firstBins[band + 1]);
        for (const part of parts) powers[band] += part * part;
      }
    }
    levels.push(...powers.map(decibels));
  }
  return levels;
}

/** How far a render is from Wwise's. `direct` is the dry part of a reverb's output. */
export function distance(
  ours: Channels,
  wwise: Channels,
  rate: number,
  direct?: Channels,
): Distance {
  const length = Math.max(ours[0].length, wwise[0].length);
  const [our, their] = [ours, wwise].map((signal) => bandLevels(signal, length, rate));
  const floor = their.reduce((most, level) => Math.max(most, level)) - RANGE_DECIBELS;
  const gaps = our.flatMap((level, index) => {
    const [quieter, louder] = [level, their[index]].sort((a, b) => a - b);
    return louder > floor ? [louder - Math.max(quieter, floor - 10)] : [];
  });
  return {
    level: decibels(energyOf(ours, direct) / energyOf(wwise, direct)),
    bands: gaps.reduce((sum, gap) => sum + gap) / gaps.length,
    null: decibels(energyOf(ours, wwise) / energyOf(wwise)),
  };
}

/** Through a Hann-windowed sinc, which adds no delay. */
export function resampled(samples: Float32Array, from: number, to: number): Float32Array {
  if (from === to) return samples;
  const cutoff = Math.min(1, to / from);
  const reach = REACH / cutoff;
  return Float32Array.from({ length: Math.floor((samples.length * to) / from) }, (_, frame) => {
    const centre = (frame * from) / to;
    let sum = 0;
    for (let near = Math.ceil(centre - reach); near < centre + reach; near++) {
      const angle = Math.PI * (near - centre) * cutoff;
      const sinc = angle ? Math.sin(angle) / angle : 1;
      sum += (samples[near] ?? 0) * sinc * Math.cos(angle / (2 * REACH)) ** 2;
    }
    return sum * cutoff;
  });
}

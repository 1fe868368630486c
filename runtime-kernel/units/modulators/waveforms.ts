const TURN = 2 * Math.PI;

export interface Wave {
  /** 0 sine, 1 triangle, 2 square, 3 saw up, 4 saw down, 5 random. */
  waveform: number;
  /** The part of a square's cycle that is high. */
  width: number;
  /** The part of a cycle over which the wave is averaged. */
  window: number;
  readonly seed: number;
}

/** The random wave's level for one cycle. It keeps no state, so voices can read it in any order. */
function held(seed: number, cycle: number): number {
  let bits = Math.imul(cycle, 0x9e3779b9) ^ seed;
  for (let round = 0; round < 3; round++) bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  return (bits >>> 0) / 2 ** 32;
}

function level({ waveform, width, seed }: Wave, cycle: number, phase: number): number {
  if (waveform === 1) return 1 - Math.abs(2 * ((phase + 0.25) % 1) - 1);
  if (waveform === 2) return phase < width ? 1 : 0;
  if (waveform === 3) return phase;
  if (waveform === 4) return 1 - phase;
  return waveform === 5 ? held(seed, cycle) : 0.5 + 0.5 * Math.sin(TURN * phase);
}

/** The area under one cycle, from its start to `phase`. */
function area({ waveform, width, seed }: Wave, cycle: number, phase: number): number {
  if (waveform === 1) {
    const ramps = phase ** 2 - 2 * Math.max(phase - 0.25, 0) ** 2;
    return phase / 2 + ramps + 2 * Math.max(phase - 0.75, 0) ** 2;
  }
  if (waveform === 2) return Math.min(phase, width);
  if (waveform === 3) return phase ** 2 / 2;
  if (waveform === 4) return phase - phase ** 2 / 2;
  if (waveform === 5) return held(seed, cycle) * phase;
  return phase / 2 + (1 - Math.cos(TURN * phase)) / (2 * TURN);
}

/** The wave's level, from 0 to 1, after a number of cycles. */
export function waveAt(wave: Wave, cycles: number): number {
  const cycle = Math.floor(cycles);
  const phase = cycles - cycle;
  if (wave.window < 1e-6) return level(wave, cycle, phase);
  const from = phase - wave.window;
  const before =
    from < 0 ? area(wave, cycle - 1, from + 1) - area(wave, cycle - 1, 1) : area(wave, cycle, from);
  return (area(wave, cycle, phase) - before) / wave.window;
}

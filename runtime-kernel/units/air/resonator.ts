import type { Deflector } from "../../link/sources/air.ts";
import { clamp } from "../dsp/numbers.ts";
import { eitherWay } from "./automation.ts";
import type { Placement } from "./placement.ts";

/** The RMS of a deflector of 0 dB that sounds at 1 kHz. Its power follows its frequency. @inferred */
const LEVEL_AT_1_KHZ = 0.05;
const LOWEST_HZ = 5;
/** Of the sample rate. */
const HIGHEST_TURNS = 0.45;
/** Gives 32 random bits a variance of 1. */
const NOISE_SCALE = Math.sqrt(3) / 2 ** 31;

/** What the air does to every deflector at a moment, as ratios. */
export class Shifts {
  frequency = 1;
  q = 1;
  gain = 1;
}

/** The values that move during a step. */
class Tuning {
  /** The warped frequency and the damping of a state-variable filter. */
  g = 1;
  k = 1;
  /** The gain of the noise that gives the filter's output a variance of 1. */
  drive = 1;
  left = 0;
  right = 0;
}

/**
 * One deflector: its own noise through a band-pass. The filter's level is held at 1, and the wanted
 * one applied after it, so that even the sharpest resonance follows its envelope with no lag.
 */
export class Resonator {
  /** What the speed of the air does to its frequency and its level, as ratios. */
  pitch = 1;
  level = 1;
  readonly placement: Placement;
  readonly #frequency: number;
  readonly #q: number;
  readonly #gain: number;
  readonly #sampleRate: number;
  readonly #now = new Tuning();
  /** For each frame: ratios for the filter, and differences for the gains. */
  readonly #slope = new Tuning();
  readonly #seed: Int32Array;
  // A field that is ever undefined would box each fraction stored in it.
  #band = 0;
  #low = 0;

  constructor(
    { frequency, q, gain }: Deflector,
    placement: Placement,
    sampleRate: number,
    random: () => number,
  ) {
    this.placement = placement;
    this.#frequency = clamp(frequency, 20, 20000);
    this.#q = clamp(q, 0.1, 50);
    this.#gain = LEVEL_AT_1_KHZ * 10 ** (clamp(gain, -24, 24) / 20);
    this.#sampleRate = sampleRate;
    this.#seed = Int32Array.of((random() * 2 ** 32) | 1);
    // It starts already ringing, or a sharp one would take longer to speak than a woosh lasts.
    const phase = Math.PI * eitherWay(random);
    this.#band = Math.SQRT2 * Math.sin(phase);
    this.#low = Math.SQRT2 * Math.cos(phase);
  }

  /** Sets out to arrive in `frames`; with 0, it is there at once. */
  aim(shifts: Shifts, frames: number): void {
    const wanted = this.#frequency * this.pitch * shifts.frequency;
    const hertz = Math.min(wanted, HIGHEST_TURNS * this.#sampleRate);
    const g = Math.tan((Math.PI * Math.max(hertz, LOWEST_HZ)) / this.#sampleRate);
    const k = 1 / (this.#q * shifts.q);
    const drive = Math.sqrt((k * (1 + g * (g + k))) / g);
    // One that is driven past the top of the spectrum fades out there.
    const kept = wanted > hertz ? hertz / wanted : 1;
    const level = this.#gain * this.level * shifts.gain * kept * Math.sqrt(hertz / 1000);
    const left = level * this.placement.left;
    const right = level * this.placement.right;
    const now = this.#now;
    const to = frames ? this.#slope : now;
    to.g = frames ? (g / now.g) ** (1 / frames) : g;
    to.k = frames ? (k / now.k) ** (1 / frames) : k;
    to.drive = frames ? (drive / now.drive) ** (1 / frames) : drive;
    to.left = frames ? (left - now.left) / frames : left;
    to.right = frames ? (right - now.right) / frames : right;
  }

  add(lefts: Float64Array, rights: Float64Array, start: number, end: number): void {
    const now = this.#now;
    const slope = this.#slope;
    let { g, k, drive, left, right } = now;
    let seed = this.#seed[0];
    let bandState = this.#band;
    let lowState = this.#low;
    for (let frame = start; frame < end; frame++) {
      seed ^= seed << 13;
      seed ^= seed >>> 17;
      seed ^= seed << 5;
      const scale = 1 / (1 + g * (g + k));
      const band = scale * (bandState + g * (seed * NOISE_SCALE * drive - lowState));
      bandState = 2 * band - bandState;
      lowState += 2 * g * band;
      lefts[frame] += band * left;
      rights[frame] += band * right;
      g *= slope.g;
      k *= slope.k;
      drive *= slope.drive;
      left += slope.left;
      right += slope.right;
    }
    now.g = g;
    now.k = k;
    now.drive = drive;
    now.left = left;
    now.right = right;
    this.#seed[0] = seed;
    this.#band = bandState;
    this.#low = lowState;
  }
}

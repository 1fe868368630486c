import { Fft } from "./fft.ts";
import { clamp } from "./numbers.ts";

/** Window sizes are authored in frames at this rate. @inferred */
const AUTHORING_RATE = 48000;
/** Bins whose frequencies are this close, in bins, hold one steady partial. @inferred */
const SAME_PARTIAL = 0.02;
const TURN = 2 * Math.PI;

/** The frames at `sampleRate` that last as long as an authored window: a multiple of 4. */
export function windowFrames(authored: number, sampleRate: number): number {
  return 4 * Math.max(16, Math.round((authored * sampleRate) / AUTHORING_RATE / 4));
}

/**
 * Changes pitch and speed independently. Each spectral peak is moved together with the bins around
 * it. Phases turn alike in every channel, which keeps the stereo image still.
 */
export class PhaseVocoder {
  /** One window of each channel, for the caller to fill before each `advance`. */
  readonly input: Float32Array[];
  /**
   * Whether all the bins around a peak turn with it. Otherwise only those of a steady partial do, and
   * the rest turn at their own frequencies: windows partly cancel, and noise loses about 3 dB.
   */
  locked = true;
  readonly #output: Float32Array[];
  /** How much of the windows has been added at each frame of the output. */
  readonly #weight: Float32Array;
  readonly #window: Float32Array;
  readonly #fft: Fft;
  #spectra: Float64Array[];
  #previous: Float64Array[];
  readonly #shifted: Float64Array[];
  readonly #power: Float64Array;
  /** How far each bin's output phase is ahead of its input phase. */
  readonly #rotation: Float64Array;

  constructor(channels: number, size: number) {
    const fftSize = 1 << (32 - Math.clz32(size - 1));
    const spectrum = (): Float64Array => new Float64Array(fftSize + 2);
    this.input = Array.from({ length: channels }, () => new Float32Array(size));
    this.#output = this.input.map(() => new Float32Array(size));
    this.#weight = new Float32Array(size);
    this.#window = this.#weight.map((_, frame) => Math.sin((Math.PI * frame) / size) ** 2);
    this.#fft = new Fft(fftSize);
    this.#spectra = this.input.map(spectrum);
    this.#previous = this.input.map(spectrum);
    this.#shifted = this.input.map(spectrum);
    this.#power = new Float64Array(fftSize / 2 + 1);
    this.#rotation = new Float64Array(fftSize / 2 + 1);
  }

  /** Final from the window's start up to the next hop, which is at most a quarter of a window. */
  outputAt(channel: number, frame: number): number {
    return this.#output[channel][frame] / Math.max(1, this.#weight[frame]);
  }

  /** Moves the output on by `outputHop`, and adds a window taken `inputHop` after the last one. */
  advance(inputHop: number, outputHop: number, pitch: number): void {
    this.skip(outputHop);
    this.#analyze();
    const power = this.#power;
    const last = power.length - 1;
    for (let start = 0; start <= last;) {
      let peak = start;
      while (peak < last && power[peak + 1] >= power[peak]) peak++;
      let end = peak;
      while (end < last && power[end + 1] < power[end]) end++;
      this.#movePeak(start, peak, end, inputHop, outputHop, pitch);
      start = end + 1;
    }
    this.#synthesize();
  }

  /** Moves the output on, and adds a silent window. */
  skip(outputHop: number): void {
    const window = this.#window;
    for (const output of this.#output) slide(output, outputHop);
    slide(this.#weight, outputHop);
    for (let frame = 0; frame < window.length; frame++) this.#weight[frame] += window[frame] ** 2;
  }

  #analyze(): void {
    const spectra = this.#previous;
    this.#previous = this.#spectra;
    this.#spectra = spectra;
    const window = this.#window;
    const power = this.#power.fill(0);
    const mask = this.#fft.size - 1;
    for (let channel = 0; channel < spectra.length; channel++) {
      const spectrum = spectra[channel].fill(0);
      const input = this.input[channel];
      // With the window's centre at time 0, moving a peak does not change its phase.
      for (let frame = 0; frame < window.length; frame++) {
        spectrum[(frame - (window.length >> 1)) & mask] = input[frame] * window[frame];
      }
      this.#fft.forward(spectrum);
      for (let bin = 0; bin < power.length; bin++) {
        power[bin] += spectrum[2 * bin] ** 2 + spectrum[2 * bin + 1] ** 2;
      }
    }
  }

  /** In radians a frame, from how far the peak's phase has moved since the last window. */
  #frequencyAt(peak: number, inputHop: number): number {
    let real = 0;
    let imaginary = 0;
    for (let channel = 0; channel < this.#spectra.length; channel++) {
      const now = this.#spectra[channel];
      const before = this.#previous[channel];
      real += now[2 * peak] * before[2 * peak] + now[2 * peak + 1] * before[2 * peak + 1];
      imaginary += now[2 * peak + 1] * before[2 * peak] - now[2 * peak] * before[2 * peak + 1];
    }
    const center = (TURN * peak) / this.#fft.size;
    if (real === 0 && imaginary === 0) return center;
    const drift = wrap(Math.atan2(imaginary, real) - center * inputHop);
    return clamp(center + drift / inputHop, 0, Math.PI);
  }

  /** Moves the bins around a peak to the new pitch, and turns their phases on by a hop. */
  #movePeak(
    start: number,
    peak: number,
    end: number,
    inputHop: number,
    outputHop: number,
    pitch: number,
  ): void {
    const size = this.#fft.size;
    const lead = pitch * outputHop - inputHop;
    const frequency = this.#frequencyAt(peak, inputHop);
    const peakRotation = wrap(this.#rotation[peak] + frequency * lead);
    const shift = Math.round((frequency * (pitch - 1) * size) / TURN);
    const highest = size / 2 - shift;
    let cosine = 1;
    let sine = 0;
    for (let bin = start; bin <= end; bin++) {
      const own = this.locked || bin === peak ? frequency : this.#frequencyAt(bin, inputHop);
      const isFree = Math.abs(own - frequency) > (SAME_PARTIAL * TURN) / size;
      const rotation = isFree ? wrap(this.#rotation[bin] + own * lead) : peakRotation;
      this.#rotation[bin] = rotation;
      if (bin > highest) continue;
      if (bin === start || !this.locked) {
        cosine = Math.cos(rotation);
        sine = Math.sin(rotation);
      }
      // What lands on or below DC meets its own mirror image there.
      const target = bin + shift;
      for (let channel = 0; channel < this.#spectra.length; channel++) {
        const spectrum = this.#spectra[channel];
        const shifted = this.#shifted[channel];
        const real = spectrum[2 * bin] * cosine - spectrum[2 * bin + 1] * sine;
        const imaginary = spectrum[2 * bin] * sine + spectrum[2 * bin + 1] * cosine;
        shifted[2 * Math.abs(target)] += target === 0 && bin > 0 ? 2 * real : real;
        shifted[2 * Math.abs(target) + 1] += imaginary * Math.sign(target);
      }
    }
  }

  #synthesize(): void {
    const window = this.#window;
    const size = this.#fft.size;
    for (let channel = 0; channel < this.#shifted.length; channel++) {
      const shifted = this.#shifted[channel];
      const output = this.#output[channel];
      shifted[size + 1] = 0;
      this.#fft.inverse(shifted);
      for (let frame = 0; frame < window.length; frame++) {
        const sample = shifted[(frame - (window.length >> 1)) & (size - 1)];
        output[frame] += (sample * window[frame]) / size;
      }
      shifted.fill(0);
    }
  }
}

/** Drops the first `frames`, and leaves silence at the end. */
export function slide(buffer: Float32Array, frames: number): void {
  buffer.copyWithin(0, frames).fill(0, buffer.length - frames);
}

function wrap(angle: number): number {
  return angle - TURN * Math.round(angle / TURN);
}

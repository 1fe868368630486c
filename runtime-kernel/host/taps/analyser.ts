import unit from "#unit/taps/analyser";
import type { Bus } from "../../link/records.ts";
import { checkedBus, placeOf, type Mixable } from "../game-mix/place.ts";
import type { Audio } from "../handles.ts";
import { untilDisposed } from "../page/until-disposed.ts";

/** What the engine needs of an analyser's options. */
export interface AnalyserSettings {
  /** Frames in a reading: a power of two from 32 to 32,768. 2,048 by default. */
  readonly fftSize: number;
  /** The share of its last value that a bin keeps, from 0 to below 1. 0.8 by default. */
  readonly smoothing: number;
  /** The mean of the two by default. */
  readonly channel?: "left" | "right";
}

export interface AnalyserOptions extends Partial<AnalyserSettings> {
  /** Listens to this bus, in place of the master. */
  readonly bus?: Bus;
  /** The levels that bytes 0 and 255 of a spectrum stand for: -100 and -30 by default. */
  readonly minDecibels?: number;
  readonly maxDecibels?: number;
}

/** The latest reading of one point in the mix. Each method fills `into`, or a new array. */
export interface Analyser {
  readonly fftSize: number;
  /** `fftSize` samples; in bytes, 128 is zero. */
  waveform<Into extends Float32Array | Uint8Array = Float32Array>(into?: Into): Into;
  /** `fftSize / 2` levels in dB, evenly spaced from 0 Hz to half the sample rate. */
  spectrum<Into extends Float32Array | Uint8Array = Float32Array>(into?: Into): Into;
  dispose(): void;
  /** Aborted once it, or its engine, is disposed of. @internal */
  readonly signal: AbortSignal;
}

function checkedSettings(options: AnalyserOptions): AnalyserSettings {
  const { fftSize = 2048, smoothing = 0.8, channel } = options;
  if (!(fftSize >= 32 && fftSize <= 32_768 && Number.isInteger(Math.log2(fftSize)))) {
    throw new RangeError(`fftSize must be a power of two from 32 to 32768, not ${fftSize}.`);
  }
  if (!(smoothing >= 0 && smoothing < 1)) {
    throw new RangeError(`smoothing must be at least 0 and less than 1, not ${smoothing}.`);
  }
  return { fftSize, smoothing, channel };
}

/** Fills an array with values or, if it is of bytes, with where each is from `low` to `high`. */
function filled<Into extends Float32Array | Uint8Array>(
  into: Into | undefined,
  count: number,
  valueAt: (index: number) => number,
  low: number,
  high: number,
  steps: number,
): Into {
  const array = into ?? new Float32Array(count);
  for (let index = 0; index < Math.min(count, array.length); index++) {
    const value = valueAt(index);
    array[index] =
      array.BYTES_PER_ELEMENT > 1
        ? value
        : Math.min(Math.max((steps * (value - low)) / (high - low), 0), 255);
  }
  return array as Into;
}

/** Listens to the master, a bus, an emitter or a playing event, after its volume and panning. */
export function createAnalyser(target: Mixable, options: AnalyserOptions = {}): Analyser {
  const { bus, minDecibels = -100, maxDecibels = -30 } = options;
  const settings = checkedSettings(options);
  const place = { ...placeOf(target), bus: "bus" in options ? checkedBus(bus!) : undefined };
  if (bus && place.emitter !== 0) throw new TypeError("The bus option goes with the Audio object.");
  if (!(minDecibels < maxDecibels)) throw new RangeError("minDecibels must be below maxDecibels.");

  const { session } = target;
  const { fftSize } = settings;
  const handler = `analyser${++session.lastId}`;
  const samples = new Float32Array(fftSize);
  const magnitudes = new Float32Array(fftSize / 2);
  const levelOf = (bin: number): number => 20 * Math.log10(magnitudes[bin]);
  const { signal, stop } = untilDisposed(target as Audio);

  session.handlers[handler] = (newSamples: Float32Array, newMagnitudes: Float32Array): void => {
    samples.set(newSamples);
    magnitudes.set(newMagnitudes);
  };
  signal.addEventListener("abort", () => {
    delete session.handlers[handler];
    session.send([unit, handler]);
    samples.fill(0);
    magnitudes.fill(0);
  });
  session.send([unit, handler, place, settings]);
  return {
    fftSize,
    signal,
    waveform: (into) => filled(into, fftSize, (frame) => samples[frame], -1, 1, 256),
    spectrum: (into) => filled(into, fftSize / 2, levelOf, minDecibels, maxDecibels, 255),
    dispose: stop,
  };
}

import unit from "#unit/taps/analyser";
import type { Bus } from "../../link/records.ts";
import { check, checkOptions, FINITE, oneOf, type Rule, type Rules } from "../checks.ts";
import { placeOf, type Mixable } from "../game-mix/place.ts";
import { AUDIO, TARGET } from "../handle-rules.ts";
import { Playing, type Audio } from "../handles.ts";
import { untilDisposed } from "../page/until-disposed.ts";
import { BUS } from "../record-rules.ts";
import { latest } from "../latest.ts";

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

function analyserRules(): Rules<AnalyserOptions> {
  return {
    bus: BUS,
    fftSize: {
      expects: "a power of two from 32 to 32768",
      isType: (value) => typeof value === "number",
      isInRange: (size: number) =>
        size >= 32 && size <= 32_768 && 2 ** Math.round(Math.log2(size)) === size,
    },
    smoothing: {
      expects: "at least 0 and less than 1",
      isType: (value) => typeof value === "number",
      isInRange: (share: number) => share >= 0 && share < 1,
    },
    channel: oneOf("left", "right"),
    minDecibels: FINITE,
    maxDecibels: FINITE,
  };
}

const READING: Rule = {
  expects: "a Float32Array or a Uint8Array",
  isType: (value) => value === undefined || (ArrayBuffer.isView(value) && "length" in value),
};

/** Fills an array with values or, if it is of bytes, with where each is from `low` to `high`. */
function filled<Into extends Float32Array | Uint8Array>(
  call: string,
  into: Into | undefined,
  count: number,
  valueAt: (index: number) => number,
  low: number,
  high: number,
  steps: number,
): Into {
  check(call, "into", into, READING);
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
  check("createAnalyser", "target", target, TARGET);
  checkOptions("createAnalyser", options, analyserRules());
  const { bus, minDecibels = -100, maxDecibels = -30 } = options;
  const { fftSize = 2048, smoothing = 0.8, channel } = options;
  const place = { ...placeOf(target), bus };
  // A misspelt bus is undefined, and must not stand for the master.
  if ("bus" in options) check("createAnalyser", "options.bus", bus, BUS);
  if (bus && !AUDIO.isType(target)) {
    throw new TypeError("createAnalyser(): options.bus needs the Audio object as its target.");
  }
  if (minDecibels >= maxDecibels) {
    throw new RangeError(
      "createAnalyser(): options.minDecibels must be below options.maxDecibels.",
    );
  }

  const { session } = target;
  const from = latest(session.time, (target as Playing).time);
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
    session.sendAt(from, [unit, handler]);
    samples.fill(0);
    magnitudes.fill(0);
  });
  target.send([unit, handler, place, { fftSize, smoothing, channel }]);
  if (target instanceof Playing) void target.ended.then(stop);
  return {
    fftSize,
    signal,
    waveform: (into) => filled("waveform", into, fftSize, (frame) => samples[frame], -1, 1, 256),
    spectrum: (into) =>
      filled("spectrum", into, fftSize / 2, levelOf, minDecibels, maxDecibels, 255),
    dispose: stop,
  };
}

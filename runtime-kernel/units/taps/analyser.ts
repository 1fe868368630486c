import { BLOCK_FRAMES, type BusRecord, type Engine } from "../../engine/index.ts";
import type { Place } from "../../host/game-mix/place.ts";
import type { AnalyserSettings } from "../../host/taps/analyser.ts";
import type { Notification } from "../../link/protocol.ts";
import { Fft } from "../dsp/fft.ts";
import { createChannels, type Processor } from "../game-mix/channels.ts";
import { surroundOf } from "../surround/present.ts";

const READINGS_PER_SECOND = 60;
/** -200 dB. Once every bin is below it, readings stop until there is sound again. */
const SILENCE = 1e-10;

/** Collects what passes a point, and sends the game its waveform and spectrum. */
class Analyser implements Processor {
  readonly #engine: Engine;
  readonly #settings: AnalyserSettings;
  readonly #block = new Float32Array(BLOCK_FRAMES);
  readonly #ring: Float32Array;
  readonly #window: Float64Array;
  readonly #transform: Float64Array;
  readonly #fft: Fft;
  readonly #waveform: Float32Array;
  readonly #magnitudes: Float32Array;
  readonly #reading: Notification;
  readonly #interval: number;
  #written = 0;
  #readAt = 0;
  #silent = true;

  constructor(engine: Engine, handler: string, settings: AnalyserSettings) {
    const { fftSize } = settings;
    this.#engine = engine;
    this.#settings = settings;
    this.#ring = new Float32Array(Math.max(fftSize, BLOCK_FRAMES));
    // The Blackman window, scaled as an AnalyserNode's.
    this.#window = Float64Array.from({ length: fftSize }, (_, index) => {
      const angle = (2 * Math.PI * index) / fftSize;
      return (0.42 - 0.5 * Math.cos(angle) + 0.08 * Math.cos(2 * angle)) / fftSize;
    });
    this.#transform = new Float64Array(fftSize + 2);
    this.#fft = new Fft(fftSize);
    this.#waveform = new Float32Array(fftSize);
    this.#magnitudes = new Float32Array(fftSize / 2);
    this.#reading = [handler, this.#waveform, this.#magnitudes];
    this.#interval = Math.max(engine.sampleRate / READINGS_PER_SECOND, fftSize / 4) - BLOCK_FRAMES;
  }

  work(buffers: Float32Array[], _: number, from: number, to: number): void {
    const { channel } = this.#settings;
    if (buffers.length > 2)
      buffers = surroundOf(this.#engine).speakers!.inStereo(buffers, from, to);
    const left = buffers[channel === "right" ? 1 : 0];
    const right = buffers[channel === "left" ? 0 : 1];
    for (let at = from; at < to; at++) this.#block[at] += (left[at] + right[at]) / 2;
  }

  readonly finishBlock = (): void => {
    this.#ring.set(this.#block, this.#written % this.#ring.length);
    this.#block.fill(0);
    this.#written += BLOCK_FRAMES;
    if (this.#written - this.#readAt > this.#interval) this.#read();
  };

  #read(): void {
    const { fftSize, smoothing } = this.#settings;
    const ring = this.#ring;
    const transform = this.#transform;
    const magnitudes = this.#magnitudes;
    const first = this.#written + ring.length - fftSize;
    let silent = true;
    this.#readAt = this.#written;
    for (let at = 0; at < fftSize; at++) {
      const sample = (this.#waveform[at] = ring[(first + at) % ring.length]);
      transform[at] = sample * this.#window[at];
      silent &&= !sample;
    }
    if (silent && this.#silent) return;

    this.#fft.forward(transform);
    for (let bin = 0; bin < magnitudes.length; bin++) {
      const magnitude = Math.sqrt(transform[2 * bin] ** 2 + transform[2 * bin + 1] ** 2);
      magnitudes[bin] = smoothing * magnitudes[bin] + (1 - smoothing) * magnitude;
      silent &&= magnitudes[bin] < SILENCE;
    }
    if (silent) magnitudes.fill(0);
    this.#silent = silent;
    this.#engine.notify(this.#reading);
  }
}

/** What removes each analyser, by the name of its handler. */
const createRemovers = (): Map<string, () => void> => new Map();

/** Adds an analyser or, with no place, removes it. */
export function command(
  engine: Engine,
  handler: string,
  place?: Place<BusRecord>,
  settings?: AnalyserSettings,
): void {
  const removers = engine.use(createRemovers);
  const channels = engine.use(createChannels);
  removers.get(handler)?.();
  const analysers = place && channels.at(place)?.analysers;
  if (!analysers) return;

  const analyser = new Analyser(engine, handler, settings!);
  analysers.push(analyser);
  const unobserve = engine.observe({ afterBlock: analyser.finishBlock });
  removers.set(handler, () => {
    analysers.splice(analysers.indexOf(analyser), 1);
    unobserve();
    removers.delete(handler);
  });
}

import { BLOCK_FRAMES, decibelsToGain, type Bus, type Engine } from "../../engine/index.ts";
import type { BusProfile } from "../../link/profiler/reports.ts";
import { duckOf } from "../mixing/ducking.ts";
import { surroundOf } from "../surround/present.ts";
import { watchStages } from "./stage-shares.ts";

/** Measures every bus, and the time that rendering takes. */
export class Meters {
  enabled = true;
  load = 0;
  readonly #engine: Engine;
  /** The highest among the instances of each bus. */
  readonly #peaks = new Map<Bus["record"], Float64Array>();

  constructor(engine: Engine) {
    this.#engine = engine;
    for (const bus of engine.mixer.buses) this.#measure(bus);
    engine.observe({ busCreated: (bus) => this.#measure(bus) });
    this.#timeRendering();
  }

  /** Starts the peaks afresh. */
  read(): BusProfile[] {
    return [...this.#peaks].map(([record, held]) => {
      const peaks = [...held];
      held.fill(0);
      return { id: record.id, peaks, ducking: duckOf(this.#engine, record.id) };
    });
  }

  #measure(bus: Bus): void {
    const { buffers, outlet } = bus;
    const peaks = this.#peaks.get(bus.record) ?? new Float64Array(2);
    this.#peaks.set(bus.record, peaks);
    watchStages(bus);
    bus.stages.add("meters", () => {
      if (!this.enabled || !outlet.dry.matrix.some(Boolean)) return;
      const gain = decibelsToGain(outlet.volume);
      const sides =
        surroundOf(this.#engine).speakers?.inStereo(buffers, 0, BLOCK_FRAMES) ?? buffers;
      for (let side = 0; side < 2; side++) {
        const samples = sides[side];
        let peak = 0;
        for (let at = 0; at < BLOCK_FRAMES; at++) peak = Math.max(peak, Math.abs(samples[at]));
        peaks[side] = Math.max(peaks[side], peak * gain);
      }
    });
  }

  /** A worklet's only clock counts whole milliseconds, so a second's worth of blocks is summed. */
  #timeRendering(): void {
    const engine = this.#engine;
    let milliseconds = 0;
    let since = engine.now;
    let start = 0;
    function beforeBlock(): void {
      start = Date.now();
    }
    const afterBlock = (): void => {
      milliseconds += Date.now() - start;
      const seconds = (engine.now - since) / engine.sampleRate;
      if (seconds < 1) return;
      this.load = milliseconds / 1000 / seconds;
      milliseconds = 0;
      since = engine.now;
    };
    engine.observe({ beforeBlock, afterBlock });
  }
}

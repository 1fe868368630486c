import { BLOCK_FRAMES, decibelsToGain, type Bus, type Engine } from "../../engine/index.ts";
import type { BusProfile } from "../../link/profiler/reports.ts";
import { duckOf } from "../mixing/ducking.ts";
import { watchStages } from "./stage-shares.ts";

/** Measures every bus, and the time that rendering takes. */
export class Meters {
  enabled = true;
  load = 0;
  /** Called with each bus that the engine makes from now on. */
  onBus?: (bus: Bus) => void;
  readonly #engine: Engine;
  readonly #peaks = new Map<Bus, Float64Array>();

  constructor(engine: Engine) {
    this.#engine = engine;
    for (const bus of engine.buses) this.#measure(bus);
    const busOf = engine.bus.bind(engine);
    engine.bus = (record): Bus => {
      const bus = busOf(record);
      if (!this.#peaks.has(bus)) this.#measure(bus);
      return bus;
    };
    this.#timeRendering();
  }

  /** Starts the peaks afresh. */
  read(): BusProfile[] {
    return [...this.#peaks].map(([{ record }, held]) => {
      const peaks = [...held];
      held.fill(0);
      return { id: record.id, peaks, ducking: duckOf(this.#engine, record.id) };
    });
  }

  #measure(bus: Bus): void {
    const { buffers, outlet } = bus;
    const peaks = new Float64Array(2);
    this.#peaks.set(bus, peaks);
    watchStages(bus);
    this.onBus?.(bus);
    bus.processors.push(() => {
      if (!this.enabled || !outlet.dry.pan.some(Boolean)) return;
      const gain = decibelsToGain(outlet.volume);
      for (let side = 0; side < 2; side++) {
        const samples = buffers[side];
        let peak = 0;
        for (let at = 0; at < BLOCK_FRAMES; at++) peak = Math.max(peak, Math.abs(samples[at]));
        peaks[side] = Math.max(peaks[side], peak * gain);
      }
    });
  }

  /** A worklet's only clock counts whole milliseconds, so a second's worth of blocks is summed. */
  #timeRendering(): void {
    const engine = this.#engine;
    const render = engine.render.bind(engine);
    let milliseconds = 0;
    let since = engine.now;
    engine.render = (): void => {
      const start = Date.now();
      render();
      milliseconds += Date.now() - start;
      const seconds = (engine.now - since) / engine.sampleRate;
      if (seconds < 1) return;
      this.load = milliseconds / 1000 / seconds;
      milliseconds = 0;
      since = engine.now;
    };
  }
}

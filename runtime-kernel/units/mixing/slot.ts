import type { Bus, Effect, Holder, Live, PluginUnit, Voice } from "../../engine/index.ts";
import type { EffectChain } from "../../link/mixing/inserts.ts";
import { LiveSettings, pluginContext } from "./plugin-host.ts";

export type SlotRecord = Live<EffectChain[number]>;

/** Faults that one effect is made again after, before it is bypassed for good. */
const MAX_RESETS = 3;

/** One in-place effect on one voice or bus. A fault in it reaches nothing else. */
export class Slot {
  readonly record: SlotRecord;
  /** Its impulse response has not arrived. */
  waiting = false;
  readonly #subject: Voice | Bus;
  readonly #channels: number;
  readonly #settings: LiveSettings;
  readonly #bypassProperty: string;
  #effect?: Effect<object>;
  #response?: { sampleRate: number; channels: Float32Array[] };
  #bypassed = false;
  #faults = 0;

  constructor(record: SlotRecord, subject: Voice | Bus, channels: number) {
    this.record = record;
    this.#subject = subject;
    this.#channels = channels;
    this.#settings = new LiveSettings(record.settings, record, subject);
    this.#bypassProperty = `bypassEffect${record.slot}`;

    const { response } = record;
    if (!response) return;
    this.waiting = true;
    subject.engine.media.request(response, (samples) => {
      this.waiting = false;
      if (samples) this.#response = { sampleRate: response.sampleRate, channels: samples };
      else this.#faults = Infinity;
    });
  }

  /** `owner` holds the bypass properties. */
  update(owner: Holder): void {
    const subject = this.#subject;
    const { engine } = subject;
    this.#bypassed =
      engine.value(owner, "bypassAllEffects", subject) >= 0.5 ||
      engine.value(owner, this.#bypassProperty, subject, +!!this.record.bypassed) >= 0.5;
    // Bypassing clears an effect's state.
    if (this.#bypassed) this.#effect = undefined;
    try {
      if (this.#settings.refresh()) this.#effect?.update(this.#settings.current);
    } catch (error) {
      this.#fail(error);
    }
  }

  tail(): number {
    return this.#effect?.tail() ?? 0;
  }

  process(buffers: Float32Array[], frames: number): void {
    if (this.#bypassed || this.waiting || this.#faults > MAX_RESETS) return;
    try {
      this.#effect ??= (this.record.unit as PluginUnit<object>).createEffect!(
        pluginContext(this.#subject, this.#channels),
        this.#settings.current,
        this.#response,
      );
      this.#effect.process(buffers, frames);
      let sum = 0;
      for (const samples of buffers) for (let at = 0; at < frames; at++) sum += samples[at];
      if (!Number.isFinite(sum)) throw new Error("its output was not finite");
    } catch (error) {
      for (const samples of buffers) samples.fill(0, 0, frames);
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    this.#effect = undefined;
    const outcome = ++this.#faults > MAX_RESETS ? "bypassed" : "reset";
    this.#subject.engine.report(
      "ERR_EFFECT_FAULT",
      `An effect was ${outcome}: ${error}`,
      this.#subject,
    );
  }
}

import type { Bus, Live, Voice } from "../../engine/index.ts";
import type { EffectChain, InsertsSettings } from "../../link/mixing/inserts.ts";
import { HostedEffect } from "./hosted-effect.ts";
import { createReplacements, slotKey, type EffectRecord } from "./slot-overrides.ts";

export type Inserts = Live<InsertsSettings>;
export type SlotRecord = Live<EffectChain[number]>;

/** One place in a chain: which effect it holds now, and whether that is bypassed. */
export class Slot {
  hosted?: HostedEffect;
  /** Set as it is handed on to the next voice: it takes only these frames, and has no tail. */
  lastFrames?: number = undefined;
  /** The last voice to have taken it. */
  voice?: Voice = undefined;
  readonly #inserts: Inserts;
  readonly #record: SlotRecord;
  readonly #subject: Voice | Bus;
  readonly #channels: number;
  readonly #key: string;
  readonly #allKey: string;
  readonly #property: string;
  #bypassed = false;

  constructor(inserts: Inserts, record: SlotRecord, subject: Voice | Bus, channels: number) {
    this.#inserts = inserts;
    this.#record = record;
    this.#subject = subject;
    this.#channels = channels;
    this.#key = slotKey(inserts.owner, record.slot);
    this.#allKey = slotKey(inserts.owner, "all");
    this.#property = `bypassEffect${record.slot}`;
    this.update();
  }

  /** The effect, unless the sound passes it by. */
  get active(): HostedEffect | undefined {
    return !this.#bypassed && this.hosted?.usable ? this.hosted : undefined;
  }

  get waiting(): boolean {
    return !this.#bypassed && !!this.hosted?.waiting;
  }

  process(buffers: Float32Array[], frames: number): void {
    const taken = this.lastFrames ?? frames;
    if (taken) this.active?.process(buffers, taken);
  }

  /** Frames for which it may still sound once its input ends. */
  tail(): number {
    return this.lastFrames === undefined ? (this.active?.tail ?? 0) : 0;
  }

  update(): void {
    const subject = this.#subject;
    const replacement = subject.engine.use(createReplacements).get(this.#key);
    const authored = this.#record.unit && (this.#record as EffectRecord);
    const record = replacement === undefined ? authored : (replacement ?? undefined);
    this.#bypassed =
      this.#isOn("bypassAllEffects", this.#allKey, this.#inserts.bypassAllEffects ?? 0) ||
      this.#isOn(this.#property, this.#key, +!!this.#record.bypassed);

    const replaced = record !== this.hosted?.record;
    // Bypassing clears an effect's state.
    if (replaced || this.#bypassed) this.hosted?.retire();
    if (replaced) this.hosted = record && new HostedEffect(record, subject, this.#channels);
    else this.hosted?.update();
  }

  /** An action's value stands in for the authored one, and RTPCs and states act on either. */
  #isOn(property: string, key: string, authored: number): boolean {
    const subject = this.#subject;
    const { engine } = subject;
    const own = subject.emitter?.values.get(key);
    const base = own ?? engine.values.get(key) ?? authored;
    return engine.value(this.#inserts, property, subject, base) >= 0.5;
  }
}

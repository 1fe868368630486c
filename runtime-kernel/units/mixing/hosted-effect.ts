import { BLOCK_FRAMES, blockBuffers, decibelsToGain } from "../../engine/index.ts";
import type { Bus, Effect, LengthEffect, PluginContext, PluginUnit } from "../../engine/index.ts";
import type { Source, Task, Unit, Voice } from "../../engine/index.ts";
import type { StandIn } from "../../link/unit.ts";
import { AwaitedMedia } from "../loading/awaited-media.ts";
import { surroundOf } from "../surround/present.ts";
import { LiveSettings, pluginContext, requireFinite } from "./plugin-host.ts";
import type { EffectRecord } from "./slot-overrides.ts";

/** Faults that one effect is made again after, before it is bypassed for good. */
const MAX_RESETS = 3;

/** One effect on one voice or bus. It is made when first needed, and its faults stay inside. */
export class HostedEffect {
  readonly record: EffectRecord;
  /** It pulls its own input, through `pull`, and does not `process`. */
  readonly changesLength: boolean;
  readonly #subject: Voice | Bus;
  readonly #unit: PluginUnit<object> & StandIn;
  readonly #context: PluginContext;
  readonly #settings: LiveSettings;
  readonly #fall = new Set<Task>();
  #effect?: Effect<object> | LengthEffect<object>;
  readonly #response?: AwaitedMedia;
  /** The frame after which a sound is better without the effect than later still. */
  readonly #codeDeadline: number;
  #faults = 0;

  constructor(record: EffectRecord, subject: Voice | Bus, channels: number) {
    this.record = record;
    this.#subject = subject;
    this.#unit = record.unit as PluginUnit<object>;
    this.changesLength = !!this.#unit.createLengthEffect;
    this.#context = pluginContext(subject, channels, [
      record.parameter,
      ...(record.moreParameters ?? []),
    ]);
    this.#settings = new LiveSettings(record, record, subject);
    this.#context.isFixed = this.#settings.isFixed;

    const { engine } = subject;
    this.#response = record.response && new AwaitedMedia(engine, record.response);
    // A wait for the response is time in which to rehearse, if no `load` has had that done.
    if (this.#response?.waiting) (record.unit as Partial<Unit>).command?.(engine);
    this.#codeDeadline = engine.now + engine.frames(engine.options.maxLateSeconds ?? 1);
  }

  /** Its code or its impulse response has neither arrived nor failed. */
  get waiting(): boolean {
    const { awaited } = this.#unit;
    if (awaited && !awaited.failed && this.#subject.engine.now < this.#codeDeadline) return true;
    return !!this.#response?.waiting;
  }

  /**
   * Without its code or impulse response it is passed by, until they come. On an aux bus that would
   * double the sounds that send to it, so there it gives its dry part alone.
   */
  get usable(): boolean {
    const subject = this.#subject;
    const isAux = "record" in subject && !!subject.record.aux;
    const isComplete = (this.#response?.poll() ?? true) && !this.#unit.awaited;
    return this.#faults <= MAX_RESETS && (isComplete || isAux);
  }

  /** Frames for which it may still sound once its input ends. */
  get tail(): number {
    try {
      const effect = this.#effect as Partial<Effect<object>> | undefined;
      return Math.max(Math.ceil(effect?.tail?.() ?? 0) || 0, 0);
    } catch (error) {
      this.#fail(error);
      return 0;
    }
  }

  update(): void {
    try {
      if (this.#settings.refresh()) this.#effect?.update(this.#settings.current);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** `buffers` holds exactly its channels. */
  process(buffers: Float32Array[], frames: number): void {
    const lacksResponse = this.#response && !this.#response.samples;
    if (lacksResponse || this.#unit.awaited) return this.#keepDry(buffers, frames);
    try {
      const effect = (this.#effect ??= this.#create()) as Effect<object>;
      effect.process(buffers, frames);
      requireFinite(buffers, buffers.length, frames);
    } catch (error) {
      this.#fail(error, buffers);
    }
  }

  pull(input: Source, buffers: Float32Array[], frames: number, speed: number): number {
    try {
      this.#effect ??= this.#unit.createLengthEffect!(this.#context, this.#settings.current, input);
      const made = (this.#effect as LengthEffect<object>).read(buffers, frames, speed);
      requireFinite(buffers, input.channels, made);
      return made;
    } catch (error) {
      this.#fail(error, buffers);
      return frames;
    }
  }

  /** Forgets its state. */
  clear(): void {
    (this.#effect as Partial<Effect<object>> | undefined)?.end?.();
    this.#effect = undefined;
  }

  /** Takes it out of the mix. A meter runs on over silence, or its parameter would stay up. */
  retire(): void {
    const { engine } = this.#subject;
    const meter = this.record.parameter && (this.#effect as Effect<object> | undefined);
    const end = engine.now + this.tail;
    this.clear();
    if (!meter) return;
    const silence = blockBuffers(this.#context.channels);
    const fall = (): void => {
      meter.process(silence, BLOCK_FRAMES);
      if (engine.now < end) engine.scheduler.add(engine.now + BLOCK_FRAMES, fall, this.#fall);
    };
    engine.scheduler.add(engine.now, fall, this.#fall);
  }

  #keepDry(buffers: Float32Array[], frames: number): void {
    const { dryLevel = -Infinity } = this.#settings.current as { dryLevel?: number };
    const gain = decibelsToGain(dryLevel);
    for (const samples of buffers)
      for (let frame = 0; frame < frames; frame++) samples[frame] *= gain;
  }

  #create(): Effect<object> {
    this.#fall.clear();
    const subject = this.#subject;
    const given = [this.#context, this.#settings.current, this.#response?.samples] as const;
    if (this.#context.channels <= 2) return this.#unit.createEffect!(...given);
    return surroundOf(subject.engine).speakers!.effectFor(subject, this.#unit, ...given);
  }

  #fail(error: unknown, spoiled: Float32Array[] = []): void {
    for (const samples of spoiled) samples.fill(0);
    this.clear();
    const outcome = ++this.#faults > MAX_RESETS ? "bypassed" : "reset";
    const message = `An effect was ${outcome}: ${error}`;
    this.#subject.engine.report("ERR_EFFECT_FAULT", message, this.#subject);
  }
}

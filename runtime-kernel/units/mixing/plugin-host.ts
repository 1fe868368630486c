import { BLOCK_FRAMES, type Holder, type Outlet, type PluginContext } from "../../engine/index.ts";
import type { Bus, Subject } from "../../engine/index.ts";

type Settings = Record<string, unknown>;

/** A plug-in's settings as its modifiers leave them. */
export class LiveSettings {
  readonly current: Settings;
  readonly #base: Settings;
  readonly #holder: Holder;
  readonly #subject: Subject;

  constructor(base: object, holder: Holder, subject: Subject) {
    this.current = { ...base };
    this.#base = base as Settings;
    this.#holder = holder;
    this.#subject = subject;
    this.refresh();
  }

  /** Returns whether any setting changed. */
  refresh(): boolean {
    const subject = this.#subject;
    let changed = false;
    if (!this.#holder.modifiers) return changed;
    for (const { property } of this.#holder.modifiers) {
      const base = Number(this.#base[property]) || 0;
      const value = subject.engine.value(this.#holder, property, subject, base);
      changed ||= value !== this.current[property];
      this.current[property] = value;
    }
    return changed;
  }
}

export function pluginContext(
  subject: Subject & { outlet: Outlet },
  channels: number,
): PluginContext {
  const { engine } = subject;
  const input = { channels: engine.input, offset: 0 };
  return {
    sampleRate: engine.sampleRate,
    channels,
    random: () => engine.random(),
    setParameter: (id, value, global) =>
      engine.store(
        { kind: "parameter", id, key: `parameter${id}` },
        value,
        global ? undefined : subject.emitter,
      ),
    downstreamVolume(): number {
      let volume = 0;
      let outlet: Outlet | undefined = subject.outlet;
      for (; outlet; outlet = (outlet.dry.destination as Partial<Bus>).outlet) {
        volume += outlet.volume + outlet.dry.volume;
      }
      return volume;
    },
    input(): typeof input {
      input.channels = engine.input;
      input.offset = engine.now % BLOCK_FRAMES;
      return input;
    },
  };
}

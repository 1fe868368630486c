import { BLOCK_FRAMES, type Holder, type Outlet, type PluginContext } from "../../engine/index.ts";
import type { Bus, Live, Subject, SyncRecord, Voice } from "../../engine/index.ts";
import type { PluginRecord } from "../../link/plugin.ts";

type Settings = Record<string, unknown>;

/** A plug-in's settings as its modifiers leave them. */
export class LiveSettings {
  readonly current: Settings;
  readonly #plugin: Live<PluginRecord>;
  readonly #holder: Holder;
  readonly #subject: Subject;

  constructor(plugin: Live<PluginRecord>, holder: Holder, subject: Subject) {
    this.current = { ...plugin.settings };
    this.#plugin = plugin;
    this.#holder = holder;
    this.#subject = subject;
    this.refresh();
  }

  readonly isFixed = (setting: string): boolean =>
    !this.#holder.modifiers?.some(
      ({ property }) => (this.#plugin.settingNames?.[property] ?? property) === setting,
    );

  /** Returns whether any setting changed. */
  refresh(): boolean {
    const subject = this.#subject;
    const { settings, settingNames } = this.#plugin;
    let changed = false;
    if (!this.#holder.modifiers) return changed;
    for (const { property } of this.#holder.modifiers) {
      const key = settingNames?.[property] ?? property;
      const base = Number((settings as Settings)[key]) || 0;
      const value = subject.engine.value(this.#holder, property, subject, base);
      changed ||= value !== this.current[key];
      this.current[key] = value;
    }
    return changed;
  }
}

/** One sample that is not a number would spread to every effect and filter after it. */
export function requireFinite(buffers: Float32Array[], channels: number, frames: number): void {
  let sum = 0;
  for (let channel = 0; channel < channels; channel++) {
    const samples = buffers[channel];
    for (let at = 0; at < frames; at++) sum += samples[at];
  }
  if (!Number.isFinite(sum)) throw new Error("A plug-in's output was not finite.");
}

export function pluginContext(
  subject: Voice | Bus,
  channels: number,
  parameters: readonly (SyncRecord | undefined)[] = [],
): PluginContext {
  const { engine } = subject;
  const input = { channels: engine.input, offset: 0 };
  return {
    sampleRate: engine.sampleRate,
    channels,
    random: () => engine.random(),
    use: (create, key) => engine.use(create, key),
    setParameter(id: number, value: number, global: boolean): void {
      // Emitter 0 stands for the global level.
      const level = !global && subject.emitter?.id ? subject.emitter : undefined;
      for (let index = 0; index < parameters.length; index++) {
        const parameter = parameters[index];
        if (parameter?.id === id) engine.setSync(parameter, value, level);
      }
    },
    // Buses render once the engine has reached the end of their block.
    frame: () => engine.now - ("record" in subject ? BLOCK_FRAMES : 0),
    gameObject: () => subject.emitter ?? subject.listener,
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

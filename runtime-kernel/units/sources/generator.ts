import type { Live, PluginUnit, Voice, VoiceSource } from "../../engine/index.ts";
import type { GeneratorSettings } from "../../link/mixing/generator.ts";
import type { Controllable } from "../actions/controllable.ts";
import type { TimedSource } from "../dsp/passes.ts";
import { LiveSettings, pluginContext, requireFinite } from "../mixing/plugin-host.ts";

/** A source that throws, or makes NaN, fails its own voice and nothing else. */
export function open(record: Live<GeneratorSettings>, voice: Voice, loops: number): VoiceSource {
  const unit = record.plugin.unit as PluginUnit<object>;
  const settings = new LiveSettings(record.plugin, record, voice);
  const source = unit.createSource!(pluginContext(voice, 1), settings.current, loops);
  const { channels } = source;
  if (channels !== 1 && channels !== 2) throw new Error("A source must have 1 or 2 channels.");
  voice.outlet.stages.push(() => {
    if (settings.refresh()) source.update(settings.current);
  });
  const controls: Controllable = voice;
  controls.break = source.break?.bind(source);
  controls.seek = source.seek?.bind(source);
  const { framesLeft } = source as Partial<TimedSource<object>>;
  const progress = { made: 0, left: () => framesLeft?.(voice.speed) ?? Infinity };
  controls.progress = progress;
  return {
    channels,
    read(buffers: Float32Array[], frames: number, speed: number): number {
      const made = source.read(buffers, frames, speed);
      if (!(made >= 0 && made <= frames)) throw new Error(`A source said it made ${made} frames.`);
      requireFinite(buffers, channels, made);
      progress.made += made;
      return Math.floor(made);
    },
  };
}

import type { Live, PluginUnit, SourcePlugin, Voice, VoiceSource } from "../../engine/index.ts";
import type { GeneratorSettings } from "../../link/mixing/generator.ts";
import { crossfadeJump } from "../actions/seek-crossfade.ts";
import type { TimedSource } from "../dsp/passes.ts";
import { LiveSettings, pluginContext, requireFinite } from "../mixing/plugin-host.ts";

/** A source that throws, or makes NaN, fails its own voice and nothing else. */
export function open(record: Live<GeneratorSettings>, voice: Voice, loops: number): VoiceSource {
  const unit = record.plugin.unit as PluginUnit<object>;
  const settings = new LiveSettings(record.plugin, record, voice);
  const create = (passes: number): SourcePlugin<object> & Partial<TimedSource<object>> =>
    unit.createSource!(pluginContext(voice, 1), settings.current, passes);
  let source = create(loops);
  let broken = false;
  const { channels } = source;
  if (channels !== 1 && channels !== 2) throw new Error("A source must have 1 or 2 channels.");
  voice.outlet.stages.add("settings", () => {
    if (settings.refresh()) source.update(settings.current);
  });

  function leaveLoop(): void {
    broken = true;
    source.break!();
  }
  function seek(position: number, relative: boolean): void {
    crossfadeJump(voice);
    source.seek!(position, relative);
  }
  const progress = { made: 0, left: () => source.framesLeft?.(voice.speed) ?? Infinity };
  voice.setPlayer({ break: source.break && leaveLoop, seek: source.seek && seek, progress });

  function read(buffers: Float32Array[], frames: number, speed: number): number {
    const made = source.read(buffers, frames, speed);
    if (!(made >= 0 && made <= frames)) throw new Error(`A source said it made ${made} frames.`);
    requireFinite(buffers, channels, made);
    progress.made += made;
    return Math.floor(made);
  }
  return {
    channels,
    read,
    // Only a source plug-in knows its own length, so one that will end is run.
    skip: (frames, speed) =>
      loops || broken ? read(voice.engine.innerLoops.voiceScratch, frames, speed) : frames,
    rewind(): void {
      const passes = voice.drawLoops();
      source = create(broken ? 1 : passes);
      progress.made = 0;
    },
  };
}

import type { Live, PluginUnit, Voice, VoiceSource } from "../../engine/index.ts";
import type { GeneratorSettings } from "../../link/mixing/generator.ts";
import { LiveSettings, pluginContext } from "../mixing/plugin-host.ts";

export function open(record: Live<GeneratorSettings>, voice: Voice, loops: number): VoiceSource {
  const unit = record.plugin.unit as PluginUnit<object>;
  const settings = new LiveSettings(record.plugin.settings, record, voice);
  const source = unit.createSource!(pluginContext(voice, 1), settings.current, loops);
  voice.outlet.stages.push(() => {
    if (settings.refresh()) source.update(settings.current);
  });
  return source;
}

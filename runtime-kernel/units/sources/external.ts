import { Sampler, type Live } from "../../engine/index.ts";
import type { Voice, VoiceSource } from "../../engine/index.ts";
import type { ExternalSource } from "../../link/containers/external-source.ts";

/** The audio for one source of one post. It has no channels if it could not be loaded. */
export interface Supply {
  readonly sampleRate: number;
  readonly channels?: Float32Array[];
}

/** By playing event, then by source ID. */
export const createSupplies = (): Map<number, Map<number, Supply>> => new Map();

export function open(source: Live<ExternalSource>, voice: Voice, loops: number): VoiceSource {
  const { engine } = voice;
  const supply = engine.use(createSupplies).get(voice.event.id)?.get(source.id);
  if (!supply?.channels) {
    // The game thread has already reported audio that it could not load.
    if (!supply) {
      const message = `No audio was given for the external source ${source.name}. Use postExternal().`;
      engine.report("WARN_EXTERNAL_SOURCE", message, voice);
    }
    voice.stop(0, undefined, "failed");
    return { channels: 1, read: () => 0 };
  }
  const { sampleRate, channels } = supply;
  const shape = { sampleRate, channels: channels.length, frames: channels[0].length };
  voice.sampler = new Sampler(engine, shape, loops);
  voice.sampler.chunk = channels;
  return voice.sampler;
}

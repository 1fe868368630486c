import { ATTEMPTS_TO_START } from "../../engine/index.ts";
import type { Engine, Playback, Voice, VoiceSource } from "../../engine/index.ts";
import { createStreamChunks } from "./stream-chunks.ts";
import { hold, takeUp } from "./stream-holds.ts";
import { layoutOf, type StreamRecord } from "./stream-layout.ts";
import { StreamSampler } from "./stream-sampler.ts";

/** A start this near the end of a chunk needs the next one too. */
const LEAD_SECONDS = 0.5;

export function open(stream: StreamRecord, voice: Voice, loops: number): VoiceSource {
  voice.sampler = new StreamSampler(voice, stream, loops);
  takeUp(stream.chunks[0], voice);
  return voice.sampler;
}

/** For a container that has chosen the stream, to start later with no wait. */
export function holdStart(stream: StreamRecord, above: Playback): void {
  hold(stream.chunks[0], above);
}

/** Asks for the chunks of a start at `frame`, and says whether each is here or has failed. */
export function prepare(stream: StreamRecord, engine: Engine, frame: number): boolean {
  const store = engine.use(createStreamChunks);
  const layout = layoutOf(engine, stream);
  const last = layout.indexAt(frame + LEAD_SECONDS * stream.sampleRate);
  let ready = true;
  for (let index = layout.indexAt(frame - 1); index <= last; index++) {
    const chunk = stream.chunks[index];
    store.reserve(chunk);
    ready &&= engine.media.decoded.has(chunk) || store.failuresOf(chunk) >= ATTEMPTS_TO_START;
  }
  return ready;
}

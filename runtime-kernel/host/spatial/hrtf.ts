import unit from "#unit/spatial/hrtf";
import type { WebAudio } from "../create-audio.ts";
import { codedError } from "../diagnostics.ts";
import type { Emitter } from "../handles.ts";
import { headResponses } from "./head-responses.ts";

/** A browser may load its HRTF data in the background, and be silent until it has. */
const ATTEMPTS = 4;

/** Measures the browser's own HRTF panner and gives the result to the engine. Call it once. */
export async function loadHrtf(audio: WebAudio): Promise<void> {
  const { session, context } = audio;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const responses = context && (await headResponses(context.sampleRate));
    if (responses) return session.send([unit], [responses]);
  }
  throw codedError("ERR_NO_HRTF", "loadHrtf() needs a browser with a working HRTF panner.");
}

/** Renders for headphones the 3D sounds that start on an emitter from now on. They keep their buses. */
export function setHrtf(emitter: Emitter, enabled: boolean): void {
  if (!emitter.disposed) emitter.session.send([unit, emitter.id, enabled]);
}

import unit from "#unit/spatial/hrtf";
import { BOOLEAN, check } from "../checks.ts";
import type { WebAudio } from "../create-audio.ts";
import { codedError } from "../diagnostics.ts";
import { AUDIO, EMITTER } from "../handle-rules.ts";
import type { Emitter } from "../handles.ts";
import { perSession } from "../loading/per-session.ts";
import type { Session } from "../session.ts";
import { headResponses } from "./head-responses.ts";

/** A browser may load its HRTF data in the background, and be silent until it has. */
const ATTEMPTS = 4;

async function measure(session: Session): Promise<void> {
  const { context } = session;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const responses = context && (await headResponses(context.sampleRate));
    if (responses) return session.send([unit], [responses]);
  }
  throw codedError("ERR_NO_HRTF", "Rendering for headphones needs a working HRTF panner.");
}

/** Measures the browser's own HRTF panner, once, and gives the result to the engine. */
export async function loadHrtf(audio: WebAudio): Promise<void> {
  check("loadHrtf", "audio", audio, AUDIO);
  await perSession(audio.session, measure);
}

function measureUnasked(session: Session): void {
  const loading = perSession(session, measure).catch(({ code = "ERR_NO_HRTF", message }) =>
    session.receive(["diagnostic", code, message]),
  );
  session.supplies.add(loading);
}

/** Renders for headphones the 3D sounds that start on an emitter from now on. They keep their buses. */
export function setHrtf(emitter: Emitter, enabled: boolean): void {
  check("setHrtf", "emitter", emitter, EMITTER);
  check("setHrtf", "enabled", enabled, BOOLEAN);
  if (enabled && emitter.session.context) perSession(emitter.session, measureUnasked);
  emitter.send([unit, emitter.id, enabled]);
}

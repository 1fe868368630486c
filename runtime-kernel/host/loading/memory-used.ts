import unit from "#unit/loading/memory-used";
import { check } from "../checks.ts";
import { echo } from "../echo.ts";
import { AUDIO } from "../handle-rules.ts";
import type { Audio } from "../handles.ts";
import type { Session } from "../session.ts";
import { perSession } from "./per-session.ts";

function createReading(session: Session): { bytes: number } {
  const reading = { bytes: 0 };
  session.handlers.memoryUsed = (bytes: number) => (reading.bytes = bytes);
  session.cleanUps.push(() => (reading.bytes = 0));
  return reading;
}

/** The bytes of decoded audio that the engine holds. */
export async function memoryUsed(audio: Audio): Promise<number> {
  check("memoryUsed", "audio", audio, AUDIO);
  const { session } = audio;
  const reading = perSession(session, createReading);
  session.send([unit]);
  await echo(session);
  return reading.bytes;
}

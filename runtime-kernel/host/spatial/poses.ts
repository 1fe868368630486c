import unit from "#unit/spatial/poses";
import { GLOBAL, POSE_ORIENTATION, POSE_POSITION } from "../../link/protocol.ts";
import type { Audio, Emitter } from "../handles.ts";
import { perSession } from "../loading/per-session.ts";
import type { Session } from "../session.ts";

/** Poses wait with the session's moves, so that a frame's worth travels as one array. */
function createQueue(session: Session): number[] {
  const poses: number[] = [];
  session.batches.push(() => {
    if (!poses.length) return;
    const payload = new Float64Array(poses);
    poses.length = 0;
    session.send([unit], [payload]);
  });
  return poses;
}

function queueOf(session: Session): number[] {
  session.outbox.sendSoon();
  return perSession(session, createQueue);
}

/** Where the listener is: at the origin until this is called. One that is not finite is ignored. */
export function setListenerPosition(audio: Audio, x: number, y: number, z: number): void {
  if (Number.isFinite(x + y + z))
    queueOf(audio.session).push(POSE_POSITION, GLOBAL, x, y, z, 0, 0, 0);
}

/**
 * The way that an emitter faces, for its cone. Until this is called it faces the listener. Vectors
 * need not be of unit length or at right angles. One that is zero or not finite is ignored.
 */
export function setOrientation(
  emitter: Emitter,
  x: number,
  y: number,
  z: number,
  upX = 0,
  upY = 1,
  upZ = 0,
): void {
  const size = (x * x + y * y + z * z) * (upX * upX + upY * upY + upZ * upZ);
  if (!emitter.use() || !(size > 0 && size < Infinity)) return;
  queueOf(emitter.session).push(POSE_ORIENTATION, emitter.id, x, y, z, upX, upY, upZ);
}

/** The way that the listener faces: along -Z until this is called, or +Z if left-handed. */
export function setListenerOrientation(
  audio: Audio,
  x: number,
  y: number,
  z: number,
  upX = 0,
  upY = 1,
  upZ = 0,
): void {
  // The `Audio` object's number, 0, stands for the listener.
  setOrientation(audio as unknown as Emitter, x, y, z, upX, upY, upZ);
}

import unit from "#unit/spatial/poses";
import { POSE_ORIENTATION, POSE_POSITION } from "../../link/protocol.ts";
import { check } from "../checks.ts";
import { EMITTER, LISTENER } from "../handle-rules.ts";
import type { Audio, Emitter, Poster } from "../handles.ts";
import { perSession } from "../loading/per-session.ts";
import { isUsableVector, within } from "../numbers.ts";
import type { Session } from "../session.ts";
import type { Listener } from "./listeners.ts";
import { largestOf } from "./set-positions.ts";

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

const UP_NAMES = ["upX", "upY", "upZ"];

function turn(
  call: string,
  target: Poster,
  x: number,
  y: number,
  z: number,
  upX: number,
  upY: number,
  upZ: number,
): void {
  const { session } = target;
  const hasFront = isUsableVector(session, call, x, y, z);
  if (!isUsableVector(session, call, upX, upY, upZ, UP_NAMES) || !hasFront) return;
  const front = largestOf(x, y, z);
  const up = largestOf(upX, upY, upZ);
  if (!front || !up || !target.use()) return;
  const queue = queueOf(session);
  queue.push(POSE_ORIENTATION, target.id, x / front, y / front, z / front);
  queue.push(upX / up, upY / up, upZ / up);
}

/** Where a listener is: at the origin until this is called. One that is not finite is ignored. */
export function setListenerPosition(
  listener: Audio | Listener,
  x: number,
  y: number,
  z: number,
): void {
  check("setListenerPosition", "listener", listener, LISTENER);
  const { session } = listener;
  if (!isUsableVector(session, "setListenerPosition", x, y, z) || !listener.use()) return;
  queueOf(session).push(POSE_POSITION, listener.id, within(x), within(y), within(z), 0, 0, 0);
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
  check("setOrientation", "emitter", emitter, EMITTER);
  turn("setOrientation", emitter, x, y, z, upX, upY, upZ);
}

/** The way that a listener faces: along -Z until this is called, or +Z if left-handed. */
export function setListenerOrientation(
  listener: Audio | Listener,
  x: number,
  y: number,
  z: number,
  upX = 0,
  upY = 1,
  upZ = 0,
): void {
  check("setListenerOrientation", "listener", listener, LISTENER);
  turn("setListenerOrientation", listener, x, y, z, upX, upY, upZ);
}

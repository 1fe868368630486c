import unit from "#unit/spatial/poses";
import type { Audio, Emitter } from "../handles.ts";
import type { Session } from "../session.ts";

const LISTENER_POSITION = -1;

const queues = /* @__PURE__ */ new WeakMap<Session, number[]>();

/** Poses wait with the session's moves, so that a frame's worth travels as one array. */
function queueOf(session: Session): number[] {
  if (!queues.has(session)) {
    const poses: number[] = [];
    const sendMoves = session.sendMoves.bind(session);
    queues.set(session, poses);
    session.sendMoves = (): void => {
      sendMoves();
      if (!poses.length) return;
      const payload = new Float64Array(poses);
      poses.length = 0;
      session.send([unit], [payload]);
    };
  }
  const queue = queues.get(session)!;
  if (!queue.length) queueMicrotask(() => session.sendMoves());
  return queue;
}

/** Where the listener is: at the origin until this is called. One that is not finite is ignored. */
export function setListenerPosition(audio: Audio, x: number, y: number, z: number): void {
  if (Number.isFinite(x + y + z)) queueOf(audio.session).push(LISTENER_POSITION, x, y, z, 0, 0, 0);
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
  if (emitter.disposed || !(size > 0 && size < Infinity)) return;
  queueOf(emitter.session).push(emitter.id, x, y, z, upX, upY, upZ);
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

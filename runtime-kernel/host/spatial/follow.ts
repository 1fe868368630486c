import { check, checkOptions, oneOf, SECONDS, type Rule } from "../checks.ts";
import { AUDIO, POSTER } from "../handle-rules.ts";
import type { Audio, Emitter } from "../handles.ts";
import { untilDisposed } from "../page/until-disposed.ts";
import type { Session } from "../session.ts";
import { boundsCentreOf, FOLLOWABLE, worldMatrixOf, type Followable } from "./followable.ts";
import type { Listener } from "./listeners.ts";
import { setListenerOrientation, setListenerPosition, setOrientation } from "./poses.ts";
import { VECTOR, type Vector } from "./set-positions.ts";

export interface FollowOptions {
  /** Both by default. */
  readonly only?: "position" | "rotation";
  /** The point that is followed, in the object's own coordinates. Its origin by default. */
  readonly centre?: "boundingBox" | Vector;
  /** Which way the object faces: "+z" by default, but "-z" for a right-handed listener, and in PlayCanvas. */
  readonly front?: "+z" | "-z";
}

const CENTRE: Rule = {
  expects: '"boundingBox" or [x, y, z]',
  isType: (value) => value === "boundingBox" || VECTOR.isType(value),
};

type Target = Audio | Listener | Emitter;

/** Sends its object's pose if that has changed. False once there is nothing left to follow. */
type Follower = () => boolean;

const followersBySession = /* @__PURE__ */ new WeakMap<Session, Map<Target, Follower>>();

function followersOf(session: Session): Map<Target, Follower> {
  if (!followersBySession.has(session)) {
    const followers = new Map<Target, Follower>();
    followersBySession.set(session, followers);
    session.cleanUps.push(() => followers.clear());
  }
  return followersBySession.get(session)!;
}

function createFollower(target: Target, object: Followable, options: FollowOptions): Follower {
  const isListener = !("setPosition" in target);
  const isCamera = isListener && target.session.options.handedness !== "left";
  const facesBack = isCamera || "getWorldTransform" in object;
  const { only, centre = [0, 0, 0], front = facesBack ? "-z" : "+z" } = options;
  const sign = front === "-z" ? -1 : 1;
  const [right, up, deep] = centre === "boundingBox" ? boundsCentreOf(object) : centre;
  const last = new Float64Array(16).fill(NaN);

  return () => {
    if (target.disposed || object.isDisposed?.()) return false;
    const m = worldMatrixOf(object);
    let changed = false;
    for (let index = 0; index < 16; index++) changed ||= m[index] !== last[index];
    if (!changed) return true;
    last.set(m);

    if (only !== "rotation") {
      const x = m[12] + m[0] * right + m[4] * up + m[8] * deep;
      const y = m[13] + m[1] * right + m[5] * up + m[9] * deep;
      const z = m[14] + m[2] * right + m[6] * up + m[10] * deep;
      if (isListener) setListenerPosition(target, x, y, z);
      else target.setPosition(x, y, z);
    }
    if (only !== "position") {
      const turn = isListener ? setListenerOrientation : setOrientation;
      turn(target as Audio & Emitter, sign * m[8], sign * m[9], sign * m[10], m[4], m[5], m[6]);
    }
    return true;
  };
}

/**
 * Makes an emitter or a listener, such as the `Audio` object, take an object's pose now and at
 * each `updateFollowers`. It replaces what it followed before. Returns the function that ends it.
 */
export function follow(
  target: Audio | Listener | Emitter,
  object: Followable,
  options: FollowOptions = {},
): () => void {
  check("follow", "target", target, POSTER);
  check("follow", "object", object, FOLLOWABLE);
  checkOptions("follow", options, {
    only: oneOf("position", "rotation"),
    centre: CENTRE,
    front: oneOf("+z", "-z"),
  });
  const followers = followersOf(target.session);
  const follower = createFollower(target, object, options);
  // three.js works out an object's matrix only as it draws, so a new one would be at the origin.
  if ("matrixWorld" in object) object.updateWorldMatrix?.(true, false);
  follower();
  followers.set(target, follower);
  return () => {
    if (followers.get(target) === follower) followers.delete(target);
  };
}

/** Sends the pose of each followed object that has moved. Call it after drawing a frame. */
export function updateFollowers(audio: Audio): void {
  check("updateFollowers", "audio", audio, AUDIO);
  const followers = followersOf(audio.session);
  for (const [target, follower] of followers) if (!follower()) followers.delete(target);
}

/** Calls `updateFollowers` on each animation frame, until disposal or the returned function. */
export function followEveryFrame(audio: Audio, minSeconds = 0): () => void {
  check("followEveryFrame", "audio", audio, AUDIO);
  check("followEveryFrame", "minSeconds", minSeconds, SECONDS);
  const { signal, stop } = untilDisposed(audio);
  if (signal.aborted) return stop;
  let lastTime = -Infinity;
  let request = requestAnimationFrame(function onFrame(time) {
    request = requestAnimationFrame(onFrame);
    if (time - lastTime < minSeconds * 1000) return;
    lastTime = time;
    updateFollowers(audio);
  });
  signal.addEventListener("abort", () => cancelAnimationFrame(request));
  return stop;
}

import { BLOCK_FRAMES, Voice, type Bus, type Engine } from "../../engine/index.ts";
import type { Room } from "./room.ts";
import type { Route } from "./route.ts";
import { distanceBetween, followPoint } from "./solid.ts";

/** Up to this many far sounds follow every move. More take turns, at this many in each frame. */
const FAR_A_FRAME = 32;
const TURNS_A_SECOND = 60 * FAR_A_FRAME;
/** A move of this share of the way to the listener is a jump, which does not wait its turn. */
const JUMP = 0.25;

/** A voice or a room's reverb that has been more than one room from the listener. */
class Far {
  readonly subject: Voice | Bus;
  route!: Route;
  isListed = false;
  isFar = false;
  /** Moves do not reach it until its turn. */
  resting = false;
  /** It has missed a move. */
  behind = false;
  hasTurn = false;
  emitterVersion = 0;
  listenerVersion = 0;
  jump = 0;
  readonly position = new Float64Array(3);

  constructor(subject: Voice | Bus) {
    this.subject = subject;
  }

  /** Takes a move of its emitter out of the outlet's sight, if nothing else has changed. */
  holdBack(): void {
    const { subject, position } = this;
    const { emitter } = subject;
    if (!emitter?.position || emitter.version === this.emitterVersion) return;
    const isSmall = distanceBetween(emitter.position, position) < this.jump;
    this.emitterVersion = emitter.version;
    if (!followPoint(emitter.position, position) || !isSmall || subject.stale) return;
    subject.outlet.changed();
    this.behind = true;
  }
}

function isNear(room: Room, here: Room): boolean {
  if (room === here) return true;
  for (const portal of room.portals) if (portal.beyond(room) === here) return true;
  return false;
}

/** Bounds the cost of a crowded level: far sounds follow moves in turn, and glide in between. */
export class Pacing {
  readonly #engine: Engine;
  readonly #entries = new WeakMap<Voice | Bus, Far>();
  readonly #list: Far[] = [];
  /** The emitters whose syncs have changed since the last block. */
  readonly #synced = new Set<unknown>();
  #engineVersion = 0;
  #here?: Room = undefined;
  #next = 0;
  #credit = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
    engine.observe({
      beforeBlock: () => this.#step(),
      stored: (_, level) =>
        void this.#synced.add(level && "emitter" in level ? level.emitter : level),
    });
  }

  /** Call it whenever a subject's levels are worked out from its one route. */
  note(subject: Voice | Bus, route: Route): void {
    const isFar = !isNear(route.whereabouts.room, route.field.whereabouts.room);
    const far = this.#entries.get(subject) ?? (isFar ? this.#enter(subject) : undefined);
    if (!far) return;
    const { emitter, listener } = subject;
    far.isFar = isFar;
    far.route = route;
    far.behind = false;
    far.listenerVersion = listener.version;
    if (emitter?.position) {
      far.emitterVersion = emitter.version;
      followPoint(emitter.position, far.position);
      far.jump = JUMP * distanceBetween(far.position, listener.position);
    }
    if (isFar && !far.isListed) this.#list.push(far);
    far.isListed ||= isFar;
  }

  /** From the next block, it follows every move. */
  release(subject: Voice | Bus): void {
    const far = this.#entries.get(subject);
    if (far) far.isFar = false;
  }

  /** For a bus that has left the mix. */
  forget(subject: Bus): void {
    const far = this.#entries.get(subject);
    if (far) far.isFar = far.resting = false;
  }

  #enter(subject: Voice | Bus): Far {
    const far = new Far(subject);
    this.#entries.set(subject, far);
    subject.outlet.stages.add("monitor", () => {
      if (!far.hasTurn) return;
      const frames = this.#engine.frames(this.#list.length / TURNS_A_SECOND);
      if (far.isFar)
        for (const connection of subject.outlet.connections) connection.rampFrames = frames;
      far.hasTurn = false;
    });
    return far;
  }

  #step(): void {
    const engine = this.#engine;
    const list = this.#list;
    const synced = this.#synced;
    const here = list[0]?.route.field.refresh().whereabouts.room;
    const isCrowded = list.length > FAR_A_FRAME;
    const isQuiet = engine.version === this.#engineVersion;
    let kept = 0;
    for (const far of list) {
      const { subject } = far;
      if (subject instanceof Voice && subject.ended) continue;
      if (here !== this.#here && isNear(far.route.whereabouts.room, here)) far.isFar = false;
      if (far.resting !== (isCrowded && far.isFar)) this.#toggle(far);
      far.isListed = far.isFar;
      if (far.isListed) list[kept++] = far;
      if (far.resting && isQuiet && !(synced.size && synced.has(subject.emitter))) far.holdBack();
    }
    list.length = kept;
    this.#here = here;
    this.#engineVersion = engine.version;
    if (synced.size) synced.clear();
    if (isCrowded) this.#giveTurns();
  }

  #toggle(far: Far): void {
    const { subject } = far;
    far.resting = !far.resting;
    if (far.resting) subject.listener.followers.delete(subject);
    else subject.listener.followers.add(subject);
    subject.stale ||= !far.resting;
  }

  #giveTurns(): void {
    const list = this.#list;
    this.#credit += (TURNS_A_SECOND * BLOCK_FRAMES) / this.#engine.sampleRate;
    for (; this.#credit >= 1; this.#credit--) {
      const far = list[(this.#next = (this.#next + 1) % list.length || 0)];
      if (!far || (!far.behind && far.listenerVersion === far.subject.listener.version)) continue;
      far.hasTurn = far.subject.stale = true;
    }
  }
}

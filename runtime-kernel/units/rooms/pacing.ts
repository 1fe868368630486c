import { BLOCK_FRAMES, Voice, type Bus, type Emitter, type Engine } from "../../engine/index.ts";
import type { Room } from "./room.ts";
import type { Route } from "./route.ts";
import { distanceBetween, followPoint } from "./solid.ts";

/** Up to this many far sounds follow every move. More take turns, at this many in each frame. */
const FAR_A_FRAME = 32;
const TURNS_A_SECOND = 60 * FAR_A_FRAME;
/** A move of this share of the way to the listener is a jump, which does not wait its turn. */
const JUMP = 0.25;
/** One that its path has turned down this far takes only every third of its turns. */
const FAINT_DECIBELS = -15;
const FAINT_TURNS = 3;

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
  turnsToPass = 0;
  /** Its subject's, kept here so that looking for moves touches little memory. */
  emitter!: Emitter;
  emitterVersion = 0;
  listenerVersion = 0;
  jump = 0;
  readonly position = new Float64Array(3);

  constructor(subject: Voice | Bus) {
    this.subject = subject;
  }

  /** Takes a move of its emitter out of the outlet's sight, if nothing else has changed. */
  holdBack(): void {
    const { subject, position, emitter } = this;
    this.emitterVersion = emitter.version;
    if (!emitter.position || !this.resting) return;
    const isSmall = distanceBetween(emitter.position, position) < this.jump;
    if (!followPoint(emitter.position, position) || !isSmall || subject.stale) return;
    subject.outlet.changed();
    this.behind = true;
  }
}

function isFaint({ outlet }: Voice | Bus): boolean {
  for (const { volume } of outlet.connections) if (volume > FAINT_DECIBELS) return false;
  return true;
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
  /** Some in the list may have to start or stop resting, or leave it. */
  #untidy = false;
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
    this.#untidy ||= far.isFar !== isFar;
    far.isFar = isFar;
    far.emitter = emitter!;
    far.emitterVersion = emitter!.version;
    far.route = route;
    far.behind = false;
    far.listenerVersion = listener.version;
    if (emitter?.position) {
      followPoint(emitter.position, far.position);
      far.jump = JUMP * distanceBetween(far.position, listener.position);
    }
    if (isFar && !far.isListed) this.#list.push(far);
    far.isListed ||= isFar;
  }

  /** From the next block, it follows every move. */
  release(subject: Voice | Bus): void {
    const far = this.#entries.get(subject);
    this.#untidy ||= !!far?.isFar;
    if (far) far.isFar = false;
  }

  /** For one that has left the mix. */
  forget(subject: Voice | Bus): void {
    const far = this.#entries.get(subject);
    if (far) far.isFar = far.resting = false;
    this.#untidy = true;
  }

  #enter(subject: Voice | Bus): Far {
    const far = new Far(subject);
    this.#entries.set(subject, far);
    if (subject instanceof Voice) subject.cleanUps.push(() => this.forget(subject));
    subject.outlet.stages.add("monitor", () => {
      far.turnsToPass = isFaint(subject) ? FAINT_TURNS - 1 : 0;
      if (!far.hasTurn) return;
      const frames = this.#engine.frames(this.#list.length / TURNS_A_SECOND);
      if (far.isFar)
        for (const connection of subject.outlet.connections) connection.rampFrames = frames;
      far.hasTurn = false;
    });
    return far;
  }

  #step(): void {
    const list = this.#list;
    const synced = this.#synced;
    const { version } = this.#engine;
    const here = list[0]?.route.field.refresh().whereabouts.room;
    if (this.#untidy || here !== this.#here) this.#tidy(here);
    if (list.length > FAR_A_FRAME) {
      // A change for the whole engine must reach them all.
      if (version === this.#engineVersion) this.#holdBackMoves();
      this.#giveTurns();
    }
    this.#engineVersion = version;
    if (synced.size) synced.clear();
  }

  #holdBackMoves(): void {
    const synced = this.#synced;
    for (const far of this.#list) {
      const { emitter } = far;
      if (emitter.version !== far.emitterVersion && !(synced.size && synced.has(emitter)))
        far.holdBack();
    }
  }

  #tidy(here: Room): void {
    const list = this.#list;
    let kept = 0;
    for (const far of list) {
      if (here !== this.#here && isNear(far.route.whereabouts.room, here)) far.isFar = false;
      far.isListed = far.isFar;
      if (far.isListed) list[kept++] = far;
      else if (far.resting) this.#toggle(far);
    }
    list.length = kept;
    for (const far of list) if (far.resting !== kept > FAR_A_FRAME) this.#toggle(far);
    this.#here = here;
    this.#untidy = false;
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
      const far = list[(this.#next = (this.#next + 1) % list.length)];
      if (!far.behind && far.listenerVersion === far.subject.listener.version) continue;
      if (far.turnsToPass-- > 0) continue;
      far.hasTurn = far.subject.stale = true;
    }
  }
}

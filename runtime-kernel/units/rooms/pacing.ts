import { BLOCK_FRAMES, Voice, type Bus, type Engine } from "../../engine/index.ts";
import type { Room } from "./room.ts";
import type { Route } from "./route.ts";
import { distanceBetween, followPoint } from "./solid.ts";
import { Outsider, Rota } from "./turns.ts";

/** Up to this many sounds in other rooms follow every move. More take turns. */
const CROWD = 32;
/** Each sound next door then follows as it would in a game of this many frames a second. */
const NEXT_DOOR_HERTZ = 30;
/** All that are further off share this many turns a second. */
const FAR_TURNS = 60 * CROWD;
/** A move of this share of the way to the listener is a jump, which does not wait its turn. */
const JUMP = 0.25;
/** A far one that its path has turned down this far takes only every third of its turns. */
const FAINT_DECIBELS = -15;
const FAINT_TURNS = 3;

function isFaint({ outlet }: Voice | Bus): boolean {
  for (const { volume } of outlet.connections) if (volume > FAINT_DECIBELS) return false;
  return true;
}

/** A send that is falling silent keeps its short ramp, as it is soon removed. */
function glide({ outlet }: Voice | Bus, frames: number): void {
  for (const way of outlet.connections) {
    if (way === outlet.dry || way.volume > -Infinity) way.rampFrames = frames;
  }
}

/** Bounds the cost of a crowded level: other rooms' sounds follow moves in turn, and glide between. */
export class Pacing {
  readonly #engine: Engine;
  readonly #entries = new WeakMap<Voice | Bus, Outsider>();
  readonly #list: Outsider[] = [];
  readonly #nextDoor = new Rota();
  readonly #far = new Rota();
  /** The emitters whose syncs have changed since the last block. */
  readonly #synced = new Set<unknown>();
  #engineVersion = 0;
  #here?: Room = undefined;
  /** Some in the list may have to start or stop resting, change their rota, or leave. */
  #untidy = false;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#nextDoor.frames = engine.frames(1 / NEXT_DOOR_HERTZ);
    engine.observe({
      beforeBlock: () => this.#step(),
      valueChanged: (_, level) =>
        void this.#synced.add(level && "emitter" in level ? level.emitter : level),
    });
  }

  /** Call it whenever a subject's levels are worked out from its one route. */
  note(subject: Voice | Bus, route: Route): void {
    const rota = this.#rotaFor(route.whereabouts.room, route.field.whereabouts.room);
    const entry = this.#entries.get(subject) ?? (rota && this.#enter(subject));
    if (!entry) return;
    const { emitter, listener } = subject;
    this.#untidy ||= entry.rota !== rota;
    entry.rota = rota;
    entry.emitter = emitter!;
    entry.emitterVersion = emitter!.version;
    entry.route = route;
    entry.behind = false;
    entry.listenerVersion = listener.version;
    if (emitter?.position) {
      followPoint(emitter.position, entry.position);
      entry.jump = JUMP * distanceBetween(entry.position, listener.position);
    }
    if (rota && !entry.isListed) this.#list.push(entry);
    entry.isListed ||= !!rota;
  }

  /** Leaves an update to the subject's next turn, if it takes turns. */
  postpone(subject: Voice | Bus): boolean {
    const entry = this.#entries.get(subject);
    return !!entry?.resting && (entry.behind = true);
  }

  /** From the next block, it follows every move. */
  release(subject: Voice | Bus): void {
    const entry = this.#entries.get(subject);
    this.#untidy ||= !!entry?.rota;
    if (entry) entry.rota = undefined;
  }

  /** For one that has left the mix. */
  forget(subject: Voice | Bus): void {
    const entry = this.#entries.get(subject);
    this.release(subject);
    if (entry) entry.resting = false;
  }

  #rotaFor(room: Room, here: Room): Rota | undefined {
    if (room === here) return undefined;
    for (const portal of here.portals) if (portal.beyond(here) === room) return this.#nextDoor;
    return this.#far;
  }

  #enter(subject: Voice | Bus): Outsider {
    const entry = new Outsider(subject);
    this.#entries.set(subject, entry);
    if (subject instanceof Voice) subject.cleanUps.push(() => this.forget(subject));
    subject.outlet.stages.add("monitor", () => {
      const { rota } = entry;
      entry.turnsToPass = rota === this.#far && isFaint(subject) ? FAINT_TURNS - 1 : 0;
      if (rota && entry.hasTurn) glide(subject, rota.frames);
      entry.hasTurn = false;
    });
    return entry;
  }

  #step(): void {
    const list = this.#list;
    const synced = this.#synced;
    const { version } = this.#engine;
    const here = list[0]?.route.field.refresh().whereabouts.room;
    if (this.#untidy || here !== this.#here) this.#tidy(here);
    if (list.length > CROWD) {
      // A change for the whole engine must reach them all.
      if (version === this.#engineVersion) this.#holdBackMoves();
      this.#nextDoor.giveTurns();
      this.#far.giveTurns();
    }
    this.#engineVersion = version;
    if (synced.size) synced.clear();
  }

  #holdBackMoves(): void {
    const synced = this.#synced;
    for (const entry of this.#list) {
      const { emitter } = entry;
      if (emitter.version !== entry.emitterVersion && !(synced.size && synced.has(emitter)))
        entry.holdBack();
    }
  }

  #tidy(here: Room): void {
    const list = this.#list;
    const far = this.#far;
    let kept = 0;
    this.#nextDoor.members.length = far.members.length = 0;
    for (const entry of list) {
      if (entry.rota && here !== this.#here) {
        entry.rota = this.#rotaFor(entry.route.whereabouts.room, here);
        // The listener's arrival next door, or its leaving, does not wait.
        entry.subject.stale ||= entry.rota !== far;
      }
      entry.isListed = !!entry.rota;
      entry.rota?.members.push(entry);
      if (entry.isListed) list[kept++] = entry;
      else entry.setResting(false);
    }
    list.length = kept;
    for (const entry of list) entry.setResting(kept > CROWD);
    far.frames = Math.max(this.#engine.frames(far.members.length / FAR_TURNS), BLOCK_FRAMES);
    this.#here = here;
    this.#untidy = false;
  }
}

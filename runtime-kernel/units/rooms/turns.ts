import { BLOCK_FRAMES, type Bus, type Emitter, type Voice } from "../../engine/index.ts";
import type { Route } from "./route.ts";
import { distanceBetween, followPoint } from "./solid.ts";

/** A voice or a room's reverb that has been outside the listener's room. */
export class Outsider {
  readonly subject: Voice | Bus;
  route!: Route;
  /** Where it belongs, unless it is to follow every move. */
  rota?: Rota = undefined;
  isListed = false;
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
  /** A move of this length does not wait. */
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

  setResting(resting: boolean): void {
    if (resting === this.resting) return;
    const { subject } = this;
    this.resting = resting;
    subject.followsListener = !resting;
    subject.stale ||= !resting;
  }
}

/** Sounds that catch up with moves one after another, spread evenly over the blocks. */
export class Rota {
  readonly members: Outsider[] = [];
  /** From one of a member's turns to its next. */
  frames = 1;
  #next = 0;
  #credit = 0;

  giveTurns(): void {
    const { members } = this;
    this.#credit += (members.length * BLOCK_FRAMES) / this.frames;
    for (; this.#credit >= 1; this.#credit--) {
      const member = members[(this.#next = (this.#next + 1) % members.length)];
      if (!member.behind && member.listenerVersion === member.subject.listener.version) continue;
      if (member.turnsToPass-- > 0) continue;
      member.hasTurn = member.subject.stale = true;
    }
  }
}

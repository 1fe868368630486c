import { Absence } from "./absence.ts";
import { isAudible } from "./audibility.ts";
import type { Engine } from "./engine.ts";
import { removeFrom } from "./lists.ts";
import { BLOCK_FRAMES } from "./math.ts";
import type { Pools } from "./pools.ts";
import type { Voice } from "./voice.ts";

/** More than any priority, so that being heard counts for more. */
const AUDIBLE = 101;
const ENDED = -2;
const CLOSED = -1;
/** Each waiting voice is looked at once in this many blocks. */
const REVIEW_BLOCKS = 8;
/** Past this many, a voice that loses its slot ends, so that loops posted in error stay bounded. */
const MOST_WAITING = 2048;

/** A voice's claim to a slot: whether it can be heard, and then its priority. */
function worthOf(voice: Voice, hasSlot: boolean): number {
  if (voice.closed) return voice.ended ? ENDED : CLOSED;
  return voice.priority + (!(hasSlot && voice.isSilent) && isAudible(voice) ? AUDIBLE : 0);
}

/** The least worthy of some slots' holders. Of equals, it is the oldest that is stopping, or the oldest. */
function weakestOf(holders: Voice[]): { victim?: Voice; worth: number } {
  let victim: Voice | undefined;
  let worth = Infinity;
  for (const holder of holders) {
    const own = worthOf(holder, true);
    if (own < worth || (own === worth && holder.stopping && !victim!.stopping)) {
      victim = holder;
      worth = own;
    }
  }
  return { victim, worth };
}

/** Decides who gives way when a pool is full. A continuous or paused voice that has no slot waits for one. */
export class Crowding {
  readonly #engine: Engine;
  readonly #pools: Pools;
  readonly #waiting: Voice[] = [];
  readonly #absences = new WeakMap<Voice, Absence>();

  constructor(engine: Engine, pools: Pools) {
    this.#engine = engine;
    this.#pools = pools;
  }

  isWaiting(voice: Voice): boolean {
    return (this.#absences.get(voice)?.state ?? "heard") !== "heard";
  }

  /** Gives a new voice a slot, has it wait for one, or refuses it. */
  admit(voice: Voice): void {
    if (!this.#makeRoomInPool(voice, true)) this.#displace(voice, this.#warn);
    else if (this.#makeRoomInTotal(voice)) this.#pools.poolOf(voice).push(voice);
    else if (!isAudible(voice)) this.#displace(voice, this.#explainTotal);
    else {
      this.#explainTotal(voice);
      voice.stop(0, undefined, "refused");
    }
  }

  /** Gives a slot to a voice that has gone without, if it is worth more than one that has one. */
  readmit(voice: Voice): boolean {
    if (!this.#makeRoomInPool(voice, false) || !this.#makeRoomInTotal(voice)) return false;
    this.stopWaiting(voice);
    this.#pools.poolOf(voice).push(voice);
    this.#absences.get(voice)?.return();
    return true;
  }

  /** Call it before each block. It brings back the waiting voices that can be heard. */
  review(): void {
    const waiting = this.#waiting;
    const turn = (this.#engine.now / BLOCK_FRAMES) % REVIEW_BLOCKS;
    // Once one has found no slot, no other of its pool that is worth no more will.
    let oneShotBar = AUDIBLE - 1;
    let continuousBar = AUDIBLE - 1;
    for (let at = turn; at < waiting.length; at += REVIEW_BLOCKS) {
      const voice = waiting[at];
      const worth = voice.waiting ? 0 : worthOf(voice, false);
      if (worth <= (voice.continuous ? continuousBar : oneShotBar)) continue;
      // The next has moved into its place.
      if (this.readmit(voice)) at -= REVIEW_BLOCKS;
      else if (voice.continuous) continuousBar = worth;
      else oneShotBar = worth;
    }
  }

  /** Among equals, a stopping voice gives way, and so does an old one-shot to a new one. */
  #makeRoomInPool(voice: Voice, isNew: boolean): boolean {
    const pool = this.#pools.poolOf(voice);
    if (pool.length < this.#pools.sizeOf(voice)) return true;
    const { victim, worth } = weakestOf(pool);
    const own = worthOf(voice, false);
    const winsTie = victim?.stopping || (isNew && !voice.continuous);
    if (own < worth || (own === worth && !winsTie)) return false;
    this.#displace(victim!, this.#warn);
    return true;
  }

  /** Among equals, the newest loses. */
  #makeRoomInTotal(voice: Voice): boolean {
    const { oneShots, continuous } = this.#pools;
    const total = this.#engine.mostVoices;
    if (oneShots.length + continuous.length < total) return true;
    const holders = [...oneShots, ...continuous].filter(({ closed }) => !closed);
    if (holders.length < total) return true;
    const { victim, worth } = weakestOf(holders);
    if (worthOf(voice, false) <= worth) return false;
    this.#displace(victim!, this.#explainTotal);
    return true;
  }

  #displace(voice: Voice, tell: (voice: Voice, waits: boolean) => void): void {
    const hadSlot = removeFrom(this.#pools.poolOf(voice), voice);
    const canWait = (voice.continuous || voice.clock.isHalted) && !voice.stopping;
    const waits = canWait && this.#waiting.length < MOST_WAITING;
    tell(voice, waits);
    if (!waits) return voice.stop(0, undefined, hadSlot ? "stopped" : "refused");
    if (!this.#absences.has(voice)) this.#absences.set(voice, new Absence(voice));
    this.#waiting.push(voice);
    this.#absences.get(voice)!.leave();
  }

  stopWaiting(voice: Voice): void {
    removeFrom(this.#waiting, voice);
  }

  /** An inaudible voice that waits has lost nothing. */
  readonly #warn = (voice: Voice, waits: boolean): void => {
    if (waits && !isAudible(voice)) return;
    const pool = `${this.#pools.sizeOf(voice)} ${voice.continuous ? "continuous" : "one-shot"}`;
    const outcome = waits ? "waits for a slot" : "was dropped";
    this.#engine.report(
      "WARN_VOICE_LIMIT",
      `All ${pool} voices are in use: one ${outcome}.`,
      voice,
    );
  };

  readonly #explainTotal = (voice: Voice): void =>
    this.#engine.explain(voice, { limit: this.#engine.mostVoices });
}

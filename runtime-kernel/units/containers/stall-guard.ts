import { BLOCK_FRAMES, type Playback, type PlayingEvent } from "../../engine/index.ts";

/** Beyond two passes. A random container must not stall on a mere run of its empty children. */
const SPARE_IDLE_STEPS = 32;
/** Shared by all of a playing event's containers, since nesting multiplies their steps. */
const MAX_STEPS_A_BLOCK = 1024;
/** A child that took this long to fail was waiting for a server, which may come back. */
const PATIENT_SECONDS = 0.5;

interface Account {
  block: number;
  steps: number;
  /** The IDs of the containers that have been reported. */
  readonly warned: Set<number>;
}

const createAccounts = (): WeakMap<PlayingEvent, Account> => new WeakMap();

function accountOf({ engine, event }: Playback): Account {
  const accounts = engine.use(createAccounts);
  if (!accounts.has(event)) accounts.set(event, { block: 0, steps: 0, warned: new Set() });
  return accounts.get(event)!;
}

export function warnOfStall(playback: Playback): void {
  const { warned } = accountOf(playback);
  const { id } = playback.node;
  if (warned.has(id)) return;
  warned.add(id);
  playback.engine.report(
    "WARN_CONTAINER_STALLED",
    `Container ${id} was stopped, since its children take no time: they are empty, missing or refused, or its trigger rate is 0.`,
    playback,
  );
}

/** Notices a continuous container that goes round without time passing. */
export class StallGuard {
  readonly #playback: Playback;
  readonly #limit: number;
  #idleSteps = 0;
  #lastFrame = -1;

  constructor(playback: Playback, children: number) {
    this.#playback = playback;
    this.#limit = 2 * children + SPARE_IDLE_STEPS;
  }

  /** Counts a step. If it is one too many, warns and returns true. */
  stalled(waited: boolean): boolean {
    const playback = this.#playback;
    const { now } = playback.engine;
    const least = waited ? 1 : playback.engine.frames(PATIENT_SECONDS);
    this.#idleSteps = now - this.#lastFrame >= least ? 0 : this.#idleSteps + 1;
    this.#lastFrame = now;

    const account = accountOf(playback);
    const block = Math.floor(now / BLOCK_FRAMES);
    if (block !== account.block) account.steps = 0;
    account.block = block;

    const stalled = ++account.steps > MAX_STEPS_A_BLOCK || this.#idleSteps > this.#limit;
    if (stalled) warnOfStall(playback);
    return stalled;
  }
}

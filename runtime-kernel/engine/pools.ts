import { Crowding } from "./crowding.ts";
import type { Engine } from "./engine.ts";
import { removeFrom } from "./lists.ts";
import type { Voice } from "./voice.ts";

/** The sizes of the pools, by default. */
export const ONE_SHOT_VOICES = 192;
export const CONTINUOUS_VOICES = 64;

/**
 * The slots of the voices that are processed: the backstop behind authored limits. One-shots and
 * continuous voices have a pool each.
 */
export class Pools {
  /** Oldest first. */
  readonly oneShots: Voice[] = [];
  readonly continuous: Voice[] = [];
  readonly crowding: Crowding;
  /** They began before there were pools. */
  readonly #unplaced: Set<Voice>;
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#unplaced = new Set(engine.voices);
    this.crowding = new Crowding(engine, this);
  }

  poolOf({ continuous }: Voice): Voice[] {
    return continuous ? this.continuous : this.oneShots;
  }

  sizeOf({ continuous }: Voice): number {
    const { oneShotVoices = ONE_SHOT_VOICES, continuousVoices = CONTINUOUS_VOICES } =
      this.#engine.options;
    return continuous ? continuousVoices : oneShotVoices;
  }

  isWaiting(voice: Voice): boolean {
    return this.crowding.isWaiting(voice);
  }

  /** Gives a new voice a slot, has it wait for one, or refuses it. */
  admit(voice: Voice): void {
    this.#unplaced.delete(voice);
    this.#placeEarlyVoices();
    this.crowding.admit(voice);
  }

  /** For a voice that has ended, or gone virtual. */
  vacate(voice: Voice): void {
    this.#unplaced.delete(voice);
    if (!removeFrom(this.poolOf(voice), voice)) this.crowding.stopWaiting(voice);
  }

  /** Call it before each block. */
  review(): void {
    this.#placeEarlyVoices();
    this.crowding.review();
  }

  #placeEarlyVoices(): void {
    const unplaced = this.#unplaced;
    if (!unplaced.size) return;
    for (const voice of unplaced) {
      unplaced.delete(voice);
      if (!voice.ended && !voice.virtual) this.crowding.admit(voice);
    }
  }
}

import { DampedLines } from "./damped-lines.ts";
import { DcBlocker } from "./dc-blocker.ts";
import { Diffuser } from "./diffuser.ts";
import type { RoomVerbLoops } from "./loops/room-verb.ts";
import { BLOCK } from "./mix.ts";
import { ReverbUnit } from "./reverb-unit.ts";
import { TapLine } from "./tap-line.ts";
import { aligned, placeOf, type Workspace } from "./workspace.ts";

const DC_CUT_HZ = 40;

/** For each unit, in frames: how late its input is, and its four lines. */
export interface Room {
  readonly entries: readonly number[];
  readonly lengths: readonly number[][];
}

const inputLength = ({ entries }: Room): number => aligned(BLOCK + Math.max(...entries));

/**
 * RoomVerb's tail: units that take the input one after another, and go to the sides by turns.
 * Nothing evens out its level, which grows with the decay time over the length of the lines.
 */
export class LateReverb {
  /** What its output is to be scaled by, so that the number of units does not change the level. */
  readonly gain: number;
  readonly #entries: readonly number[];
  readonly #units: ReverbUnit[];
  readonly #input: TapLine;
  readonly #diffuser: Diffuser;
  readonly #dcBlocker: DcBlocker;

  static floatsFor(sampleRate: number, room: Room): number {
    const own = inputLength(room) + TapLine.MARGIN + Diffuser.floatsFor(sampleRate);
    return room.lengths.reduce((sum, lengths) => sum + DampedLines.floatsFor(lengths), own);
  }

  constructor(space: Workspace<RoomVerbLoops>, sampleRate: number, room: Room) {
    this.gain = Math.sqrt(0.5 / room.entries.length);
    this.#entries = room.entries;
    this.#units = room.lengths.map((lengths) => new ReverbUnit(space, sampleRate, lengths));
    this.#input = new TapLine(space, inputLength(room));
    this.#diffuser = new Diffuser(space, sampleRate);
    this.#dcBlocker = new DcBlocker(sampleRate, DC_CUT_HZ);
  }

  /** `diffusion` is from 0 to 1. */
  set(seconds: number, damping: number, diffusion: number): void {
    const units = this.#units;
    for (let unit = 0; unit < units.length; unit++) units[unit].setDecay(seconds, damping);
    this.#diffuser.set(diffusion);
  }

  /** Fills `sides`, and overwrites `input`. All are blocks of its workspace. */
  process(input: Float32Array, sides: Float32Array[], frames: number): void {
    this.#dcBlocker.process(input, frames);
    this.#diffuser.process(input, frames);
    this.#input.write(input, frames);
    for (let side = 0; side < sides.length; side++) sides[side].fill(0);
    for (let unit = 0; unit < this.#units.length; unit++) {
      const delayed = this.#input.placeAt(this.#entries[unit]);
      this.#units[unit].process(delayed, placeOf(sides[unit % sides.length]), frames);
    }
  }
}

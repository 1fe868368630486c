import { BlockLine } from "./block-line.ts";
import { DcBlocker } from "./dc-blocker.ts";
import { Diffuser } from "./diffuser.ts";
import { ReverbUnit } from "./reverb-unit.ts";
import { entryDelays, lineLengths } from "./room-lengths.ts";

const DC_CUT_HZ = 40;

/**
 * RoomVerb's tail: units that take the input one after another, and go to the sides by turns.
 * Nothing evens out its level, which grows with the decay time over the length of the lines.
 */
export class LateReverb {
  /** What its output is to be scaled by, so that the number of units does not change the level. */
  readonly gain: number;
  readonly #units: ReverbUnit[];
  readonly #input: BlockLine;
  readonly #diffuser: Diffuser;
  readonly #dcBlocker: DcBlocker;

  /** `density` and `shape` are from 0 to 1. */
  constructor(sampleRate: number, units: number, density: number, shape: number) {
    const entries = entryDelays(sampleRate, units);
    const lengths = lineLengths(sampleRate, units, density, shape);
    this.gain = Math.sqrt(0.5 / units);
    this.#units = entries.map((entry, unit) => new ReverbUnit(sampleRate, lengths[unit], entry));
    this.#input = new BlockLine(entries[units - 1]);
    this.#diffuser = new Diffuser(sampleRate);
    this.#dcBlocker = new DcBlocker(sampleRate, DC_CUT_HZ);
  }

  /** `diffusion` is from 0 to 1. */
  set(seconds: number, damping: number, diffusion: number): void {
    const units = this.#units;
    for (let unit = 0; unit < units.length; unit++) units[unit].setDecay(seconds, damping);
    this.#diffuser.set(diffusion);
  }

  /** Fills one or two `sides`, and overwrites `input`. */
  process(input: Float32Array, sides: Float32Array[], frames: number): void {
    this.#dcBlocker.process(input, frames);
    this.#diffuser.process(input, frames);
    this.#input.write(input, frames);
    for (let side = 0; side < sides.length; side++) sides[side].fill(0);
    for (let unit = 0; unit < this.#units.length; unit++) {
      this.#units[unit].process(this.#input, sides[unit % sides.length], frames);
    }
  }
}

import { DelayLine } from "./delay-line.ts";
import { BLOCK } from "./mix.ts";

const TAPS_PER_SIDE = 12;
/** At room size 0, a pattern's last reflection comes between these times. */
const SHORTEST_SECONDS = 0.03;
const LONGEST_SECONDS = 0.1;
/** How far the last reflection is below the first, in dB. */
const FALL = 12;
/** The energy of each side for unit input, in dB. */
const EARLY_LEVEL = 10;

/** Sparse echoes, different on each side. Wwise's patterns are unpublished: each seeds our own. */
export class EarlyReflections {
  readonly #line: DelayLine;
  readonly #sides: { delay: number; gain: number }[][];
  /** In frames. */
  readonly length: number;

  /** `scale` stretches every time. */
  constructor(sampleRate: number, channels: number, pattern: number, scale: number) {
    let seed = pattern + 1;
    const random = (): number => {
      seed = Math.imul(seed ^ (seed >>> 15), 0x9e3779b1) + 1;
      return (seed >>> 0) / 2 ** 32;
    };
    const seconds = SHORTEST_SECONDS + (LONGEST_SECONDS - SHORTEST_SECONDS) * random();
    this.length = Math.ceil(seconds * scale * sampleRate);
    this.#line = new DelayLine(this.length + BLOCK);
    this.#sides = Array.from({ length: channels }, () => {
      const taps = Array.from({ length: TAPS_PER_SIDE }, (_, tap) => {
        // As in a room, reflections come closer together as time passes.
        const time = ((tap + 0.1 + 0.8 * random()) / TAPS_PER_SIDE) ** 0.7;
        const gain = (random() < 0.5 ? -1 : 1) * 10 ** ((-FALL * time) / 20);
        return { delay: Math.round(time * this.length), gain };
      });
      const norm = 10 ** (EARLY_LEVEL / 20) / Math.hypot(...taps.map((tap) => tap.gain));
      return taps.map(({ delay, gain }) => ({ delay, gain: gain * norm }));
    });
  }

  process(input: Float32Array, sides: Float32Array[], frames: number): void {
    const line = this.#line;
    for (let frame = 0; frame < frames; frame++) line.write(input[frame]);
    for (let side = 0; side < sides.length; side++) {
      const output = sides[side].fill(0);
      for (const { delay, gain } of this.#sides[side]) {
        for (let frame = 0; frame < frames; frame++) {
          output[frame] += line.read(delay + frames - frame) * gain;
        }
      }
    }
  }
}

import { BACK_LEFT, BACK_RIGHT, CENTRE, LEFT, RIGHT } from "../../link/speakers.ts";
import { SIDE_LEFT, SIDE_RIGHT } from "../../link/speakers.ts";

const { PI } = Math;

/** All but the LFE, from behind on the left to behind on the right. */
export const CLOCKWISE = [BACK_LEFT, SIDE_LEFT, LEFT, CENTRE, RIGHT, SIDE_RIGHT, BACK_RIGHT];

/**
 * Wwise has the front pair at 45 degrees, and a lone rear pair at 135. This is where the sides
 * stand once the backs have taken that place.
 * @inferred
 */
const SIDE_DEGREES = 90;

/** How many sources stand for a sound that is spread all round the listener. */
const VIRTUAL_SOURCES = 96;

function wrapped(angle: number): number {
  return angle - 2 * PI * Math.round(angle / (2 * PI));
}

/** Speakers round the listener. A source lies between two, with its power shared by a cosine. */
export class Ring {
  /** The last is the first again, a turn later. */
  readonly #speakers: number[];
  readonly #angles: number[];

  constructor(speakers: readonly number[]) {
    const side = speakers.includes(BACK_LEFT) ? SIDE_DEGREES : 135;
    const degrees = [-135, -side, -45, 0, 45, side, 135];
    const own = CLOCKWISE.filter((speaker) => speakers.includes(speaker));
    const angles = own.map((speaker) => (degrees[CLOCKWISE.indexOf(speaker)] * PI) / 180);
    this.#speakers = [...own, own[0]];
    this.#angles = [...angles, angles[0] + 2 * PI];
  }

  /**
   * Adds one channel's `power` to `powers`, by speaker. At a spread of 1 the channel is an arc that
   * reaches `reach` to either side of `centre`. At 0 it is a point at `azimuth`.
   */
  add(
    powers: Float64Array,
    power: number,
    azimuth: number,
    spread: number,
    centre: number,
    reach: number,
  ): void {
    const speakers = this.#speakers;
    const angles = this.#angles;
    const count = (spread && Math.ceil((VIRTUAL_SOURCES * reach) / PI)) || 1;
    for (let source = 0; source < count; source++) {
      const own = centre + reach * ((2 * source + 1) / count - 1);
      let angle = wrapped(azimuth + spread * wrapped(own - azimuth));
      if (angle < angles[0]) angle += 2 * PI;
      let next = 1;
      while (next < angles.length - 1 && angles[next] < angle) next++;
      const along = (angle - angles[next - 1]) / (angles[next] - angles[next - 1]);
      const share = (1 - Math.cos(along * PI)) / 2;
      powers[speakers[next - 1]] += (power * (1 - share)) / count;
      powers[speakers[next]] += (power * share) / count;
    }
  }
}

/** Moves the power of each speaker that is not among `speakers` to the nearest that are. */
export function foldPowers(powers: Float64Array, speakers: readonly number[]): void {
  for (let right = 0; right < 2; right++) {
    if (!speakers.includes(BACK_LEFT)) powers[SIDE_LEFT + right] += powers[BACK_LEFT + right];
    if (!speakers.includes(SIDE_LEFT)) powers[right] += powers[SIDE_LEFT + right];
    if (!speakers.includes(CENTRE)) powers[right] += powers[CENTRE] / 2;
  }
}

import { clamp } from "../../engine/index.ts";
import { BACK_LEFT, CENTRE, downmixGain, LEFT, LFE, RIGHT } from "../../link/speakers.ts";
import { SIDE_LEFT, SPEAKER_COUNT } from "../../link/speakers.ts";
import type { Layout } from "./layout.ts";

/** Wwise's speaker panning: what becomes of a channel where position plays no part. */
export class SpeakerPanner {
  kind?: "balanceFade" | "steering";
  /** From -1 to 1: towards the right, and towards the front. */
  x = 0;
  y = 0;
  /** Center %, from 0 to 1. */
  centre = 0;
  /** The result, by speaker. */
  readonly gains = new Float64Array(SPEAKER_COUNT);
  readonly #direct = new Float64Array(SPEAKER_COUNT);

  /** Sets `gains` for one channel of `source`, or for a mono sound if there is none. */
  pan(speaker: number, source: Layout | undefined, bus: Layout): void {
    const { gains, kind } = this;
    gains.fill(0);
    if (!source && kind === "steering") return this.#place(this.x, 1, 1, this.centre, bus);
    if (source) for (const to of bus.speakers) gains[to] = downmixGain(speaker, to, bus.speakers);
    else this.#assignMono(bus);
    if (speaker === LFE) return;
    if (kind === "balanceFade") this.#fade(source, bus);
    if (kind === "steering") this.#steer(bus);
  }

  #assignMono(bus: Layout): void {
    let centre = bus.has(CENTRE) ? this.centre : 0;
    // Panning away from the centre speaker takes the sound out of it.
    if (this.kind) centre *= (1 - Math.abs(this.x)) * (1 + Math.min(this.#depthIn(bus), 0));
    this.gains[CENTRE] = Math.sqrt(centre);
    this.gains[LEFT] = this.gains[RIGHT] = Math.sqrt((1 - centre) / 2);
  }

  #depthIn(bus: Layout): number {
    return bus.has(SIDE_LEFT) ? this.y : 0;
  }

  /** The rearmost pair that the source has is copied to those behind it, and shares its power. */
  #fade(source: Layout | undefined, bus: Layout): void {
    const { gains, x } = this;
    const y = this.#depthIn(bus);
    const front = 1 + y;
    const back = bus.has(BACK_LEFT) ? 1 - y : 0;
    const side = bus.has(BACK_LEFT) ? 1 - y * y : bus.has(SIDE_LEFT) ? 1 - y : 0;
    if (source) gains[CENTRE] *= Math.sqrt((1 - x * x) * front);
    for (let right = 0; right < 2; right++) {
      let [fronts, sides, backs] = [
        gains[right],
        gains[SIDE_LEFT + right],
        gains[BACK_LEFT + right],
      ];
      if (!source?.has(SIDE_LEFT)) fronts = sides = backs = fronts / Math.sqrt(front + side + back);
      else if (back && !source.has(BACK_LEFT)) sides = backs = sides * Math.SQRT1_2;
      const balance = right ? 1 + x : 1 - x;
      gains[right] = fronts * Math.sqrt(balance * front);
      gains[SIDE_LEFT + right] = sides * Math.sqrt(balance * side);
      gains[BACK_LEFT + right] = backs * Math.sqrt(balance * back);
    }
  }

  /** Speakers stand round a square, and each channel moves by twice the panner's offset. */
  #steer(bus: Layout): void {
    const direct = this.#direct;
    direct.set(this.gains);
    this.gains.fill(0);
    for (const from of bus.speakers) {
      const x = from === CENTRE ? 0 : from & 1 ? 1 : -1;
      const y = from <= CENTRE ? 1 : from >= SIDE_LEFT && bus.has(BACK_LEFT) ? 0 : -1;
      if (direct[from]) this.#place(clamp(x + 2 * this.x, -1, 1), y, direct[from], 1, bus);
    }
  }

  /** Shares a channel's power among the speakers round a point, once that has moved in depth. */
  #place(x: number, restingY: number, gain: number, centre: number, bus: Layout): void {
    const { gains } = this;
    const y = clamp(restingY + 2 * this.#depthIn(bus), -1, 1);
    const hasBack = bus.has(BACK_LEFT);
    const front = hasBack ? Math.max(y, 0) : (1 + y) / 2;
    const back = hasBack ? Math.max(-y, 0) : 0;
    const middle = bus.has(CENTRE) ? centre * (1 - Math.abs(x)) : 0;
    gains[CENTRE] += gain * Math.sqrt(front * middle);
    for (let right = 0; right < 2; right++) {
      const balance = (right ? 1 + x : 1 - x) / 2;
      gains[right] += gain * Math.sqrt(front * Math.max(balance - middle / 2, 0));
      gains[SIDE_LEFT + right] += gain * Math.sqrt(Math.max(1 - front - back, 0) * balance);
      gains[BACK_LEFT + right] += gain * Math.sqrt(back * balance);
    }
  }
}

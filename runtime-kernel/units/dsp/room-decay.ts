import type { FeedbackNetwork } from "./feedback-network.ts";

/** Where the longest line's damper would pass this pole, all four are scaled back together. */
const HIGHEST_POLE = 0.999;
/** Wwise's dampers take no account of the rate. Above its usual one, ours sound as they do there. */
const AUTHORING_RATE = 48000;

/**
 * Sets one of RoomVerb's units, whose four lines come shortest first. Lows fall by 60 dB in
 * `seconds`. `damping` above 1 hurries the highs, and below holds them.
 */
export function setRoomDecay(
  unit: FeedbackNetwork,
  sampleRate: number,
  seconds: number,
  damping: number,
): void {
  const { lengths } = unit;
  const loss = Math.log(1000) / (seconds * sampleRate);
  const polePerFrame = Math.min((loss * (damping * damping - 1)) / 4, HIGHEST_POLE / lengths[3]);
  const rateScale = Math.max(1, sampleRate / AUTHORING_RATE);
  for (let line = 0; line < 4; line++) {
    let pole = polePerFrame * lengths[line];
    // A one-pole filter's power is 1 / (1 + slope * sin²(ω / 2)), so the slope is what scales.
    if (pole > 0) {
      const slope = 4 * pole * (rateScale / (1 - pole)) ** 2;
      pole = 1 - 2 / (1 + Math.sqrt(1 + slope));
    }
    unit.setDamper(line, pole, Math.exp(-loss * lengths[line]));
  }
}

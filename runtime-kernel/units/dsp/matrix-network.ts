import { wholeFrames } from "./delay-line.ts";
import type { FeedbackNetwork } from "./feedback-network.ts";

/** A damper whose pole reached 1 would be unstable. @inferred */
const HIGHEST_POLE = 0.999;

function primeFrom(least: number): number {
  for (let divisor = 2; divisor * divisor <= least; divisor++) {
    if (least % divisor === 0) return primeFrom(least + 1);
  }
  return least;
}

/** The frames in one of Matrix Reverb's lines. */
export function matrixLength(seconds: number, sampleRate: number): number {
  return primeFrom(wholeFrames(seconds, sampleRate));
}

/**
 * Lows fall by 60 dB in `frames`, and highs about `highRatio` times as fast. Gives the ratio that it
 * used, which is lower where the longest line could not be damped so much.
 */
export function setMatrixDecay(
  network: FeedbackNetwork,
  frames: number,
  highRatio: number,
): number {
  const { lengths } = network;
  const lossPerFrame = Math.log(1000) / frames;
  const damping = Math.min(
    (highRatio ** 2 - 1) / 4,
    HIGHEST_POLE / (lossPerFrame * Math.max(...lengths)),
  );
  for (let line = 0; line < lengths.length; line++) {
    const loss = lossPerFrame * lengths[line];
    network.setDamper(line, loss * damping, Math.exp(-loss));
  }
  return Math.sqrt(1 + 4 * damping);
}

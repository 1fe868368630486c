import type { BandLimits } from "./band.ts";

/** What a Parametric EQ allows its bands. */
export const EQ_LIMITS: BandLimits = {
  types: [
    "lowPass",
    "highPass",
    "bandPass",
    "notch",
    "lowShelf",
    "highShelf",
    "peaking",
    "resonantLowPass",
    "resonantHighPass",
  ],
  gain: 24,
  minQ: 0.025,
  maxQ: 100,
};

export const EQ_BANDS = Array.from({ length: 8 }, (_, index) => `band${index + 1}`);

// What a game's sounds can ask of the core. A bundler plug-in drops the code of those that they cannot.
import { anyGiven } from "./linking.ts";

export const HAS_FILTERS: boolean = anyGiven(
  "lowPass",
  "highPass",
  "outputBusLowPass",
  "outputBusHighPass",
);
export const HAS_PITCH: boolean = anyGiven("pitch");
export const HAS_MAKE_UP_GAIN: boolean = anyGiven("makeUpGain");
export const HAS_OUTPUT_BUS_VOLUME: boolean = anyGiven("outputBusVolume");
export const HAS_INITIAL_DELAYS: boolean = anyGiven("initialDelay");
export const HAS_ACTION_DELAYS: boolean = anyGiven("delay");
export const HAS_ACTION_FADES: boolean = anyGiven("fade");
/** Media is played more than once, or as a part of something that has no end. */
export const HAS_LOOPS: boolean = anyGiven("loops", "repeats", "continuous");

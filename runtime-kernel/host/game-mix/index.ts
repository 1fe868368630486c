export {
  distancePositioning,
  type DistanceSettings,
} from "../../link/spatial/distance-positioning.ts";
export { createBus, disposeBus, type BusOptions } from "./buses.ts";
export { setBusMuted, setBusPan, setBusVolume, setMuted, setPan, setVolume } from "./faders.ts";
export type { RampCurve, RampOptions } from "./faders.ts";
export { feed, type FeedOptions } from "./feed.ts";
export { setLimiter, type LimiterOptions } from "./limiter.ts";
export { feedMicrophone, type MicrophoneOptions } from "./microphone.ts";
export type { Mixable } from "./place.ts";
export type { SoundSource } from "./sound-source.ts";
export { createSound, disposeSound, playSound, type Sound, type SoundOptions } from "./sounds.ts";

import type { Bus, Feature } from "../../link/records.ts";
import { numberFrom, type Rules } from "../checks.ts";
import { MAX_GAIN } from "../numbers.ts";
import { BUS, POSITIONING } from "../record-rules.ts";

/** Where a sound or a feed of the game's own goes. */
export interface RoutingOptions {
  /** One of the title's buses or of the game's. The master by default. */
  readonly bus?: Bus;
  /** A gain from 0 to 16: 1 by default. */
  readonly volume?: number;
  /** From `distancePositioning`. Without it, the emitter's position changes nothing. */
  readonly positioning?: Feature;
}

/** The same, as the fields of a sound's record. @internal */
export interface Routing<BusRecord = Bus, FeatureRecord = Feature> {
  readonly bus?: BusRecord;
  /** In dB. */
  readonly volume: number;
  readonly features: readonly FeatureRecord[];
}

/** @internal */
export function routingRules(): Rules<RoutingOptions> {
  return {
    bus: BUS,
    volume: numberFrom(0, Infinity),
    positioning: POSITIONING,
  };
}

/** @internal */
export function routingOf({ bus, volume = 1, positioning }: RoutingOptions): Routing {
  return {
    bus,
    volume: Math.max(20 * Math.log10(Math.min(volume, MAX_GAIN)), -1000),
    features: positioning ? [positioning] : [],
  };
}

import type { Bus, Feature } from "../../link/records.ts";
import { checkedPositioning } from "./buses.ts";
import { checkedBus } from "./place.ts";

/** Where a sound or a feed of the game's own goes. */
export interface RoutingOptions {
  /** One of the title's buses or of the game's. The master by default. */
  readonly bus?: Bus;
  /** A gain: 1 by default. */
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
export function routingOf({ bus, volume = 1, positioning }: RoutingOptions): Routing {
  if (!(volume >= 0 && volume < Infinity)) {
    throw new RangeError(`A volume is a gain of 0 or more, not ${volume}.`);
  }
  return {
    bus: bus && checkedBus(bus),
    volume: Math.max(20 * Math.log10(volume), -1000),
    features: checkedPositioning(positioning),
  };
}

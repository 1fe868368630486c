import disposal from "#unit/game-mix/dispose-bus";
import type { Bus, Feature } from "../../link/records.ts";
import type { Audio } from "../handles.ts";
import { ownId } from "./own-id.ts";
import { checkedBus } from "./place.ts";

export interface BusOptions {
  /** One of the title's buses or of the game's. The master by default. */
  readonly parent?: Bus;
  /** From `distancePositioning`. It applies once `setBusEmitter` has put the bus at an emitter. */
  readonly positioning?: Feature;
}

/** @internal */
export function checkedPositioning(positioning?: Feature): Feature[] {
  if (positioning === undefined) return [];
  if (positioning?.kind === "positioning") return [positioning];
  throw new TypeError("The positioning option takes the result of distancePositioning().");
}

/** A bus of the game's own, which can go wherever one of the generated Buses can. */
export function createBus({ parent, positioning }: BusOptions = {}): Bus {
  const features = checkedPositioning(positioning);
  return { kind: "bus", id: ownId(), parent: parent && checkedBus(parent), features };
}

/** Stops what plays through one of the game's buses, and removes it and the buses under it. */
export function disposeBus(audio: Audio, bus: Bus): void {
  if (checkedBus(bus).id >= 0) throw new TypeError("disposeBus() takes a bus from createBus().");
  audio.session.send([disposal, bus]);
}

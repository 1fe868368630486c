import disposal from "#unit/game-mix/dispose-bus";
import type { Bus, Feature } from "../../link/records.ts";
import { check, checkOptions, type Rule } from "../checks.ts";
import { AUDIO } from "../handle-rules.ts";
import type { Audio } from "../handles.ts";
import { BUS, POSITIONING } from "../record-rules.ts";
import { ownId } from "./own-id.ts";

export interface BusOptions {
  /** One of the title's buses or of the game's. The master by default. */
  readonly parent?: Bus;
  /** From `distancePositioning`. It applies once `setBusEmitter` has put the bus at an emitter. */
  readonly positioning?: Feature;
}

const OWN_BUS: Rule = {
  expects: "a bus from createBus()",
  isType: (value) => BUS.isType(value) && (value as Bus).id < 0,
};

/** A bus of the game's own, which can go wherever one of the generated Buses can. */
export function createBus(options: BusOptions = {}): Bus {
  checkOptions("createBus", options, { parent: BUS, positioning: POSITIONING });
  const { parent, positioning } = options;
  return { kind: "bus", id: ownId(), parent, features: positioning ? [positioning] : [] };
}

/** Stops what plays through one of the game's buses, and removes it and the buses under it. */
export function disposeBus(audio: Audio, bus: Bus): void {
  check("disposeBus", "audio", audio, AUDIO);
  check("disposeBus", "bus", bus, OWN_BUS);
  audio.session.send([disposal, bus]);
}

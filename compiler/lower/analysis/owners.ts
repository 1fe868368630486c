import type { Bus, Device } from "../../model/buses.ts";
import type { Node } from "../../model/nodes.ts";
import { placeOf, type Place } from "./survey.ts";

export type EffectOwner = Node | Bus | Device;

export function placeOfOwner(owner: EffectOwner): Place {
  if ("pluginType" in owner) return placeOf("device", owner);
  return placeOf("ducks" in owner ? "bus" : "node", owner);
}

/** What the kernel stores an action's result under. */
export function ownerKey(owner: EffectOwner): string {
  return `${placeOfOwner(owner).kind}${owner.id}`;
}

export type Owner = Node | Bus;

export function isBus(owner: Owner): owner is Bus {
  return "ducks" in owner;
}

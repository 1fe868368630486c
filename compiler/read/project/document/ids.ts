import { nameToId } from "../../../model/names.ts";
import type { Id } from "../../../model/values.ts";
import type { Element } from "./element.ts";

/** Whatever `ShortID` they have, a game can name these, so their ID is their name's hash. */
const NAMED = new Set([
  "AudioDevice",
  "AuxBus",
  "Bus",
  "DialogueEvent",
  "Event",
  "ExternalSource",
  "GameParameter",
  "SoundBank",
  "State",
  "StateGroup",
  "Switch",
  "SwitchGroup",
  "Trigger",
]);

const PLUGIN_ROLES: Partial<Record<string, number>> = { SourcePlugin: 2, Effect: 3 };

/** A stable ID of 30 bits, as Wwise's own are, for an object that the project gives none. */
export function idFromGuid({ attributes }: Element): Id {
  return nameToId(attributes.ID ?? "") & 0x3fffffff;
}

export function idOf(element: Element): Id {
  const { Name = "", ShortID } = element.attributes;
  if (NAMED.has(element.tag)) return nameToId(Name);
  // In the model, 0 stands for no object.
  const short = Number(ShortID) >>> 0;
  if (short) return short;
  // An effect's ShareSet can be named too.
  return element.tag === "Effect" ? nameToId(Name) : idFromGuid(element);
}

/** As banks store it: number << 16 | company << 4 | type. */
export function pluginTypeOf({ tag, attributes }: Element): number {
  const { PluginID, CompanyID, PluginType = PLUGIN_ROLES[tag] } = attributes;
  return ((Number(PluginID) << 16) | (Number(CompanyID) << 4) | Number(PluginType)) >>> 0;
}

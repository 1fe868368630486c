import type { Bus } from "../../model/buses.ts";
import type { Mixable, NodeBase } from "../../model/nodes.ts";
import { traitsOf, type Property, type PropertyReach } from "../../model/properties.ts";
import type { Library } from "./library.ts";
import type { JsonPath } from "./problems.ts";

type Holder = Partial<NodeBase & Pick<Bus, "ducks" | "hdr">>;
type Need = [key: string, isMet: (object: Holder, property: Property) => unknown];

const POSITIONING: Need = ["positioning", ({ positioning }) => positioning];

/** The group of settings that an object must give itself for a property to act there. */
const NEEDS: Partial<Record<PropertyReach, Need>> = {
  output: ["bus", ({ outputBus, parent, ducks }) => outputBus ?? ducks ?? !parent],
  userSend: ["sends", ({ userSends }, name) => userSends?.[Number(/\d/.exec(name))]],
  gameSend: ["gameSends", ({ usesGameSends }) => usesGameSends],
  reflections: ["reflectionsBus", ({ reflectionsBus }) => reflectionsBus],
  priority: ["priority", ({ priority }) => priority],
  panner: [
    "positioning.panner",
    ({ positioning }) => positioning && positioning.panner !== "direct",
  ],
  center: POSITIONING,
  position: POSITIONING,
  attenuation: ["attenuation", ({ positioning }) => positioning?.attenuation],
  path: ["positioning.automation", ({ positioning }) => positioning?.automation],
  hdrBus: ["hdr", ({ hdr }) => hdr],
  hdrVoice: ["hdrEnvelope", ({ tracksHdrEnvelope }) => tracksHdrEnvelope],
  effects: ["effects", ({ effects }) => effects?.slots.length],
};

/** A dual-shelf filter needs what the way that it is on needs. */
function needOf(property: Property): Need | undefined {
  const { reach } = traitsOf(property)!;
  if (reach !== "shelf") return NEEDS[reach];
  return property === "outputBusShelf" ? NEEDS.output : NEEDS.gameSend;
}

/** Refuses a property that would do nothing, since the object inherits or lacks what it acts on. */
export function checkProperties({ problems }: Library, object: Mixable, at: JsonPath): void {
  const named = new Set([
    ...Object.keys(object.properties),
    ...Object.keys(object.randomisers),
    ...object.rtpcs.map(({ property }) => property),
    ...object.states.flatMap(({ states }) => states.flatMap(({ values }) => Object.keys(values))),
  ] as Property[]);
  for (const property of problems.isDamaged(at) ? [] : named) {
    const [key, isMet] = needOf(property) ?? [];
    if (!isMet || isMet(object, property)) continue;
    problems.error("ERR_BAD_VALUE", at, `sets ${property}, which needs its own "${key}".`);
  }
}

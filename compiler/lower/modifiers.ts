import type { Controls, Range, Rtpc } from "../model/values.ts";
import { call, type Code } from "./code.ts";
import { lowerCurve } from "./curves.ts";
import type { Lowering, Place } from "./lowering.ts";
import { lowerInput } from "./syncs.ts";

export interface Modifiable extends Partial<Controls> {
  randomisers?: Partial<Record<string, Range>>;
}

/** A replacing curve sets the base that the others add to, and factors scale the sum. */
const ORDER = { replace: 0, add: 1, filter: 1, or: 1, max: 2, multiply: 3 };

function lowerRtpc(lowering: Lowering, rtpc: Rtpc, owner: Place): Code {
  const input = lowerInput(lowering, rtpc.input, owner);
  if (!input || !rtpc.curve.points.length) return undefined;
  const highest = lowering.title.settings.filters === "highest";
  const accumulation = {
    add: undefined,
    filter: highest ? "max" : undefined,
    or: "max",
    max: "max",
    replace: "replace",
    multiply: "multiply",
  }[rtpc.accumulation];
  return call("rtpc", { property: rtpc.property, input, accumulation, ...lowerCurve(rtpc.curve) });
}

/** The RTPCs, states and randomisers of some of an object's properties, in the order they apply. */
export function lowerModifiers(
  lowering: Lowering,
  { rtpcs = [], states = [], randomisers = {} }: Modifiable,
  properties: readonly string[],
  owner: Place,
): Code[] {
  const stateKeys = states.flatMap((binding) =>
    binding.states.flatMap(({ values }) => Object.keys(values)),
  );
  if (stateKeys.some((key) => properties.includes(key))) {
    lowering.cannot("WARN_NOT_PLAYED", owner, "has state properties, which are not played.");
  }
  if (properties.some((property) => randomisers[property])) {
    lowering.cannot("WARN_NOT_PLAYED", owner, "has a randomiser, which is not played.");
  }
  return rtpcs
    .filter(({ property }) => properties.includes(property))
    .toSorted((a, b) => ORDER[a.accumulation] - ORDER[b.accumulation])
    .map((rtpc) => lowerRtpc(lowering, rtpc, owner))
    .filter(Boolean);
}

/** Reports the controls whose property the reader could not name. */
export function reportUnknownControls(
  lowering: Lowering,
  { rtpcs, states }: Controls,
  owner: Place,
): void {
  const keys = [
    ...rtpcs.map(({ property }) => property),
    ...states.flatMap((binding) => binding.states.flatMap(({ values }) => Object.keys(values))),
  ];
  for (const key of keys.filter((name) => name.startsWith("unknown:"))) {
    const id = key.slice("unknown:".length);
    const predicate = `has an RTPC or state on parameter ${id}, which is unknown, so it holds its base value.`;
    lowering.cannot("WARN_UNKNOWN_PARAMETER", owner, predicate);
  }
}

/** What a root bus needs for the project's filter setting. */
export function filterFeatures(lowering: Lowering): Code[] {
  return lowering.title.settings.filters === "highest" ? [call("highestFilters")] : [];
}

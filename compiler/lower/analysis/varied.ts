import type { Controls, Range } from "../../model/values.ts";
import type { Owner } from "./owners.ts";

/** The properties of an object that its RTPCs, states or randomisers change. */
export function variedProperties(
  owner: Partial<Controls> & { randomisers?: Partial<Record<string, Range>> },
): Set<string> {
  const { rtpcs = [], states = [], randomisers = {} } = owner;
  return new Set([
    ...rtpcs.map(({ property }) => property),
    ...states.flatMap((binding) => binding.states.flatMap(({ values }) => Object.keys(values))),
    ...Object.keys(randomisers),
  ]);
}

export function isVaried({ rtpcs, states, randomisers }: Owner, property: string): boolean {
  return (
    property in randomisers ||
    rtpcs.some((rtpc) => rtpc.property === property) ||
    states.some((binding) => binding.states.some(({ values }) => property in values))
  );
}

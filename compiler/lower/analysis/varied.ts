import type { Controls, Range } from "../../model/values.ts";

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

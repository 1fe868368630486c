import { mentionsOf, type Declaration } from "../lower/code/expression.ts";
import type { LoweredEvent } from "../lower/program/program.ts";
import { referencesOf } from "../lower/program/support.ts";

function labelOf({ head: { place } }: Declaration): string | undefined {
  if (!place) return undefined;
  const kind = place.kind === "node" ? "object" : place.kind;
  return `${kind} ${place.name ?? place.id}`;
}

/** The shortest way from a unit, through the Wwise objects that hold it, to an event. */
export function chainTo(unit: string, event: LoweredEvent): string[] {
  const holders = new Map<Declaration, Declaration | undefined>([[event.declaration, undefined]]);
  for (const declaration of holders.keys()) {
    const { references, units } = referencesOf(declaration);
    if (units.includes(unit)) {
      const labels = [];
      for (let at = declaration; holders.get(at); at = holders.get(at)!) labels.push(labelOf(at));
      return [unit, ...new Set(labels.filter((label) => label !== undefined)), event.name];
    }
    for (const next of references) if (!holders.has(next)) holders.set(next, declaration);
  }
  return [unit, event.name];
}

/** The kernel's constructors that declarations call, sorted. */
export function constructorsOf(declarations: Iterable<Declaration>): string[] {
  const calls = [...declarations].flatMap(({ value }) => mentionsOf(value).calls);
  return [...new Set(calls.filter(({ from }) => !from).map(({ name }) => name))].sort();
}

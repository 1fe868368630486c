import type { ConstructorName } from "../code/call.ts";
import { mentionsOf, type Declaration } from "../code/expression.ts";
import type { Problem } from "../code/head.ts";

export type Support = "full" | "partial" | "none";

/** Constructors that bring no unit with them. */
const CORE_CONSTRUCTORS: ReadonlySet<string> = new Set<ConstructorName>([
  "bank",
  "bus",
  "decibelCurve",
  "event",
  "gainCurve",
  "logarithmicCurve",
  "media",
  "musicSpeed",
  "musicTrack",
  "parameter",
  "play",
  "randomised",
  "scope",
  "slotted",
  "sound",
  "stateGroup",
  "stateValue",
  "switchGroup",
  "switchValue",
  "trigger",
  "withFallback",
]);

export interface Reach {
  declarations: Set<Declaration>;
  problems: Set<Problem>;
  /** The constructors, of those that it uses, that bring a unit. */
  units: string[];
}

const mentions = new WeakMap<Declaration, { references: Declaration[]; units: string[] }>();

/** Call it only once lowering has finished. */
export function referencesOf(declaration: Declaration): {
  references: Declaration[];
  units: string[];
} {
  if (!mentions.has(declaration)) {
    const { eager, lazy, calls } = mentionsOf(declaration.value);
    const units = calls.map(({ name }) => name).filter((name) => !CORE_CONSTRUCTORS.has(name));
    mentions.set(declaration, { references: [...eager, ...lazy], units });
  }
  return mentions.get(declaration)!;
}

/** Everything that ships with a declaration. */
export function reachOf(root: Declaration): Reach {
  const declarations = new Set([root]);
  const problems = new Set<Problem>();
  const units = new Set<string>();
  for (const declaration of declarations) {
    const direct = referencesOf(declaration);
    for (const reference of direct.references) declarations.add(reference);
    for (const unit of direct.units) units.add(unit);
    for (const problem of declaration.problems) problems.add(problem);
  }
  return { declarations, problems, units: [...units].sort() };
}

/** How much of what was authored is performed, and the codes that say why it is not all. */
export function supportOf(reach: Reach): { support: Support; reasons: string[] } {
  const lowering = [...reach.problems].filter(({ lowersSupport }) => lowersSupport);
  const reasons = [...new Set(lowering.map(({ diagnostic }) => diagnostic.code))].sort();
  if (!reasons.length) return { support: "full", reasons };

  const doesSomething = [...reach.declarations].some(({ meaning }) => meaning.performs);
  return { support: doesSomething ? "partial" : "none", reasons };
}

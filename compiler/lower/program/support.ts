import type { ConstructorName } from "../code/call.ts";
import { mentionsOf, type Declaration } from "../code/expression.ts";
import type { Loss, Problem } from "../code/head.ts";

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
  "midiSequence",
  "musicSpeed",
  "musicTrack",
  "noteRules",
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

export interface Shortfall {
  support: Support;
  /** The codes of the problems that lower it. */
  reasons: string[];
  /** The worst that those cost. Absent when it plays in full. */
  loses?: Loss;
}

/** The losses that all of a title's sound has in common: those of its top bus, and its device. */
export function titleWideProblems(topBuses: Declaration[]): Set<Problem> {
  const [first = [], ...others] = topBuses.map((bus) => reachOf(bus).problems);
  return new Set(
    [...first].filter((problem) => problem.loses && others.every((each) => each.has(problem))),
  );
}

/** What an event loses that is its own. A title-wide loss would hide that, so it is told once. */
export function ownLosses({ problems }: Reach, titleWide: ReadonlySet<Problem>): Problem[] {
  return [...problems].filter((problem) => problem.loses && !titleWide.has(problem));
}

/** How much of what was authored is performed, and why it is not all. */
export function supportOf(reach: Reach, titleWide: ReadonlySet<Problem>): Shortfall {
  const losses = ownLosses(reach, titleWide);
  const reasons = [...new Set(losses.map(({ diagnostic }) => diagnostic.code))].sort();
  if (!reasons.length) return { support: "full", reasons };
  if (losses.every(({ loses }) => loses === "effect")) {
    return { support: "partial", reasons, loses: "effect" };
  }
  const doesSomething = [...reach.declarations].some(({ meaning }) => meaning.performs);
  return { support: doesSomething ? "partial" : "none", reasons, loses: "sound" };
}

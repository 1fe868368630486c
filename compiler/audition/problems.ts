import { causesOf, costOf } from "../emit/causes.ts";
import type { Problem as Found } from "../lower/code/head.ts";
import { LossTally, type Losses } from "../lower/program/losses.ts";
import { faultIn, type Diagnostic } from "../model/diagnostics.ts";
import type { Problem } from "./catalogue-types.ts";

/** By cause, the worst first. */
function problemsOf(diagnostics: Diagnostic[], losses: Losses[]): Problem[] {
  return causesOf(diagnostics, losses).map((found) => {
    const { cause, codes, remedy, silent, losingSound } = found;
    const cost = costOf(found);
    return {
      cause,
      codes,
      remedy,
      cost,
      loses: silent.length + losingSound.length ? "sound" : cost ? "effect" : undefined,
      faults: diagnostics.filter((each) => each.cause === cause).map(faultIn),
    };
  });
}

/** What the compiler said of the whole title, as a command's summary has it. */
export function titleProblems(diagnostics: Diagnostic[], losses: Losses[]): Problem[] {
  const warnings = diagnostics.filter(({ severity }) => severity !== "info");
  return problemsOf(warnings, losses);
}

/** An event's own. What all of the title loses would hide them, and is told once, with the title's. */
export function eventProblems(reached: Set<Found>, titleWide: ReadonlySet<Found>): Problem[] {
  const own = [...reached].filter((problem) => !titleWide.has(problem));
  const tally = new LossTally([]);
  tally.add(
    "",
    "partial",
    own.filter(({ loses }) => loses),
  );
  const diagnostics = own.map(({ diagnostic }) => diagnostic);
  return problemsOf(diagnostics, [...tally.byCause.values()]).map((problem) => ({
    ...problem,
    cost:
      problem.loses &&
      (problem.loses === "sound" ? "a sound is lost" : "an effect or setting is lost"),
  }));
}

import { noLosses, type Losses } from "../lower/program/losses.ts";
import type { Diagnostic, DiagnosticCode } from "../model/diagnostics.ts";

/** The diagnostics that one remedy would mend, and what they cost. */
export interface Cause extends Losses {
  severity: Diagnostic["severity"];
  codes: DiagnosticCode[];
  /** How many of the report's `diagnostics` have this cause. */
  count: number;
  /** The one that most of them give. */
  remedy?: string;
}

const SEVERITIES = ["info", "warning", "error"];

function weightsOf(cause: Cause): number[] {
  const { silent, losingSound, titleWide, losingEffect, severity, count } = cause;
  const lost = [silent.length, losingSound.length, Number(titleWide), losingEffect.length];
  return [...lost, SEVERITIES.indexOf(severity), count];
}

function worstFirst(left: Cause, right: Cause): number {
  const weights = weightsOf(left);
  return (
    weightsOf(right)
      .map((weight, at) => weight - weights[at])
      .find(Boolean) ?? 0
  );
}

function commonest<Value>(values: Value[]): Value {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce((most, next) => (next[1] > most[1] ? next : most))[0];
}

/** Groups warnings and notes by cause, the worst first. */
export function causesOf(diagnostics: Diagnostic[], losses: Losses[]): Cause[] {
  const groups = new Map<string, Diagnostic[]>();
  for (const diagnostic of diagnostics) {
    const { cause } = diagnostic;
    if (!cause) continue;
    if (!groups.has(cause)) groups.set(cause, []);
    groups.get(cause)!.push(diagnostic);
  }
  const causes = [...groups].map(([cause, group]): Cause => ({
    ...(losses.find((each) => each.cause === cause) ?? noLosses(cause)),
    severity: group.some(({ severity }) => severity !== "info") ? "warning" : "info",
    codes: [...new Set(group.map(({ code }) => code))],
    count: group.length,
    remedy: commonest(group.map(({ remedy }) => remedy)),
  }));
  return causes.sort(worstFirst);
}

/** Up to so many events are named, and not only counted. */
const EVENTS_NAMED = 3;

function counted(names: string[], one: string, many: string): string[] {
  if (!names.length) return [];
  const named = names.length <= EVENTS_NAMED ? ` (${names.join(", ")})` : "";
  return [names.length === 1 ? `1 event ${one}${named}` : `${names.length} events ${many}${named}`];
}

/** Such as "75 events are silent". Empty if nothing is lost. */
export function costOf({ silent, losingSound, losingEffect, titleWide }: Cause): string {
  return [
    ...counted(silent, "is silent", "are silent"),
    ...counted(losingSound, "loses a sound", "lose a sound"),
    ...(titleWide ? ["the whole title loses an effect"] : []),
    ...counted(losingEffect, "loses an effect or setting", "lose an effect or setting"),
  ].join(", ");
}

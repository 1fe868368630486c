import { causesOf, costOf, type Cause } from "../emit/causes.ts";
import type { Losses } from "../lower/program/losses.ts";
import { faultIn, withoutEvents, type Diagnostic } from "../model/diagnostics.ts";
import type { Line } from "./terminal.ts";

function wordsFor(cause: Cause, first: Diagnostic): string {
  const cost = costOf(cause);
  const fault = faultIn(withoutEvents(first));
  if (!cost) return `${cause.cause}, in ${cause.count} cases. The first: ${fault}`;
  if (cause.count > 1) return `${cause.cause}: ${cost}.`;
  return `${cost[0].toUpperCase()}${cost.slice(1)}. ${fault}`;
}

function lineOf(cause: Cause, first: Diagnostic): Line {
  const { severity, codes, count, remedy } = cause;
  if (count === 1 && !costOf(cause)) return first;
  const message = [wordsFor(cause, first), remedy].filter(Boolean).join(" ");
  // Lowering comes last, and its code is the one that events give as their reason.
  return { severity, code: codes.at(-1)!, message };
}

/** Every error, then a line for each cause. `losses` say what each costs, where that is known. */
export function summarised(diagnostics: Diagnostic[], losses: Losses[] = []): Line[] {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const rest = diagnostics.filter(({ severity }) => severity !== "error");
  const firsts = new Map(rest.toReversed().map((diagnostic) => [diagnostic.cause, diagnostic]));
  return [
    ...errors,
    ...causesOf(rest, losses).map((cause) => lineOf(cause, firsts.get(cause.cause)!)),
  ];
}

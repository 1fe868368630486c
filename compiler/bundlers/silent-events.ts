import type { Program } from "../lower/program/program.ts";
import { reachOf } from "../lower/program/support.ts";
import type { Diagnostic } from "../model/diagnostics.ts";
import type { Id } from "../model/values.ts";
import type { LevelOptions } from "../warning-levels.ts";

/** Quotes, spaces and line breaks, also as they stand escaped inside webpack's `eval`. */
const GAP = String.raw`(?:[\s"]|\\[n"])*`;
const TEXT = String.raw`(\\?["'\x60]).*?\2`;
/** The start of an event's or dialogue event's constant, minified or not. */
const EVENT = new RegExp(
  String.raw`(?:\b|\\n)id"?:\s*(\w+),${GAP}name"?:\s*${TEXT},${GAP}(?:endless|actions|arguments)\b`,
  "g",
);

/** By event or dialogue event: the errors that stop a build which ships it. */
export type Silences = Map<Id, Diagnostic[]>;

/** What is silent for want of a file, unless `warnings` gives that a level of its own. */
export function silencesOf({ events, dialogues }: Program, { warnings }: LevelOptions): Silences {
  const silences: Silences = new Map();
  for (const event of [...events.filter(({ support }) => support !== "full"), ...dialogues]) {
    const playsNothing = "support" in event && event.support === "none";
    const errors = [...reachOf(event.declaration).problems]
      .map(({ diagnostic }) => diagnostic)
      // An object in no bank may be only an effect or a curve, and then the event is still heard.
      .filter(
        ({ code }) =>
          code === "WARN_MISSING_MEDIA" || (code === "WARN_MISSING_OBJECT" && playsNothing),
      )
      .filter(({ code }) => !(code in (warnings ?? {})))
      .map((diagnostic): Diagnostic => ({
        ...diagnostic,
        severity: "error",
        message: `${diagnostic.message} The game uses ${event.name}. To ship it so, set warnings: { ${diagnostic.code}: "warning" }.`,
      }));
    if (errors.length) silences.set(event.id, errors);
  }
  return silences;
}

/** The errors of the events that bundled code still holds. */
export function shippedSilences(code: string[], silences: Silences): Diagnostic[] {
  if (!silences.size) return [];
  const ids = new Set(
    code.flatMap((text) => [...text.matchAll(EVENT)].map(([, id]) => Number(id))),
  );
  return [...silences].flatMap(([id, errors]) => (ids.has(id) ? errors : []));
}

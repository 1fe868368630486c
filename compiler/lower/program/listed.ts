import { diagnostic, InputError, type Diagnostic } from "../../model/diagnostics.ts";
import { nameToId } from "../../model/names.ts";
import type { Program } from "./program.ts";

/** What can be looked up by name. */
export interface Listed extends Pick<
  Program,
  | "events"
  | "banks"
  | "parameters"
  | "states"
  | "switches"
  | "triggers"
  | "buses"
  | "dialogues"
  | "externalSources"
> {
  diagnostics: Diagnostic[];
}

interface Named {
  id: number;
  name: string;
}

function matcher(entry: string): (item: Named) => boolean {
  const parts = entry.split("*").map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, "\\$&"));
  const pattern = new RegExp(`^${parts.join(".*")}$`, "is");
  const hash = nameToId(entry);
  return ({ id, name }) => pattern.test(name) || id === hash || `${id}` === entry;
}

/** Limits look-up to names and patterns. A bank that is listed brings all of its events. */
export function listNames(program: Program, entries?: string[]): Listed {
  if (!entries) return { ...program, diagnostics: [] };
  const matchers = entries.map((entry) => ({ entry, matches: matcher(entry) }));
  const unused = new Set(entries);
  const isListed = (item: Named): boolean => {
    const matching = matchers.filter(({ matches }) => matches(item));
    for (const { entry } of matching) unused.delete(entry);
    return matching.length > 0;
  };

  const banks = program.banks.filter(isListed);
  const events = new Set([...program.events.filter(isListed), ...banks.flatMap((b) => b.events)]);
  const listed = {
    events: program.events.filter((event) => events.has(event)),
    banks,
    parameters: program.parameters.filter(isListed),
    states: program.states.filter(isListed),
    switches: program.switches.filter(isListed),
    triggers: program.triggers.filter(isListed),
    buses: program.buses.filter(isListed),
    dialogues: program.dialogues.filter(isListed),
    externalSources: program.externalSources.filter(isListed),
  };

  const diagnostics = [...unused].map((entry): Diagnostic => {
    const message = `The lookup list has "${entry}", which matches no event, bank, bus or game sync of the title.`;
    return entry.includes("*")
      ? diagnostic("WARN_UNUSED_PATTERN", message)
      : diagnostic("ERR_UNKNOWN_NAME", message);
  });
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length) throw new InputError(errors);
  return { ...listed, diagnostics };
}

import { isDeepStrictEqual } from "node:util";
import { diagnostic, type Diagnostic } from "../../model/diagnostics.ts";
import type { Event } from "../../model/events.ts";
import { nameOrId, type Descriptions, type NamedKind } from "../../model/names.ts";
import type { Node } from "../../model/nodes.ts";
import { emptyObjects, type Objects } from "../../model/title.ts";
import type { Id } from "../../model/values.ts";
import type { BankFile } from "./banks.ts";
import { listed } from "./messages.ts";

export const OBJECT_KINDS: [keyof Objects, NamedKind][] = [
  ["events", "event"],
  ["dialogueEvents", "dialogueEvent"],
  ["nodes", "node"],
  ["buses", "bus"],
  ["devices", "device"],
  ["attenuations", "attenuation"],
  ["plugins", "plugin"],
  ["modulators", "modulator"],
  ["parameters", "parameter"],
  ["stateGroups", "stateGroup"],
  ["switchGroups", "switchGroup"],
];

interface Copy<Value = object> {
  bank: BankFile;
  object: Value;
}

/** A bank may list only those of a container's children that it holds itself. */
const VARIES_BY_BANK = { banks: undefined, children: undefined };
const VARIES_BY_LANGUAGE = { ...VARIES_BY_BANK, source: undefined };

function comparable({ object }: Copy, ignored: object): object {
  // A Play action names the bank that it was written into.
  const actions = (object as Partial<Event>).actions?.map((action) => ({ ...action, bank: 0 }));
  return { ...object, actions, ...ignored };
}

function differ(left: Copy, right: Copy, ignored: object): boolean {
  return !isDeepStrictEqual(comparable(left, ignored), comparable(right, ignored));
}

function mergeNode(copies: Copy<Node>[]): Node {
  const kept = copies[0].object;
  if ("children" in kept) {
    const children = copies.flatMap(({ object }) => ("children" in object ? object.children : []));
    return { ...kept, children: [...new Set(children)] };
  }
  if (kept.kind !== "sound") return kept;
  const sources = copies.flatMap(({ bank: { language }, object }) =>
    language !== undefined && object.kind === "sound" ? [[language, object.source] as const] : [],
  );
  // Reversed, so that the first copy in each language has the last word.
  const sourceByLanguage = Object.fromEntries(sources.toReversed());
  const varies = Object.values(sourceByLanguage).some(
    (source) => !isDeepStrictEqual(source, kept.source),
  );
  return varies ? { ...kept, sourceByLanguage } : kept;
}

function copiesOf(banks: BankFile[], field: keyof Objects): [Id, Copy[]][] {
  const copies = new Map<Id, Copy[]>();
  for (const bank of banks) {
    for (const [id, object] of bank.contents[field]) {
      const earlier = copies.get(id);
      if (earlier) earlier.push({ bank, object });
      else copies.set(id, [{ bank, object }]);
    }
  }
  return [...copies].sort(([left], [right]) => left - right);
}

export function conflictWarning(
  keptIn: string,
  file: string,
  name: string,
  object: { kind: NamedKind; id: Id },
): Diagnostic {
  const message = `${keptIn} and ${file} hold different copies of ${object.kind} ${name} (${object.id}). The one in ${keptIn} is used.`;
  return diagnostic("WARN_CONFLICTING_COPIES", message, { file, object });
}

/** Joins the banks' objects, sorted by ID. Of several copies, the first in `banks` is kept. */
export function mergeObjects(
  banks: BankFile[],
  descriptions: Descriptions,
  notes: Diagnostic[],
): Objects {
  const objects = emptyObjects();
  const localised = new Set<string>();
  for (const [field, kind] of OBJECT_KINDS) {
    const merged: Map<Id, object> = objects[field];
    for (const [id, copies] of copiesOf(banks, field)) {
      const [first, ...others] = copies;
      const kept = field === "nodes" ? mergeNode(copies as Copy<Node>[]) : first.object;
      const holders = [...new Set(copies.map(({ bank }) => bank.name))];
      merged.set(id, "banks" in kept ? { ...kept, banks: holders } : kept);

      const name = nameOrId(descriptions, kind, id);
      for (const copy of others) {
        const { language, file } = copy.bank;
        const rival = copies.find(
          ({ bank }) => !language || !bank.language || bank.language === language,
        );
        if (rival === undefined || rival === copy) {
          if (differ(first, copy, VARIES_BY_LANGUAGE)) localised.add(name);
        } else if (differ(rival, copy, VARIES_BY_BANK)) {
          notes.push(conflictWarning(rival.bank.file.path, file.path, name, { kind, id }));
        }
      }
    }
  }
  if (localised.size > 0) {
    const message = `These objects have other settings in each language, and play with the default language's: ${listed([...localised])}.`;
    notes.push(diagnostic("INFO_LANGUAGE_SETTINGS", message));
  }
  return objects;
}

export function countObjects(banks: BankFile[]): Record<string, number> {
  const ids = new Map<string, Set<Id>>();
  for (const { contents } of banks) {
    for (const [kind, stored] of Object.entries(contents.objectIds)) {
      for (const id of stored) ids.set(kind, (ids.get(kind) ?? new Set<Id>()).add(id));
    }
  }
  return Object.fromEntries([...ids.keys()].sort().map((kind) => [kind, ids.get(kind)?.size ?? 0]));
}

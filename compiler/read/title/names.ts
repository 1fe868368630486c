import { diagnostic, inputError, type Diagnostic } from "../../model/diagnostics.ts";
import { descriptionKey, nameToId, type NamedKind } from "../../model/names.ts";
import type { Node, Source } from "../../model/nodes.ts";
import type { Title } from "../../model/title.ts";
import type { Id } from "../../model/values.ts";
import { diskFile } from "../input/disk.ts";
import { byPath, extensionOf, readEach, stemOf, textOf, type InputFile } from "../input/file.ts";
import type { Catalogue, Subject } from "../metadata/catalogue.ts";
import { OBJECT_KINDS } from "./merge.ts";
import { listed } from "./messages.ts";
import { namePluginTypes } from "./plugin-types.ts";

/** Names that every Wwise project starts with. */
const BUILT_IN_NAMES = [
  "Init",
  "None",
  "Master Audio Bus",
  "Main Audio Bus",
  "System",
  "No_Output",
];

/** The kinds whose ID is always the hash of their name. */
const HASHED_KINDS = new Set<NamedKind>([
  "event",
  "dialogueEvent",
  "bus",
  "parameter",
  "stateGroup",
  "state",
  "switchGroup",
  "switch",
  "trigger",
]);

/** Candidate names by hash. A per-event bank's file is named after its event. */
export async function readWords(lists: string[], files: InputFile[]): Promise<Map<Id, string>> {
  const listFiles = lists.map((path) => diskFile(path)).sort(byPath);
  const texts = await readEach(listFiles, ({ shown }, bytes) => {
    if (!bytes.includes(0)) return textOf(bytes);
    throw inputError("ERR_BAD_METADATA", shown, "is not text in UTF-8.", "Save it as UTF-8.");
  });
  const lines = texts.flatMap((text) => text.split(/[\r\n]+/)).map((line) => line.trim());
  const parts = lines.flatMap((line) => line.split(/[\s,;"']+/));
  const stems = files
    .filter(({ path }) => extensionOf(path) === "bnk")
    .map(({ path }) => stemOf(path));
  const words = new Map<Id, string>();
  for (const word of [...lines, ...parts, ...BUILT_IN_NAMES, ...stems]) {
    const id = nameToId(word);
    if (word !== "" && !words.has(id)) words.set(id, word);
  }
  return words;
}

function subjectsOf(title: Title): Subject[] {
  const valuesOf = (kind: "state" | "switch"): Subject[] =>
    [...title[`${kind}Groups`].values()].flatMap(({ id: group, values }) =>
      values.map((id) => ({ kind, id, group })),
    );
  return [
    ...OBJECT_KINDS.flatMap(([field, kind]) =>
      [...title[field].keys()].map((id) => ({ kind, id })),
    ),
    ...valuesOf("state"),
    ...valuesOf("switch"),
    ...[...title.triggers].map((id): Subject => ({ kind: "trigger", id })),
  ];
}

function sourcesOf(node: Node): Source[] {
  if (node.kind === "musicTrack") return node.clips.flatMap(({ source }) => source ?? []);
  return node.kind === "sound" ? [node.source] : [];
}

/** A bank's listing gives, for each piece of media, the path of a sound that plays it. */
function describeSoundsByMedia(title: Title, catalogue: Catalogue): void {
  const players = new Map<Id, Id | "several">();
  for (const node of title.nodes.values()) {
    for (const source of sourcesOf(node)) {
      if (source.kind !== "media") continue;
      const isAlone = (players.get(source.media) ?? node.id) === node.id;
      players.set(source.media, isAlone ? node.id : "several");
    }
  }
  for (const [media, id] of players) {
    const { path, notes } = catalogue.descriptions.get(descriptionKey("media", media)) ?? {};
    if (id !== "several" && path)
      catalogue.describe({ kind: "node", id }, { name: path.split("\\").at(-1), path, notes });
  }
}

/** Names by hash whatever the metadata left unnamed. */
export function completeNames(
  title: Title,
  catalogue: Catalogue,
  words: Map<Id, string>,
  notes: Diagnostic[],
): void {
  describeSoundsByMedia(title, catalogue);
  namePluginTypes(title, catalogue);
  for (const { id, name } of title.banks) catalogue.describe({ kind: "bank", id }, { name });
  const mismatches = new Map<string, string[]>();
  for (const subject of subjectsOf(title)) {
    const { kind, id, group } = subject;
    // A node's ID owes nothing to its name, so a match would be chance.
    if (kind !== "node") catalogue.describe(subject, { name: words.get(id) });
    const key = descriptionKey(kind, id, group);
    const name = catalogue.descriptions.get(key)?.name;
    const file = catalogue.listed.get(key)?.file;
    if (!name || !file || !HASHED_KINDS.has(kind) || nameToId(name) === id) continue;
    // The header's names are identifiers, and so may well differ from the real ones.
    if (extensionOf(file) === "h") continue;
    const found = mismatches.get(file) ?? [];
    found.push(`${kind} "${name}" (${id})`);
    mismatches.set(file, found);
  }
  for (const [file, found] of mismatches) {
    const message = `${file} gives names that do not hash to their IDs: ${listed(found)}. They are used as given.`;
    notes.push(diagnostic("WARN_NAME_MISMATCH", message, { file }));
  }
}

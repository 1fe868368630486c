import { InputError, type Diagnostic } from "../../model/diagnostics.ts";
import { nameToId } from "../../model/names.ts";
import type { Title } from "../../model/title.ts";
import { compareText, type InputFile } from "../input/file.ts";
import type { LibraryFile } from "../input/libraries.ts";
import type { Catalogue } from "../metadata/catalogue.ts";
import { completeSyncs } from "../title/syncs.ts";
import { readBuses } from "./buses.ts";
import { readDialogues } from "./dialogues.ts";
import { readEvents } from "./events.ts";
import { Graph } from "./graph.ts";
import { Library } from "./library.ts";
import { readMedia } from "./media.ts";
import { readMidiTargets } from "./midi-targets.ts";
import { readModulators } from "./modulators.ts";
import { readMusic } from "./music.ts";
import { parseJson } from "./parse.ts";
import { Problems } from "./problems.ts";
import { readProjectParts } from "./project.ts";
import { Targets } from "./targets.ts";
import { validate } from "./validate.ts";

function checkContents({ json, problems }: Library): void {
  for (const key of json.sfx
    ? (["events", "programs", "nodes", "stateTransitions"] as const)
    : []) {
    if (Object.keys(json[key]).length > 0)
      problems.error("ERR_BAD_VALUE", [key], 'is beside "sfx".', "Move it inside.");
  }
}

function addBanks(title: Title): void {
  const names = new Set(
    [...title.events.values(), ...title.dialogueEvents.values()].flatMap(({ banks }) => banks),
  );
  for (const { name } of title.banks) names.delete(name);
  for (const name of [...names].sort(compareText))
    title.banks.push({ id: nameToId(name), name, languages: [] });
}

function countNew(title: Title, before: Record<string, number>): void {
  for (const [kind, count] of Object.entries(countsOf(title))) {
    const added = count - (before[kind] ?? 0);
    if (added > 0) title.objectCounts[kind] = (title.objectCounts[kind] ?? 0) + added;
  }
}

function countsOf({ events, nodes, buses, plugins, attenuations }: Title): Record<string, number> {
  const counts: Record<string, number> = {
    event: events.size,
    effect: plugins.size,
    attenuation: attenuations.size,
  };
  for (const { kind } of [...nodes.values(), ...buses.values()])
    counts[kind] = (counts[kind] ?? 0) + 1;
  return counts;
}

async function addLibrary(
  title: Title,
  catalogue: Catalogue,
  file: LibraryFile,
  languages: string[],
  notes: Diagnostic[],
): Promise<InputFile[]> {
  const problems = new Problems(file.shown, file.name);
  const json = validate(parseJson(file.text, problems), problems);
  const library = new Library(json, title, catalogue, problems);
  const before = countsOf(title);
  checkContents(library);
  library.syncs.readTransitions();
  const used = await readMedia(library, file, languages);
  readModulators(library);
  readBuses(library);
  readProjectParts(library);
  const targets = new Targets(library);
  const music = readMusic(library, targets);
  const graph = new Graph(library, targets);
  readMidiTargets(graph, music);
  readDialogues(graph);
  readEvents(graph, music);
  if (
    title.events.size + title.dialogueEvents.size + library.listedMedia.size === 0 &&
    !problems.isDamaged([])
  ) {
    problems.error("ERR_NO_EVENTS", [], "has no events and no media, so this is not a library.");
  }
  for (const diagnostic of problems.finish()) notes.push(diagnostic);
  addBanks(title);
  countNew(title, before);
  return used;
}

/** Adds libraries to a title in order, and returns the media files that they use. */
export async function addLibraries(
  title: Title,
  catalogue: Catalogue,
  files: LibraryFile[],
  languages: string[],
  notes: Diagnostic[],
): Promise<InputFile[]> {
  const used: InputFile[][] = [];
  const failures: Diagnostic[][] = [];
  for (const file of files) {
    try {
      used.push(await addLibrary(title, catalogue, file, languages, notes));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push(error.diagnostics);
    }
  }
  if (failures.length > 0) throw new InputError(failures.flat());
  Object.assign(title, completeSyncs(title, catalogue));
  return used.flat();
}

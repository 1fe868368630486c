import { InputError, type Diagnostic } from "../../model/diagnostics.ts";
import { nameToId } from "../../model/names.ts";
import type { Objects, Title } from "../../model/title.ts";
import type { ReadOptions } from "../index.ts";
import type { ProjectFiles } from "../input/project-files.ts";
import { Catalogue } from "../metadata/catalogue.ts";
import type { NamedTitle } from "../title/generated.ts";
import { checkHierarchy } from "../title/hierarchy.ts";
import { chooseLanguages } from "../title/languages.ts";
import { completeNames, readWords } from "../title/names.ts";
import { completeSyncs } from "../title/syncs.ts";
import { AFTER_2017_1, upgradeFrom2017 } from "../title/wwise-2017.ts";
import { auditProject } from "./audit.ts";
import { INIT_BANK_NAME, planBanks, type BankContents } from "./banks.ts";
import { describeProject, incompleteObjects } from "./describe.ts";
import type { Authored } from "./document/authored.ts";
import { choosePlatform } from "./document/platform.ts";
import { loadProject } from "./document/load.ts";
import type { Project } from "./document/project.ts";
import type { FileMemory } from "./file-memory.ts";
import { Originals } from "./media/originals.ts";
import { languagesIn, readSources } from "./media/sources.ts";
import { readBus, readDevice } from "./objects/bus.ts";
import { NODE_READERS, readDialogueEvent, readEvent } from "./objects/index.ts";
import { referenceLanguage } from "./objects/sound.ts";
import { readParameter, readSettings, readStateGroup, readSwitchGroup } from "./objects/syncs.ts";
import { Reading } from "./reading.ts";

function readObjects(reading: Reading, project: Project, { events, nodes }: BankContents): void {
  const { objects } = reading;
  reading.banks = [INIT_BANK_NAME];
  const fill = <Value>(
    home: Map<number, Value>,
    tags: string[],
    read: (object: Authored) => Value,
  ): void => {
    for (const object of project.every(...tags)) home.set(object.id, read(object));
  };
  fill(objects.buses, ["Bus", "AuxBus"], (bus) => readBus(reading, bus));
  fill(objects.devices, ["AudioDevice"], (device) => readDevice(reading, device));
  fill(objects.parameters, ["GameParameter"], readParameter);
  fill(objects.stateGroups, ["StateGroup"], readStateGroup);
  fill(objects.switchGroups, ["SwitchGroup"], readSwitchGroup);
  for (const [event, banks] of events) {
    reading.banks = banks;
    if (event.tag === "Event") objects.events.set(event.id, readEvent(reading, event));
    else objects.dialogueEvents.set(event.id, readDialogueEvent(reading, event));
  }
  for (const [node, banks] of nodes) {
    reading.banks = banks;
    const read = NODE_READERS.get(node.tag);
    if (read) objects.nodes.set(node.id, read(reading, node));
  }
}

/** By the kinds that banks count. */
function countObjects({ nodes, buses, events, ...others }: Objects): Record<string, number> {
  const counts: Record<string, number> = {
    action: [...events.values()].flatMap(({ actions }) => actions).length,
    attenuation: others.attenuations.size,
    dialogueEvent: others.dialogueEvents.size,
    effect: others.plugins.size,
    event: events.size,
    modulator: others.modulators.size,
  };
  for (const { kind } of [...nodes.values(), ...buses.values()])
    counts[kind] = (counts[kind] ?? 0) + 1;
  return Object.fromEntries(
    Object.entries(counts)
      .filter(([, count]) => count > 0)
      .sort(),
  );
}

/** Reads a Wwise project into the title that its banks would give. */
export async function readProject(
  { files, find }: ProjectFiles,
  options: ReadOptions,
  memory?: FileMemory,
): Promise<NamedTitle> {
  const notes: Diagnostic[] = [];
  const project = await loadProject(files, memory);
  const { settings } = project;
  project.platform = choosePlatform(project, options.platform, notes);
  const catalogue = new Catalogue();
  describeProject(project, catalogue);

  const contents = planBanks(project);
  const spoken = languagesIn([...contents.nodes.keys()]);
  const languages = chooseLanguages(
    spoken,
    options.languages ?? [],
    referenceLanguage(settings),
    settings.file.shown,
  );
  const reading = new Reading(contents.nodes, languages);
  const originals = new Originals(find, memory);
  const media = await readSources(reading, originals, catalogue);
  readObjects(reading, project, contents);
  const { objects } = reading;
  for (const effect of project.every("Effect")) {
    const plugin = objects.plugins.get(effect.id);
    if (plugin?.known?.name === "convolutionReverb")
      plugin.response = await originals.responseOf(effect);
  }
  if (originals.errors.length > 0) throw new InputError(originals.errors);
  checkHierarchy(objects, () => settings.file, catalogue.descriptions);
  auditProject(project);

  const voices = [...contents.nodes].filter(([node]) => languagesIn([node]).length > 0);
  const localised = new Set(voices.flatMap(([, banks]) => banks));
  const title: Title = {
    ...objects,
    ...completeSyncs(objects, catalogue),
    ...media,
    banks: contents.names.map((name) => ({
      id: nameToId(name),
      name,
      languages: localised.has(name) ? languages : [],
    })),
    settings: readSettings(settings),
    languages,
    descriptions: catalogue.descriptions,
    objectCounts: countObjects(objects),
    incomplete: incompleteObjects(project),
  };
  if (project.schema < AFTER_2017_1.schema) upgradeFrom2017(title);
  const words = await readWords(options.names ?? [], []);
  completeNames(title, catalogue, words, notes);
  const inputPaths = [...files.flatMap(({ disk }) => disk ?? []), ...originals.paths];
  return {
    title,
    catalogue,
    words,
    diagnostics: [...notes, ...project.diagnostics.values()],
    inputPaths,
  };
}

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Bank, loosePath } from "./bank.ts";
import { chunk, text, u32, zeroEnded } from "./bytes.ts";
import { bankContents, type Contents } from "./contents.ts";
import { addBuses } from "./encode/buses.ts";
import { addDialogueEvent, addEvent } from "./encode/events.ts";
import { useModulator } from "./encode/modulators.ts";
import { addTree } from "./encode/nodes.ts";
import { useShareSet } from "./encode/plugins.ts";
import { useAttenuation } from "./encode/positioning.ts";
import { globalSettings, obstacleSettings } from "./encode/settings.ts";
import { soundbanksInfo } from "./metadata.ts";
import { Project } from "./project.ts";
import type { TitleSpec } from "./spec/title.ts";

/** File contents by path, with forward slashes. */
export type TitleFiles = Record<string, Uint8Array>;

function contentBank(project: Project, contents: Contents, language?: string): Bank {
  const bank = new Bank(project, contents.name, language);
  for (const tree of new Set(contents.trees)) addTree(bank, tree);
  for (const [name, actions] of project.events)
    if (contents.events.includes(name)) addEvent(bank, name, actions);
  for (const [name, event] of Object.entries(project.spec.dialogueEvents ?? {})) {
    if (contents.dialogueEvents.includes(name)) addDialogueEvent(bank, name, event);
  }
  return bank;
}

function inEachLanguage(project: Project, contents: Contents): Bank[] {
  const plain = contentBank(project, contents);
  if (plain.languages.size === 0) return [plain];
  return [...plain.languages].map((language) => contentBank(project, contents, language));
}

/** It holds the buses, and any ShareSet that no other bank uses. */
function initBank(project: Project, others: Bank[]): Bank {
  const bank = new Bank(project, "Init");
  const { effects = {}, attenuations = {}, modulators = {} } = project.spec;
  const unused = (name: string, kind: Parameters<Bank["names"]>[0]): boolean =>
    !others.some((other) => other.names(kind).includes(name));
  addBuses(bank);
  for (const name of Object.keys(effects)) if (unused(name, "shareSet")) useShareSet(bank, name);
  for (const name of Object.keys(attenuations))
    if (unused(name, "attenuation")) useAttenuation(bank, name);
  for (const [name, { kind }] of Object.entries(modulators))
    if (unused(name, kind)) useModulator(bank, name);
  return bank;
}

/** `Init.bnk`, the other banks, streamed media and `SoundbanksInfo.xml`, in version 150. */
export function writeTitle(spec: TitleSpec): TitleFiles {
  const project = new Project(spec);
  const banks = bankContents(project).flatMap((contents) => inEachLanguage(project, contents));
  const init = initBank(project, banks);
  const noPluginLibraries = chunk("INIT", u32(0));
  const files: TitleFiles = {
    [init.path]: init.toBytes(
      [noPluginLibraries, globalSettings(project)],
      [obstacleSettings(project), chunk("PLAT", zeroEnded("Web"))],
    ),
  };
  for (const bank of banks) {
    files[bank.path] = bank.toBytes();
    for (const media of bank.media.values()) {
      if (media.storage === "streamed" || media.storage === "prefetched")
        files[loosePath(media)] = media.bytes;
    }
  }
  files["SoundbanksInfo.xml"] = text(soundbanksInfo(project, [init, ...banks]));
  return files;
}

/** Writes the files under `folder`, and returns it. */
export function saveFiles(files: TitleFiles, folder: string): string {
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

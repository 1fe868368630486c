import { descriptionKey, type NamedKind } from "../../model/names.ts";
import type { BankFile } from "./banks.ts";

/** By the kinds that banks count. Every other kind with settings is a node. */
const NAMED_KINDS: Record<string, NamedKind> = {
  attenuation: "attenuation",
  auxBus: "bus",
  bus: "bus",
  device: "device",
  dialogueEvent: "dialogueEvent",
  effect: "plugin",
  event: "event",
  modulator: "modulator",
};

/** The objects that play without an audible setting, by `descriptionKey`. */
export function incompleteObjects(banks: BankFile[]): Set<string> {
  const keys = banks
    .flatMap(({ contents }) => contents.diagnostics)
    .flatMap(({ code, object }) => (code === "WARN_SETTING_IGNORED" && object ? [object] : []))
    .map(({ kind, id }) => descriptionKey(NAMED_KINDS[kind] ?? "node", id));
  return new Set(keys);
}

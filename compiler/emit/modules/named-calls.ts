import type { NamedCalls } from "../../../runtime-kernel/host/named/types.ts";
import type { Expression } from "../../lower/code/expression.ts";
import type { Listed } from "../../lower/program/listed.ts";
import type { Exported } from "../../lower/program/program.ts";
import type { ModuleFile } from "../module-file.ts";

export const HOST = "bankroll";
const INTERNAL = "bankroll/internal";

const TABLES = [
  "event",
  "bank",
  "parameter",
  "trigger",
  "state",
  "switch",
  "bus",
  "dialogue",
  "externalSource",
] as const;

type TableKind = (typeof TABLES)[number];

/** The tables that each call looks its names up in. A game ships only those of the calls that it imports. */
export const NAMED_CALLS: Record<keyof NamedCalls, TableKind[]> = {
  createAudio: ["event", "bank", "parameter", "state", "switch"],
  createBridge: ["event", "bank", "trigger", "bus"],
  loadWith: ["event", "bank"],
  unload: ["event", "bank"],
  hold: ["event", "bank"],
  stop: ["event"],
  stopLoops: ["event"],
  pause: ["event"],
  resume: ["event"],
  breakLoops: ["event"],
  seek: ["event"],
  setParameter: ["parameter"],
  resetParameter: ["parameter"],
  getParameter: ["parameter"],
  resetSwitch: ["switch"],
  resetState: ["state"],
  getSwitch: ["switch"],
  getState: ["state"],
  postTrigger: ["trigger"],
  speak: ["dialogue"],
  postExternal: ["event", "externalSource"],
  postMidi: ["event"],
  pauseBus: ["bus"],
  resumeBus: ["bus"],
  stopBus: ["bus"],
  setBusVolume: ["bus"],
  setBusPan: ["bus"],
  setBusMuted: ["bus"],
  setBusEmitter: ["bus"],
  setAuxSends: ["bus"],
  createBus: ["bus"],
  createSound: ["bus"],
  playSound: ["bus"],
  feed: ["bus"],
  feedMicrophone: ["bus"],
  createAnalyser: ["bus"],
  createReverbZone: ["bus"],
  createRoom: ["event", "bus"],
  profile: ["bus"],
};

/** The title's own forms of the kernel's generic types. */
export const HANDLE_TYPES: Record<string, string> = {
  NamedAudio: "AudioWithNames",
  NamedEmitter: "EmitterWithNames",
  NamedBridge: "Bridge",
};

export const NAMED_CALLS_OWN_NAMES: string[] = [
  ...TABLES.map((kind) => `${kind}Table`),
  ...Object.keys(NAMED_CALLS),
  ...Object.keys(HANDLE_TYPES),
];

export function rowsFor(items: Exported[]): Expression {
  return items.map(({ name, id, declaration }) => [name, id, declaration]);
}

/** Writes the calls that take names, over the rows that the finders have. */
export function writeNamedCalls(file: ModuleFile, listed: Listed): void {
  const internal = (name: string): string => file.imported(name, INTERNAL);
  const pure = (name: string, ...values: string[]): string =>
    `/* @__PURE__ */ ${internal(name)}(${values.join(", ")})`;
  const typeOf = (table: string, found: string): string =>
    `${internal(`type ${table}`)}<${file.imported(`type ${found}`)}>`;
  const ofItems = (label: string, items: Exported[]): string =>
    pure("tableOf", `"${label}"`, file.expression(rowsFor(items)));
  const endless = listed.events.filter(({ duration }) => duration === null).map(({ id }) => id);

  const tables: Record<TableKind, [type: string, value: string]> = {
    event: [internal("type EventTable"), pure("eventTableOf", "eventRows", `[${endless}]`)],
    bank: [typeOf("Table", "Import"), pure("tableOf", '"bank"', "bankRows")],
    parameter: [typeOf("Table", "Parameter"), pure("tableOf", '"parameter"', "parameterRows")],
    trigger: [typeOf("Table", "Trigger"), pure("tableOf", '"trigger"', "triggerRows")],
    state: [typeOf("GroupTable", "State"), pure("groupTableOf", '"state"', "stateRows")],
    switch: [typeOf("GroupTable", "Switch"), pure("groupTableOf", '"switch"', "switchRows")],
    bus: [typeOf("Table", "Bus"), ofItems("bus", listed.buses)],
    dialogue: [typeOf("Table", "Event"), ofItems("dialogue", listed.dialogues)],
    externalSource: [
      typeOf("Table", "ExternalSource"),
      ofItems("external source", listed.externalSources),
    ],
  };
  for (const [kind, [type, value]] of Object.entries(tables)) {
    file.writer.writeLine(`const ${kind}Table: ${type} = ${value};`).newLine();
  }
  for (const [name, generic] of Object.entries(HANDLE_TYPES)) {
    file.writer.writeLine(`export type ${name} = ${internal(`type ${generic}`)}<Names>;`).newLine();
  }

  const builtOn: Record<string, string[]> = {
    createAudio: [file.imported("createAudio", HOST)],
    createBridge: ["createAudio"],
  };
  for (const [name, kinds] of Object.entries(NAMED_CALLS)) {
    const make = `named${name[0].toUpperCase()}${name.slice(1)}`;
    const value = pure(make, ...(builtOn[name] ?? []), ...kinds.map((kind) => `${kind}Table`));
    const type = `${internal("type NamedCalls")}<Names>["${name}"]`;
    file.writer.writeLine(`export const ${name}: ${type} = ${value};`).newLine();
  }
}

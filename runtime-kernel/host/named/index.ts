// What the generated `names.ts` is made of.
export { namedCreateBridge } from "./bridge.ts";
export * from "./calls.ts";
export { namedCreateAudio } from "./create-audio.ts";
export { eventTableOf, type EventTable } from "./event-table.ts";
export { namedHold } from "./hold.ts";
export { groupTableOf, tableOf, type GroupTable, type Table } from "./tables.ts";
export type { Bridge } from "./bridge-types.ts";
export type { AudioWithNames, EmitterWithNames, NamedCalls } from "./types.ts";

import { nameToId } from "../../../model/names.ts";
import type { SyncGroup } from "../../../model/nodes.ts";
import type { Id, RtpcInput, SyncPoint } from "../../../model/values.ts";
import { SYNC_POINTS } from "../codes/timing.ts";
import { choose, type Cursor } from "../cursor.ts";
import type { Layout } from "../layout.ts";

export function syncPoint(code: number): SyncPoint {
  return choose(SYNC_POINTS, code, "sync point");
}

/** Wwise 2018.1 numbers the state "None" 0, where other versions hash its name. */
export function stateId(stored: Id): Id {
  return stored || nameToId("None");
}

export function readGroupKind(cursor: Cursor): SyncGroup["kind"] {
  return choose(["switch", "state"] as const, cursor.u8(), "kind of group");
}

export function readGroup(cursor: Cursor): SyncGroup {
  return { kind: readGroupKind(cursor), id: cursor.u32() };
}

export function readInput(cursor: Cursor, layout: Layout): RtpcInput {
  const id = cursor.u32();
  return { kind: choose(layout.inputKinds, cursor.u8(), "kind of RTPC input"), id };
}

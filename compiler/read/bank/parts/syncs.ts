import type { SyncGroup } from "../../../model/nodes.ts";
import type { RtpcInput, SyncPoint } from "../../../model/values.ts";
import { SYNC_POINTS } from "../codes/timing.ts";
import { choose, type Cursor } from "../cursor.ts";
import type { Layout } from "../layout.ts";

export function syncPoint(code: number): SyncPoint {
  return choose(SYNC_POINTS, code, "sync point");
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

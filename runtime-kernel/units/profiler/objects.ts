import type { Engine, Holder, SyncRecord } from "../../engine/index.ts";
import type { GroupValue, ProfiledObject } from "../../link/profiler/reports.ts";

export function objectOf({ kind, id }: Holder): ProfiledObject {
  return { kind: kind === "bus" ? "bus" : "node", id: id! };
}

export function groupValue({ kind, id }: SyncRecord, value: number): GroupValue {
  return { kind: kind === "stateGroup" ? "state" : "switch", group: id, value };
}

/** On the context's clock. */
export function timeOf({ now, origin, sampleRate }: Engine): number {
  return (now + origin) / sampleRate;
}

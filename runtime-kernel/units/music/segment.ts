import type { Conductor } from "./conductor.ts";
import type { Part } from "./part.ts";
import type { SegmentRecord } from "./records.ts";
import { Stamp } from "./stamp.ts";

export { play } from "./conductor.ts";

export function createPart(node: SegmentRecord, conductor: Conductor, parent?: Part): Part {
  return new Stamp(node, conductor, parent);
}

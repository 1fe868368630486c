import type { Engine, NodeRecord, SoundRecord } from "../../engine/index.ts";
import { childrenOf } from "../containers/children.ts";
import { prepare } from "../sources/readiness.ts";

/** Asks for the start of every sound of an instrument, and says whether all have come. */
export function prepareInstrument(engine: Engine, node: NodeRecord): boolean {
  if (!node.unit) return prepare(engine, (node as SoundRecord).source, 0);
  let ready = true;
  for (const child of childrenOf(node)) ready = prepareInstrument(engine, child) && ready;
  return ready;
}

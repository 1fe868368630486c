import type { NodeRecord } from "../../engine/index.ts";

interface Parent extends NodeRecord {
  readonly children?: readonly NodeRecord[];
  readonly cases?: Record<number, readonly NodeRecord[]>;
}

/** All that a container might play. */
export function childrenOf({ children, cases = {} }: Parent): readonly NodeRecord[] {
  return children ?? Object.values(cases).flat();
}

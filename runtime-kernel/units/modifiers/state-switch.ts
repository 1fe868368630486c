import type { Engine } from "../../engine/index.ts";
import type { Target } from "../../link/records.ts";

function createDisabled(): Record<keyof Target, Set<number | undefined>> {
  return { node: new Set(), bus: new Set() };
}

/** Turns the state properties of one node or bus on or off, for what plays now and later. */
export function setStatesEnabled(engine: Engine, target: Target, enabled: boolean): void {
  const disabled = engine.use(createDisabled);
  for (const kind of ["node", "bus"] as const) {
    if (target[kind] !== undefined) disabled[kind][enabled ? "delete" : "add"](target[kind]);
  }
  engine.version++;
}

export function statesEnabled(engine: Engine, { node, bus }: Target): boolean {
  const disabled = engine.use(createDisabled);
  return !disabled.node.has(node) && !disabled.bus.has(bus);
}

import type { Engine } from "./engine.ts";

/** A fault that no playback's end cures would otherwise be reported with every block. */
const REPEAT_SECONDS = 10;

/** The frame at which each recent fault was reported. */
const createFaults = (): Map<string, number> => new Map();

/** If it is not one, it counts as reported now. */
export function isRepeatedFault(engine: Engine, fault: string): boolean {
  const faults = engine.use(createFaults);
  const since = engine.now - engine.frames(REPEAT_SECONDS);
  for (const [other, frame] of faults) if (frame < since) faults.delete(other);
  if (faults.has(fault)) return true;
  faults.set(fault, engine.now);
  return false;
}

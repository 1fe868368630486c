import unit from "#unit/mixing/mono-bus";
import type { Feature } from "../records.ts";

/** Mixes a bus in mono. It works on both sides of the bus's effects. */
export function monoBus(): Feature {
  return { kind: "monoBus", unit };
}

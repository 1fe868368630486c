import unit from "#unit/mixing/mono-bus";
import type { Feature } from "../records.ts";

/** Mixes a bus in mono. It is listed after the bus's effects, and works on both sides of them. */
export function monoBus(): Feature {
  return { kind: "monoBus", unit };
}

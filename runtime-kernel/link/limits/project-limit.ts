import unit from "#unit/limits/project-limit";
import type { Feature } from "../records.ts";

export interface ProjectLimit extends Feature {
  readonly instanceLimit: number;
}

/** The most voices that the whole project plays at once, as a feature of each root bus. */
export function projectLimit(instanceLimit: number): ProjectLimit {
  return { kind: "projectLimit", unit, instanceLimit };
}

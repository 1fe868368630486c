import type { Live, Voice } from "../../engine/index.ts";
import type { ProjectLimit } from "../../link/limits/project-limit.ts";

/** The pools hold the limit. Where voices can go virtual under it, the arbiter acts before they do. */
export function attach({ instanceLimit }: Live<ProjectLimit>, { engine }: Voice): void {
  engine.mostVoices = instanceLimit;
}

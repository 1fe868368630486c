import type { MusicNode } from "../../model/music.ts";
import type { Lowering } from "../lowering.ts";

/** An upper bound on how long a music node plays, in seconds; null when no end can be proved. */
export function musicDuration(_lowering: Lowering, _node: MusicNode): number | null {
  return null;
}

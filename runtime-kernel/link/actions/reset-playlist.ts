import unit from "#unit/actions/reset-playlist";
import type { Action } from "../records.ts";
import type { ReachSettings } from "./stop.ts";

export function resetPlaylist(settings: ReachSettings): Action {
  return { unit, ...settings };
}

import type { State } from "../../link/records.ts";
import type { Audio } from "../handles.ts";
import { syncOf, type Group } from "./group.ts";

/** Puts a group back in no state, through its transition. */
export function resetState(audio: Audio, group: Group<State>): void {
  audio.set(syncOf(group), 0);
}

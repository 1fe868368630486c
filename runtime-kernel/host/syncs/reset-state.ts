import type { State } from "../../link/records.ts";
import { check } from "../checks.ts";
import { AUDIO } from "../handle-rules.ts";
import type { Audio } from "../handles.ts";
import { checkedGroup, type Group } from "./group.ts";

/** Puts a group back in no state, through its transition. */
export function resetState(audio: Audio, group: Group<State>): void {
  check("resetState", "audio", audio, AUDIO);
  audio.set(checkedGroup("resetState", group, "state"), 0);
}

import unit from "#unit/syncs/reset-switch";
import type { Switch } from "../../link/records.ts";
import { check } from "../checks.ts";
import { POSTER } from "../handle-rules.ts";
import type { Audio, Emitter } from "../handles.ts";
import { checkedGroup, type Group } from "./group.ts";

/** Gives up the owner's own value, so that the global one or each container's default applies. */
export function resetSwitch(owner: Audio | Emitter, group: Group<Switch>): void {
  check("resetSwitch", "owner", owner, POSTER);
  owner.send([unit, checkedGroup("resetSwitch", group, "switch"), owner.id]);
}

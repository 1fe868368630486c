import unit from "#unit/syncs/reset-switch";
import type { Switch } from "../../link/records.ts";
import type { Audio, Emitter } from "../handles.ts";
import { syncOf, type Group } from "./group.ts";

/** Gives up the owner's own value, so that the global one or each container's default applies. */
export function resetSwitch(owner: Audio | Emitter, group: Group<Switch>): void {
  if (!owner.disposed) owner.session.send([unit, syncOf(group), owner.id]);
}

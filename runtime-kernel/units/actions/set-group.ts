import type { Live, PlayingEvent } from "../../engine/index.ts";
import type { GroupSettings } from "../../link/actions/set-group.ts";
import { levelOf } from "./level.ts";

export function act({ group, value }: Live<GroupSettings>, source: PlayingEvent): void {
  source.engine.setSync(group, value, levelOf(source, group.kind === "stateGroup"));
}

import type { Mixable, Node } from "../../../model/nodes.ts";
import type { Id, SyncPoint } from "../../../model/values.ts";
import { outputBusOf } from "../../analysis/routes.ts";
import { call, type Code } from "../../code.ts";
import type { Lowering } from "../../lowering.ts";
import { syncPointOf } from "./fields.ts";

/** The state groups that anything in the title wants to delay. */
function delayedGroups({ title }: Lowering): Set<Id> {
  const bindings = [...title.nodes.values(), ...title.buses.values()].flatMap(
    ({ states }) => states,
  );
  return new Set(
    bindings.filter(({ changeAt }) => changeAt !== "immediate").map(({ group }) => group),
  );
}

/** `nodes` are a segment, its ancestors and its tracks. Their output buses count too. */
export function lowerStateDelays(lowering: Lowering, nodes: readonly Node[]): Code {
  const { buses } = lowering.title;
  const delayed = lowering.memo("delayedStateGroups", () => delayedGroups(lowering));
  const subscribers = new Set<Mixable>(nodes);
  for (const node of nodes.filter(({ kind }) => kind === "musicTrack" || kind === "musicSegment")) {
    for (let bus = buses.get(outputBusOf(lowering, node)); bus; bus = buses.get(bus.parent ?? 0)) {
      subscribers.add(bus);
    }
  }
  const groups: Record<Id, SyncPoint[]> = {};
  for (const { group, changeAt } of [...subscribers].flatMap(({ states }) => states)) {
    if (delayed.has(group))
      groups[group] = [...new Set([...(groups[group] ?? []), syncPointOf(changeAt)])];
  }
  return Object.keys(groups).length ? call("stateDelays", { groups }) : undefined;
}

import type { Mixable, Node } from "../../../model/nodes.ts";
import type { Id } from "../../../model/values.ts";
import { outputBusOf } from "../../analysis/routes.ts";
import { call } from "../../code/call.ts";
import type { Call } from "../../code/expression.ts";
import type { Kernel } from "../../code/kernel.ts";
import { syncName } from "../../controls/ids.ts";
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
export function lowerStateDelays(
  lowering: Lowering,
  nodes: readonly Node[],
): Call<Kernel.MusicOption> | undefined {
  const { buses } = lowering.title;
  const delayed = lowering.memo("delayedStateGroups", () => delayedGroups(lowering));
  const subscribers = new Set<Mixable>(nodes);
  for (const node of nodes.filter(({ kind }) => kind === "musicTrack" || kind === "musicSegment")) {
    for (let bus = buses.get(outputBusOf(lowering, node)); bus; bus = buses.get(bus.parent ?? 0)) {
      subscribers.add(bus);
    }
  }
  const groups = new Map<Id, Set<Kernel.Timing["at"]>>();
  for (const { group, changeAt } of [...subscribers].flatMap(({ states }) => states)) {
    if (delayed.has(group))
      groups.set(group, (groups.get(group) ?? new Set()).add(syncPointOf(changeAt)));
  }
  const named = [...groups].map(
    ([id, points]) => [syncName(lowering, "stateGroup", id), Array.from(points)] as const,
  );
  return named.length ? call("stateDelays", { groups: Object.fromEntries(named) }) : undefined;
}

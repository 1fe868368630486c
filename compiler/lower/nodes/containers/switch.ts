import type { SwitchContainer } from "../../../model/nodes.ts";
import { call, ifSet, listOf, type Code } from "../../code.ts";
import { lowerGroup } from "../../controls/syncs.ts";
import type { Lowering } from "../../lowering.ts";
import { nodeFields } from "../scopes.ts";
import { lowerSharedBus } from "./shared-bus.ts";

function lowerChanges({ childSettings }: SwitchContainer): Code {
  const changes = childSettings.flatMap((child) => {
    const change = {
      continues: ifSet(child.continuesAcrossChanges),
      playsToEnd: ifSet(child.playsToEnd),
      fadeIn: ifSet(child.fadeIn),
      fadeOut: ifSet(child.fadeOut),
    };
    return Object.values(change).some(Boolean) ? [[child.node, change]] : [];
  });
  return changes.length ? Object.fromEntries(changes) : undefined;
}

export function lowerSwitch(lowering: Lowering, container: SwitchContainer): Code {
  const cases = container.cases.map(({ value, nodes }) => [
    value,
    nodes.map((id) => lowering.node(id)),
  ]);
  const firstOnly = listOf(
    container.childSettings.filter((child) => child.firstOnly).map(({ node }) => node),
  );
  const shared = {
    ...nodeFields(lowering, container),
    group: lowerGroup(lowering, container.group),
    defaultValue: ifSet(container.defaultValue),
    cases: Object.fromEntries(cases),
    firstOnly,
  };
  if (!container.continuous) return call(firstOnly ? "firstOnlySwitch" : "switchContainer", shared);
  return call("continuousSwitch", {
    ...shared,
    onChange: lowerChanges(container),
    bus: lowerSharedBus(lowering, container),
  });
}

import type { SwitchChild, SwitchContainer } from "../../../model/nodes.ts";
import { call, type SettingsOf } from "../../code/call.ts";
import type { Call } from "../../code/expression.ts";
import type { Kernel } from "../../code/kernel.ts";
import { ifSet, listOf } from "../../code/values.ts";
import { valueName } from "../../controls/ids.ts";
import { lowerGroup } from "../../controls/syncs.ts";
import type { Lowering } from "../../lowering.ts";
import { nodeFields } from "../scopes.ts";
import { lowerSharedBus } from "./shared-bus.ts";

function lowerChanges(
  lowering: Lowering,
  children: SwitchChild[],
): SettingsOf<"continuousSwitch">["onChange"] {
  const changes = children.flatMap((child) => {
    const change = {
      continues: ifSet(child.continuesAcrossChanges),
      playsToEnd: ifSet(child.playsToEnd),
      fadeIn: ifSet(child.fadeIn),
      fadeOut: ifSet(child.fadeOut),
    };
    return Object.values(change).some(Boolean)
      ? [[lowering.node(child.node), change] as const]
      : [];
  });
  return listOf(changes);
}

export function lowerSwitch(lowering: Lowering, container: SwitchContainer): Call<Kernel.Node> {
  const { group, defaultValue } = container;
  const cases = container.cases.map(
    ({ value, nodes }) =>
      [valueName(lowering, group, value), nodes.map((id) => lowering.node(id))] as const,
  );
  // The settings of a child that no case plays would ship it.
  const played = new Set(container.cases.flatMap(({ nodes }) => nodes));
  const children = container.childSettings.filter(({ node }) => played.has(node));
  const firstOnly = listOf(
    children.filter((child) => child.firstOnly).map(({ node }) => lowering.node(node)),
  );
  const shared = {
    ...nodeFields(lowering, container),
    group: lowerGroup(lowering, group),
    defaultValue: ifSet(valueName(lowering, group, defaultValue)),
    cases: Object.fromEntries(cases),
  };
  if (!container.continuous) {
    return firstOnly
      ? call("firstOnlySwitch", { ...shared, firstOnly })
      : call("switchContainer", shared);
  }
  return call("continuousSwitch", {
    ...shared,
    firstOnly,
    onChange: lowerChanges(lowering, children),
    bus: lowerSharedBus(lowering, container),
  });
}

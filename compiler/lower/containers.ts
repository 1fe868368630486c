import type { BlendContainer, RandomSequenceContainer, SwitchContainer } from "../model/nodes.ts";
import { call, ifSet, type Code } from "./code.ts";
import { placeOf, type Lowering } from "./lowering.ts";
import { lowerNode, nodeFields } from "./nodes.ts";
import { lowerGroup } from "./syncs.ts";

function lowerRandomSequence(lowering: Lowering, container: RandomSequenceContainer): Code {
  const { playlist, order } = container;
  const shared = {
    ...nodeFields(lowering, container),
    children: playlist.map(({ node }) => lowerNode(lowering, node)),
    perEmitter: ifSet(!container.globalHistory),
  };
  if (order === "sequence") {
    return call("sequenceContainer", { ...shared, reversesAtEnd: ifSet(container.reversesAtEnd) });
  }
  const weights = playlist.map(({ weight }) => weight);
  return call("randomContainer", {
    ...shared,
    weights: weights.some((weight) => weight !== weights[0]) ? weights : undefined,
    shuffle: ifSet(order === "shuffle"),
    avoidRepeats: ifSet(container.avoidRepeats),
  });
}

function lowerSwitch(lowering: Lowering, container: SwitchContainer): Code {
  const cases = container.cases.map(({ value, nodes }) => [
    value,
    nodes.map((id) => lowerNode(lowering, id)),
  ]);
  return call("switchContainer", {
    ...nodeFields(lowering, container),
    group: lowerGroup(lowering, container.group),
    defaultValue: ifSet(container.defaultValue),
    cases: Object.fromEntries(cases),
  });
}

export function lowerContainer(
  lowering: Lowering,
  container: RandomSequenceContainer | SwitchContainer | BlendContainer,
): Code {
  const place = placeOf("node", container);
  if (container.kind === "blend") {
    lowering.cannot("WARN_NOT_PLAYED", place, "is a blend container, which is not played.");
    return call("nothing", { id: container.id });
  }
  if (container.continuous)
    lowering.cannot("WARN_NOT_PLAYED", place, "is continuous, and plays only one step.");
  return container.kind === "switch"
    ? lowerSwitch(lowering, container)
    : lowerRandomSequence(lowering, container);
}

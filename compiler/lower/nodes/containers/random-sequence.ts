import type { RandomSequenceContainer } from "../../../model/nodes.ts";
import { placeOf } from "../../analysis/survey.ts";
import { call, ifSet, listOf, randomised, type Code, type Fields } from "../../code.ts";
import { lowerModifiers } from "../../controls/modifiers.ts";
import type { Lowering } from "../../lowering.ts";
import { nodeFields } from "../scopes.ts";
import { lowerSharedBus } from "./shared-bus.ts";

function lowerTransition(lowering: Lowering, container: RandomSequenceContainer): Code {
  const { transition } = container;
  if (transition === "none") return call("delayTransition", {});
  if (transition === "sampleAccurate") return call("sampleAccurate");

  const place = placeOf("node", container);
  const timing = {
    duration: randomised(container.transitionDuration),
    modifiers: listOf(lowerModifiers(lowering, container, ["transitionDuration"], place)),
  };
  if (transition === "delay") return call("delayTransition", timing);
  if (transition === "triggerRate") return call("triggerRate", timing);
  const equalPower = ifSet(transition === "crossfadePower");
  return call("crossfadeTransition", { ...timing, equalPower });
}

function orderFields(container: RandomSequenceContainer): Fields {
  const { order, playlist } = container;
  if (order === "sequence") {
    return {
      reversesAtEnd: ifSet(container.reversesAtEnd),
      playsOnce: ifSet(container.playsOnce),
      keepsPlace: ifSet(container.continuous && !container.resetsOnPlay),
    };
  }
  const weights = playlist.map(({ weight }) => weight);
  return {
    weights: weights.some((weight) => weight !== weights[0]) ? weights : undefined,
    shuffle: ifSet(order === "shuffle"),
    avoidRepeats: ifSet(container.avoidRepeats),
  };
}

export function lowerRandomSequence(lowering: Lowering, container: RandomSequenceContainer): Code {
  const { playlist, loops } = container;
  const isSequence = container.order === "sequence";
  const remembers = !container.continuous || (isSequence && !container.resetsOnPlay);
  const shared = {
    ...nodeFields(lowering, container),
    children: playlist.map(({ node }) => lowering.node(node)),
    ...orderFields(container),
    historyId: remembers ? container.original : undefined,
  };
  if (!container.continuous) {
    const perEmitter = ifSet(!container.globalHistory);
    return call(isSequence ? "sequenceContainer" : "randomContainer", { ...shared, perEmitter });
  }
  return call(isSequence ? "continuousSequence" : "continuousRandom", {
    ...shared,
    loops: loops.value ? randomised(loops, 1) : 0,
    transition: lowerTransition(lowering, container),
    bus: lowerSharedBus(lowering, container),
  });
}

import type { RandomSequenceContainer } from "../../../model/nodes.ts";
import { placeOf } from "../../analysis/survey.ts";
import { call, type SettingsOf } from "../../code/call.ts";
import type { Call } from "../../code/expression.ts";
import type { Kernel } from "../../code/kernel.ts";
import { ifSet, listOf, loopsOf, randomised } from "../../code/values.ts";
import { lowerId } from "../../controls/ids.ts";
import { lowerModifiers } from "../../controls/modifiers.ts";
import type { Lowering } from "../../lowering.ts";
import { nodeFields } from "../scopes.ts";
import { lowerSharedBus } from "./shared-bus.ts";

function lowerTransition(
  lowering: Lowering,
  container: RandomSequenceContainer,
): SettingsOf<"continuousRandom">["transition"] {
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

export function lowerRandomSequence(
  lowering: Lowering,
  container: RandomSequenceContainer,
): Call<Kernel.Node> {
  const { playlist, order, continuous, resetsOnPlay, original } = container;
  const shared = {
    ...nodeFields(lowering, container),
    children: playlist.map(({ node }) => lowering.node(node)),
  };
  const historyId = original && lowerId(lowering, "node", original);
  const stepping = { historyId, perEmitter: ifSet(!container.globalHistory) };
  const running = continuous && {
    loops: loopsOf(container.loops),
    transition: lowerTransition(lowering, container),
    bus: lowerSharedBus(lowering, container),
  };

  if (order === "sequence") {
    const sequence = { ...shared, reversesAtEnd: ifSet(container.reversesAtEnd) };
    if (!running)
      return call("sequenceContainer", {
        ...sequence,
        playsOnce: ifSet(container.playsOnce),
        ...stepping,
      });
    return call("continuousSequence", {
      ...sequence,
      ...(!resetsOnPlay && { keepsPlace: true, historyId }),
      ...running,
    });
  }
  const weights = playlist.map(({ weight }) => weight);
  const random = {
    ...shared,
    weights: weights.some((weight) => weight !== weights[0]) ? weights : undefined,
    shuffle: ifSet(order === "shuffle"),
    avoidRepeats: ifSet(container.avoidRepeats),
  };
  return running
    ? call("continuousRandom", { ...random, ...running })
    : call("randomContainer", { ...random, ...stepping });
}

import type { Bus, Duck } from "../../model/buses.ts";
import type { Node } from "../../model/nodes.ts";
import { propertiesReaching, storedValue } from "../../model/properties.ts";
import type { Id } from "../../model/values.ts";
import { usedSlots } from "../analysis/effect-slots.ts";
import { isInHdr, isMono, outputBusOf } from "../analysis/routes.ts";
import { placeOf } from "../analysis/survey.ts";
import { call, type Reference } from "../code/call.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet, listOf, present, unless } from "../code/values.ts";
import { lowerId } from "../controls/ids.ts";
import { lowerModifiers } from "../controls/modifiers.ts";
import { lowerParameter } from "../controls/syncs.ts";
import type { Lowering } from "../lowering.ts";
import { lowerHdrEnvelope, lowerNormalisation } from "./measurements.ts";
import { lowerGameSends, lowerUserSends } from "./sends.ts";
import { lowerShelfEmphasis, lowerShelves } from "./shelves.ts";

/** The features for the sends and loudness of a sound or music track. */
export function routingFeatures(lowering: Lowering, leaf: Node): Reference<Kernel.Feature>[] {
  const userSender = lowering.overrider(leaf, "userSends");
  const gameSender = lowering.overrider(leaf, "usesGameSends");
  const bus = outputBusOf(lowering, leaf);
  return present([
    userSender && lowerUserSends(lowering, userSender),
    gameSender && lowerGameSends(lowering, gameSender),
    lowerShelves(lowering, leaf),
    lowerNormalisation(lowering, leaf),
    isInHdr(lowering, bus) ? lowerHdrEnvelope(lowering, leaf) : undefined,
  ]);
}

/** A duck's volume, cut short where with the same bus's ducks above it would pass the maximum. */
function depthOf({ title }: Lowering, { ducks, maxDuck }: Bus, duck: Duck): number {
  let above = totalOn(ducks.slice(0, ducks.indexOf(duck)), duck.bus);
  for (let id = title.buses.get(duck.bus)?.parent; id; id = title.buses.get(id)?.parent) {
    above += totalOn(ducks, id);
  }
  return Math.max(duck.volume, Math.min(maxDuck - above, 0));
}

function totalOn(ducks: Duck[], victim: Id): number {
  return ducks.reduce((total, { bus, volume }) => (bus === victim ? total + volume : total), 0);
}

function lowerDucking(lowering: Lowering, bus: Bus): Reference<Kernel.Feature> | undefined {
  const rules = bus.ducks.flatMap((duck) => {
    const { bus: id, property, fadeOut, fadeIn, curve } = duck;
    const volume = depthOf(lowering, bus, duck);
    const victim = lowering.title.buses.get(id);
    if (!victim) {
      const predicate = `ducks ${lowering.label({ kind: "bus", id })}, which no bank holds.`;
      lowering.warn("WARN_MISSING_TARGET", placeOf("bus", bus), predicate);
    }
    if (!victim || !volume) return [];
    return {
      bus: lowerId(lowering, "bus", id),
      // No voice plays on an aux bus, so only its own fader can be turned down.
      property: victim.kind === "auxBus" ? ("busVolume" as const) : property,
      volume,
      fadeOut: ifSet(fadeOut),
      fadeIn: ifSet(fadeIn),
      curve: unless(curve, "linear"),
    };
  });
  return rules.length ? call("ducking", { rules, recovery: ifSet(bus.duckRecovery) }) : undefined;
}

/** HDR settings beneath an HDR bus are unused. */
function lowerHdr(lowering: Lowering, bus: Bus): Reference<Kernel.Feature> | undefined {
  if (!bus.hdr || isInHdr(lowering, bus.parent)) return undefined;
  const { exponentialRelease, output } = bus.hdr;
  return call("hdr", {
    hdrThreshold: storedValue(bus, "hdrThreshold"),
    hdrRatio: storedValue(bus, "hdrRatio"),
    hdrRelease: storedValue(bus, "hdrRelease"),
    linear: ifSet(!exponentialRelease),
    output: output && { ...output, parameter: lowerParameter(lowering, output.parameter) },
    modifiers: listOf(
      lowerModifiers(lowering, bus, propertiesReaching("hdrBus"), placeOf("bus", bus)),
    ),
  });
}

/** The features for a bus's layout, sends, ducking and HDR. They follow its effects. */
export function busRoutingFeatures(lowering: Lowering, bus: Bus): Reference<Kernel.Feature>[] {
  const sends = present([lowerUserSends(lowering, bus), lowerGameSends(lowering, bus)]);
  // Under a mono bus, the fold can wait for that bus unless something takes the sound sooner.
  const tapped = sends.length > 0 || usedSlots(lowering, bus).length > 0;
  const folds = bus.channels === 1 || (tapped && isMono(lowering, bus));
  return present([
    folds ? call("monoBus") : undefined,
    ...sends,
    lowerShelves(lowering, bus),
    bus.parent ? undefined : lowerShelfEmphasis(lowering),
    lowerDucking(lowering, bus),
    lowerHdr(lowering, bus),
  ]);
}

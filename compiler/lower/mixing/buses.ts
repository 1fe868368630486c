import type { Bus } from "../../model/buses.ts";
import { nameToId } from "../../model/names.ts";
import { propertiesReaching } from "../../model/properties.ts";
import type { Id } from "../../model/values.ts";
import { goesElsewhere } from "../analysis/outputs.ts";
import { placeOf, type Place } from "../analysis/survey.ts";
import { call } from "../code/call.ts";
import type { Declaration } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet, listOf, valuesOf } from "../code/values.ts";
import { filterFeatures, lowerModifiers, reportUnknownControls } from "../controls/modifiers.ts";
import type { Lowering } from "../lowering.ts";
import { wideMediaFeatures } from "../sources/media.ts";
import { lowerInserts } from "./effects.ts";
import { limitFeatures } from "./limits.ts";
import { positioningFeatures } from "./positioning.ts";
import { busRoutingFeatures } from "./routing.ts";
import { lowerSpeakers } from "./speakers.ts";

const BUS_PROPERTIES = propertiesReaching("voice", "fader", "output");

/** In dB. The engine's gain for it is exactly 0. */
const SILENCE = -200;

/**
 * An audio device that has effects, or is not heard, is played as one more bus, after the root.
 * No action can name it.
 */
function lowerDevice(lowering: Lowering, root: Bus): Declaration<Kernel.Bus> | undefined {
  const id = root.device ?? nameToId("System");
  if (goesElsewhere(lowering.title, root.id)) {
    const silent = lowering.headOf("unheardDevice", "Bus", { kind: "device", id });
    return lowering.declare(silent, () => call("bus", { id: 0, outputBusVolume: SILENCE }));
  }
  const device = lowering.title.devices.get(id);
  const inserts = device && lowerInserts(lowering, device);
  if (!device || !inserts) return undefined;
  const head = lowering.headOf("device", "Bus", placeOf("device", device));
  return lowering.declare(head, () => call("bus", { id: 0, features: [inserts] }));
}

export function lowerBus(lowering: Lowering, id: Id): Declaration<Kernel.Bus> {
  const bus = lowering.title.buses.get(id);
  const place: Place = { kind: "bus", id, banks: bus?.banks };
  return lowering.declare(lowering.headOf("bus", "Bus", place), () => {
    if (!bus) {
      const predicate = "is in no bank, so its sounds go straight to the output.";
      lowering.cannot("WARN_MISSING_BUS", place, predicate);
      return call("bus", { id, features: listOf(wideMediaFeatures(lowering)) });
    }
    reportUnknownControls(lowering, bus, place);
    return call("bus", {
      id,
      parent: bus.parent ? lowering.bus(bus.parent) : lowerDevice(lowering, bus),
      aux: ifSet(bus.kind === "auxBus"),
      ...valuesOf(bus, BUS_PROPERTIES),
      channels: bus.channels,
      speakers: lowerSpeakers(lowering, bus),
      modifiers: listOf(lowerModifiers(lowering, bus, BUS_PROPERTIES, place)),
      features: listOf([
        lowerInserts(lowering, bus),
        ...busRoutingFeatures(lowering, bus),
        ...positioningFeatures(lowering, bus),
        ...limitFeatures(lowering, bus),
        ...(bus.parent ? [] : [...filterFeatures(lowering), ...wideMediaFeatures(lowering)]),
      ]),
    });
  });
}

/** The buses through one of which all that is heard passes. */
export function heardTopBuses(lowering: Lowering): Declaration<Kernel.Bus>[] {
  const { title } = lowering;
  return [...title.buses.values()]
    .filter(({ id, parent }) => !parent && !goesElsewhere(title, id))
    .map(({ id }) => lowering.bus(id));
}

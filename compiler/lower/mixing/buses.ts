import type { Bus } from "../../model/buses.ts";
import { nameToId } from "../../model/names.ts";
import type { Mixable } from "../../model/nodes.ts";
import type { Id, Property } from "../../model/values.ts";
import { call, ifSet, listOf, type Declaration, type Fields } from "../code.ts";
import { lowerInserts } from "./effects.ts";
import { limitFeatures } from "./limits.ts";
import { placeOf, type Lowering, type Place } from "../lowering.ts";
import { filterFeatures, lowerModifiers, reportUnknownControls } from "../controls/modifiers.ts";
import { positioningFeatures } from "./positioning.ts";
import { OUTPUT, SUMMED } from "../properties.ts";
import { busRoutingFeatures } from "./routing.ts";

const BUS_PROPERTIES = [...SUMMED, "busVolume", ...OUTPUT] as const;

/** The authored values of some properties, less those that are 0. */
export function valuesOf(owner: Mixable, properties: readonly Property[]): Fields {
  return Object.fromEntries(properties.map((key) => [key, ifSet(owner.properties[key])]));
}

/** The bus of a sound that names none. */
export function masterBusId({ title }: Lowering): Id {
  const usual = nameToId("Master Audio Bus");
  const roots = [...title.buses.values()].filter((bus) => !bus.parent).map(({ id }) => id);
  return roots.includes(usual) ? usual : (roots[0] ?? usual);
}

/** An audio device with effects is played as one more bus, after the root. No action can name it. */
function lowerDevice(lowering: Lowering, root: Bus): Declaration | undefined {
  const device = lowering.title.devices.get(root.device ?? nameToId("System"));
  const inserts = device && lowerInserts(lowering, device);
  if (!device || !inserts) return undefined;
  const head = lowering.headOf("device", "Bus", placeOf("device", device));
  return lowering.declare(head, () => call("bus", { id: 0, features: [inserts] }));
}

export function lowerBus(lowering: Lowering, id: Id): Declaration {
  const bus = lowering.title.buses.get(id);
  const place: Place = { kind: "bus", id, banks: bus?.banks };
  return lowering.declare(lowering.headOf("bus", "Bus", place), () => {
    if (!bus) {
      const predicate =
        "is in no bank, so its sounds go straight to the output. Add Init.bnk to the input.";
      lowering.cannot("WARN_MISSING_BUS", place, predicate);
      return call("bus", { id });
    }
    reportUnknownControls(lowering, bus, place);
    return call("bus", {
      id,
      parent: bus.parent ? lowerBus(lowering, bus.parent) : lowerDevice(lowering, bus),
      ...valuesOf(bus, BUS_PROPERTIES),
      modifiers: listOf(lowerModifiers(lowering, bus, BUS_PROPERTIES, place)),
      features: listOf([
        lowerInserts(lowering, bus),
        ...busRoutingFeatures(lowering, bus),
        ...positioningFeatures(lowering, bus),
        ...limitFeatures(lowering, bus),
        ...(bus.parent ? [] : filterFeatures(lowering)),
      ]),
    });
  });
}

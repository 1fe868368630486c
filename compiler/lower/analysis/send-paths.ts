import type { Bus } from "../../model/buses.ts";
import type { Mixable } from "../../model/nodes.ts";
import type { Property } from "../../model/properties.ts";
import type { Id } from "../../model/values.ts";
import { effectsInSlots } from "./effect-slots.ts";
import { goesElsewhere } from "./outputs.ts";
import type { Survey } from "./survey.ts";
import { actionsNaming } from "./targets.ts";

/** The bottom of Wwise's faders. */
const SILENT_DECIBELS = -96;
/** The effects that pass a bus's sound, or its level, to somewhere else. */
const TAPPING_EFFECTS = new Set<unknown>(["meter", "multibandMeter", "sidechainSend"]);

/** Whether a level is authored as silence, and no RTPC, state or randomiser can raise it. */
export function isShut(owner: Mixable, property: Property): boolean {
  const curveRaises = owner.rtpcs.some(
    (rtpc) =>
      rtpc.property === property &&
      (rtpc.accumulation !== "add" || rtpc.curve.points.some(({ y }) => y > 0)),
  );
  const stateRaises = owner.states.some(({ states }) =>
    states.some(({ values }) => (values[property] ?? 0) > 0),
  );
  const highest = (owner.properties[property] ?? 0) + (owner.randomisers[property]?.max ?? 0);
  return highest <= SILENT_DECIBELS && !curveRaises && !stateRaises;
}

/** Whether nothing that enters a bus can ever be heard or metered. */
export function isDeadEnd(survey: Survey, id: Id | undefined): boolean {
  const bus = survey.title.buses.get(id ?? 0);
  if (!bus) return false;
  const effects = effectsInSlots(survey, bus).flat();
  if (effects.some(({ known }) => TAPPING_EFFECTS.has(known?.name))) return false;
  const actions = actionsNaming(survey, { kind: "bus", id: bus.id });
  if (isShut(bus, "busVolume") && !actions.some(({ kind }) => kind === "setProperty")) return true;
  if (bus.usesGameSends || bus.userSends?.some(Boolean)) return false;
  if (!bus.parent && goesElsewhere(survey.title, bus.id)) return true;
  return isShut(bus, "outputBusVolume") || isDeadEnd(survey, bus.parent);
}

function findCycles({ title }: Survey): Set<string> {
  const buses = [...title.buses.values()].sort((a, b) => a.id - b.id);
  const feeds = new Map(buses.map(({ id, parent }) => [id, parent ? [parent] : []]));
  const reaches = (from: Id, to: Id): boolean => {
    const reached = new Set([from]);
    for (const id of reached) for (const next of feeds.get(id) ?? []) reached.add(next);
    return reached.has(to);
  };
  const cut = new Set<string>();
  for (const { id, userSends = [] } of buses) {
    for (const target of userSends.filter(Boolean)) {
      if (reaches(target, id)) cut.add(`${id}:${target}`);
      else feeds.get(id)!.push(target);
    }
  }
  return cut;
}

/** Whether a bus's send is the one cut from a cycle. Buses with lower IDs keep theirs. */
export function closesCycle(survey: Survey, bus: Bus, target: Id): boolean {
  return survey.memo("sendCycles", () => findCycles(survey)).has(`${bus.id}:${target}`);
}

import type { Bus } from "../../model/buses.ts";
import type { Node } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import { usedSlots } from "./effect-slots.ts";
import { attenuationOf, isSpatialised } from "./positioning.ts";
import { outputBusOf } from "./routes.ts";
import type { Survey } from "./survey.ts";

/** The buses from one up to the first that is relative to the listener, if that one is in 3D. */
function wayToPositioner(survey: Survey, id: Id): Bus[] {
  const way: Bus[] = [];
  const { buses } = survey.title;
  for (let bus = buses.get(id); bus?.parent; bus = buses.get(bus.parent)) {
    way.push(bus);
    if (!bus.positioning?.listenerRelative) continue;
    return attenuationOf(survey, bus) || isSpatialised(bus) ? way : [];
  }
  return [];
}

function hasWork(survey: Survey, bus: Bus): boolean {
  return usedSlots(survey, bus).length > 0 || !!bus.usesGameSends || !!bus.userSends?.some(Boolean);
}

/**
 * The buses that run once for each emitter that plays a leaf. A leaf that is not relative to the
 * listener stays with its emitter until a bus is. Where that only pans and attenuates it, there
 * are none: the voice is positioned in the bus's place, to the same effect.
 */
export function emitterBusesOf(survey: Survey, leaf: Node): Bus[] {
  if (survey.overrider(leaf, "positioning")?.positioning?.listenerRelative) return [];
  const sends = (survey.overrider(leaf, "userSends")?.userSends ?? []).filter(Boolean);
  const dry = wayToPositioner(survey, outputBusOf(survey, leaf));
  if (!sends.length && !dry.some((bus) => hasWork(survey, bus))) return [];

  const found = new Set([...dry, ...sends.flatMap((id) => wayToPositioner(survey, id))]);
  for (const bus of found) {
    if (bus.positioning?.listenerRelative) continue;
    for (const id of bus.userSends ?? []) {
      for (const next of wayToPositioner(survey, id)) found.add(next);
    }
  }
  return [...found];
}

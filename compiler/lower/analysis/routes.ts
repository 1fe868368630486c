import type { Bus } from "../../model/buses.ts";
import type { Target } from "../../model/events.ts";
import { nameToId } from "../../model/names.ts";
import type { Node } from "../../model/nodes.ts";
import type { Title } from "../../model/title.ts";
import type { Id } from "../../model/values.ts";
import { mainBusOf } from "./outputs.ts";
import type { Survey } from "./survey.ts";

function masterBusId(title: Title): Id {
  return mainBusOf(title)?.id ?? nameToId("Master Audio Bus");
}

/** The bus that a node names or inherits, else the master. */
export function outputBusOf(survey: Survey, node: Node): Id {
  return (
    survey.overrider(node, "outputBus")?.outputBus ||
    survey.memo("masterBusId", () => masterBusId(survey.title))
  );
}

/** The buses that a node plays through, nearest first. The last may be in no bank. */
export function busesOf(survey: Survey, node: Node): Target[] {
  const { buses } = survey.title;
  const route: Target[] = [];
  for (let id = outputBusOf(survey, node); id; id = buses.get(id)?.parent ?? 0) {
    route.push({ kind: "bus", id });
  }
  return route;
}

/** Those of a node's buses that the banks hold. */
export function routeOf(survey: Survey, node: Node): Bus[] {
  return busesOf(survey, node).flatMap(({ id }) => survey.title.buses.get(id) ?? []);
}

/** Whether a bus mixes in mono, by its own layout or the one that it inherits. */
export function isMono({ title }: Survey, bus: Bus): boolean {
  let setter: Bus | undefined = bus;
  while (setter && !setter.channels) setter = title.buses.get(setter.parent ?? 0);
  return setter?.channels === 1;
}

/** Whether a bus, or one above it, has HDR on. */
export function isInHdr(survey: Survey, id: Id | undefined): boolean {
  const bus = survey.title.buses.get(id ?? 0);
  return !!bus && (!!bus.hdr || isInHdr(survey, bus.parent));
}

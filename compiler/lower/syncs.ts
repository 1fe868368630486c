import type { SyncGroup } from "../model/nodes.ts";
import type { Id, RtpcInput } from "../model/values.ts";
import { call, ifSet, type Declaration } from "./code.ts";
import type { Lowering, Place } from "./lowering.ts";

export function lowerParameter(lowering: Lowering, id: Id): Declaration {
  const place: Place = { kind: "parameter", id };
  return lowering.declare(lowering.headOf("parameter", "Parameter", place), () => {
    const parameter = lowering.title.parameters.get(id);
    if (parameter?.ramp)
      lowering.cannot("WARN_NOT_PLAYED", place, "has a ramp, which is not played.");
    if (parameter?.builtIn)
      lowering.cannot("WARN_NOT_PLAYED", place, "is built in, which is not played.");
    return call("parameter", { id, defaultValue: ifSet(parameter?.defaultValue) });
  });
}

export function lowerGroup(lowering: Lowering, { kind, id }: SyncGroup): Declaration {
  const role = `${kind}Group` as const;
  const place: Place = { kind: role, id };
  const type = kind === "state" ? "StateGroup" : "SwitchGroup";
  return lowering.declare(lowering.headOf(role, type, place), () => {
    if (kind === "switch" && lowering.title.switchGroups.get(id)?.drivenBy) {
      lowering.cannot("WARN_NOT_PLAYED", place, "is driven by a parameter, which is not played.");
    }
    return call(role, { id });
  });
}

export function lowerTrigger(lowering: Lowering, id: Id): Declaration {
  const head = lowering.headOf("trigger", "Trigger", { kind: "trigger", id });
  return lowering.declare(head, () => call("trigger", id));
}

/** What an RTPC or a crossfade of `owner` reads, if the kernel can read it. */
export function lowerInput(
  lowering: Lowering,
  { kind, id }: RtpcInput,
  owner: Place,
): Declaration | undefined {
  if (kind === "parameter") return lowerParameter(lowering, id);
  if (kind === "switch" || kind === "state") return lowerGroup(lowering, { kind, id });
  if (kind === "midi")
    return lowering.cannot("WARN_MIDI", owner, "has a curve driven by MIDI, which is not played.");
  return lowering.cannot("WARN_NOT_PLAYED", owner, "has a modulator, which is not played.");
}

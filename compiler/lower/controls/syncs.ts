import type { SyncGroup } from "../../model/nodes.ts";
import type { Id, RtpcInput } from "../../model/values.ts";
import type { Place } from "../analysis/survey.ts";
import { call } from "../code/call.ts";
import type { Call, Declaration } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet, listOf } from "../code/values.ts";
import type { Lowering } from "../lowering.ts";
import { valueName } from "./ids.ts";
import { lowerMidiInput } from "./midi-inputs.ts";

export function lowerParameter(lowering: Lowering, id: Id): Declaration<Kernel.Parameter> {
  const place: Place = { kind: "parameter", id };
  return lowering.declare(lowering.headOf("parameter", "Parameter", place), ({ meaning }) => {
    meaning.controls = [{ kind: "parameter", id }];
    const parameter = lowering.title.parameters.get(id);
    const settings = { id, defaultValue: ifSet(parameter?.defaultValue) };
    const { kind, up = 0, down = 0 } = parameter?.ramp ?? {};
    const ramp = kind && (up || down) ? { type: kind, up, down } : undefined;
    const measure = parameter?.builtIn;
    if (measure) return call("builtInParameter", { ...settings, measure, ramp });
    return ramp ? call("rampedParameter", { ...settings, ramp }) : call("parameter", settings);
  });
}

function switchGroupOf(lowering: Lowering, id: Id): Call<Kernel.SwitchGroup> {
  const drivenBy = lowering.title.switchGroups.get(id)?.drivenBy;
  if (!drivenBy?.steps.length) return call("switchGroup", { id });
  const parameter = drivenBy.midi
    ? lowerMidiInput(lowering, drivenBy.parameter, { kind: "switchGroup", id })
    : lowerParameter(lowering, drivenBy.parameter);
  if (!parameter) return call("switchGroup", { id });
  return call("drivenSwitchGroup", {
    id,
    parameter,
    steps: drivenBy.steps.map(
      ({ x, value }) => [x, valueName(lowering, { kind: "switch", id }, value)] as const,
    ),
  });
}

/** The state groups that change a property of anything in the title. */
function groupsWithProperties({ title }: Lowering): Set<Id> {
  const owners = [title.nodes, title.buses, title.plugins, title.modulators];
  const bindings = owners.flatMap((objects) =>
    [...objects.values()].flatMap(({ states }) => states),
  );
  const changing = bindings.filter(({ states }) =>
    states.some(({ values }) => Object.keys(values).length),
  );
  return new Set(changing.map(({ group }) => group));
}

/** Only properties take time to change, so a group that changes none needs no unit. */
function stateGroupOf(lowering: Lowering, id: Id): Call<Kernel.StateGroup> {
  const { defaultTransition = 0, transitions = [] } = lowering.title.stateGroups.get(id) ?? {};
  const blends =
    (defaultTransition || transitions.some(({ time }) => time)) &&
    lowering.memo("groupsWithProperties", () => groupsWithProperties(lowering)).has(id);
  if (!blends) return call("stateGroup", { id });
  const nameOf = (state: Id): string | Id => valueName(lowering, { kind: "state", id }, state);
  return call("blendedStateGroup", {
    id,
    defaultTransition: ifSet(defaultTransition),
    transitions: listOf(
      transitions.map(({ from, to, time }) => [nameOf(from), nameOf(to), time] as const),
    ),
  });
}

export function lowerStateGroup(lowering: Lowering, id: Id): Declaration<Kernel.StateGroup> {
  const head = lowering.headOf("stateGroup", "StateGroup", { kind: "stateGroup", id });
  return lowering.declare(head, ({ meaning }) => {
    meaning.controls = [{ kind: "state", id }];
    return stateGroupOf(lowering, id);
  });
}

export function lowerSwitchGroup(lowering: Lowering, id: Id): Declaration<Kernel.SwitchGroup> {
  const head = lowering.headOf("switchGroup", "SwitchGroup", { kind: "switchGroup", id });
  return lowering.declare(head, ({ meaning }) => {
    meaning.controls = [{ kind: "switch", id }];
    return switchGroupOf(lowering, id);
  });
}

export function lowerGroup(
  lowering: Lowering,
  { kind, id }: SyncGroup,
): Declaration<Kernel.StateGroup | Kernel.SwitchGroup> {
  return kind === "state" ? lowerStateGroup(lowering, id) : lowerSwitchGroup(lowering, id);
}

export function lowerTrigger(lowering: Lowering, id: Id): Declaration<Kernel.Trigger> {
  const head = lowering.headOf("trigger", "Trigger", { kind: "trigger", id });
  return lowering.declare(head, () => call("trigger", id));
}

/** What an RTPC or a crossfade of `owner` reads, if the kernel can read it. */
export function lowerInput(
  lowering: Lowering,
  { kind, id }: RtpcInput,
  owner: Place,
): Declaration<Kernel.Sync> | undefined {
  if (kind === "parameter") return lowerParameter(lowering, id);
  if (kind === "switch" || kind === "state") return lowerGroup(lowering, { kind, id });
  if (kind === "midi") return lowerMidiInput(lowering, id, owner);
  return lowering.modulator(id, owner);
}

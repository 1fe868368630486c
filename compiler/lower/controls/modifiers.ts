import { traitsOf, type Accumulation, type PropertyTraits } from "../../model/properties.ts";
import type { Controls, Range, Rtpc, StateBinding } from "../../model/values.ts";
import type { Place } from "../analysis/survey.ts";
import { actionsNaming } from "../analysis/targets.ts";
import { call, type Reference, type SettingsOf } from "../code/call.ts";
import { Call } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet } from "../code/values.ts";
import type { Lowering } from "../lowering.ts";
import { lowerCurve } from "./curves.ts";
import { lowerTarget, valueName } from "./ids.ts";
import { inKernelRange } from "./midi-inputs.ts";
import { lowerInput, lowerStateGroup } from "./syncs.ts";

export interface Modifiable extends Partial<Controls> {
  properties?: Partial<Record<string, number>>;
  randomisers?: Partial<Record<string, Range>>;
}

/** A replacing curve sets the base that the others add to, and factors scale the sum. */
const ORDER = { replace: 0, add: 1, max: 2, multiply: 3, last: 4 };

type Joining = Exclude<keyof typeof ORDER, "last">;
type Ordered = [order: keyof typeof ORDER, modifier: Call<Kernel.Modifier>];

/** A plug-in's settings are its own, whatever they are called. */
function traitsFor(property: string, { kind }: Place): PropertyTraits | undefined {
  return kind === "plugin" ? undefined : traitsOf(property);
}

function joiningOf({ title }: Lowering, accumulation: Accumulation): Joining {
  if (accumulation === "filter") return title.settings.filters === "highest" ? "max" : "add";
  return accumulation === "or" ? "max" : accumulation;
}

function lowerRtpc(lowering: Lowering, rtpc: Rtpc, owner: Place): Ordered[] {
  const input = lowerInput(lowering, rtpc.input, owner);
  if (!input || !rtpc.curve.points.length) return [];
  const joining = joiningOf(lowering, rtpc.accumulation);
  const curve = lowerCurve(inKernelRange(lowering, rtpc));
  const modifier = call(rtpc.input.kind === "modulator" ? "modulation" : "rtpc", {
    property: rtpc.property,
    input,
    global: ifSet(rtpc.global),
    accumulation: joining === "add" ? undefined : joining,
    ...(curve instanceof Call ? { curve } : curve),
  });
  return [[joining, modifier]];
}

/** The owner as an action's target, if an action can disable its states. */
function switchableOwner(
  lowering: Lowering,
  { kind, id }: Place,
): SettingsOf<"stateValues">["owner"] {
  if (kind !== "node" && kind !== "bus") return undefined;
  const actions = actionsNaming(lowering, { kind, id });
  return actions.some((action) => action.kind === "disableStates")
    ? lowerTarget(lowering, { kind, id })
    : undefined;
}

function lowerStates(
  lowering: Lowering,
  binding: StateBinding,
  property: string,
  owner: Place,
): Ordered[] {
  const { accumulation = "add" } = traitsFor(property, owner) ?? {};
  // Only a curve replaces: a state holds an offset.
  const joining = accumulation === "replace" ? "add" : joiningOf(lowering, accumulation);
  const neutral = joining === "multiply" ? 1 : 0;
  const group = { kind: "state", id: binding.group } as const;
  const values = binding.states
    .map(
      (state) => [valueName(lowering, group, state.id), state.values[property] ?? neutral] as const,
    )
    .filter(([, value]) => value !== neutral);
  if (!values.length) return [];

  const modifier = call("stateValues", {
    property,
    group: lowerStateGroup(lowering, group.id),
    values: Object.fromEntries(values),
    accumulation: joining === "multiply" || joining === "max" ? joining : undefined,
    jumps: ifSet(accumulation === "or"),
    owner: switchableOwner(lowering, owner),
  });
  return [[joining, modifier]];
}

function lowerProperty(
  lowering: Lowering,
  object: Modifiable,
  property: string,
  owner: Place,
): Ordered[] {
  const { rtpcs = [], states = [], randomisers = {}, properties = {} } = object;
  const modifiers = [
    ...rtpcs.flatMap((rtpc) =>
      rtpc.property === property ? lowerRtpc(lowering, rtpc, owner) : [],
    ),
    ...states.flatMap((binding) => lowerStates(lowering, binding, property, owner)),
  ];
  const { accumulation, over } = traitsFor(property, owner) ?? {};
  const highest = accumulation === "filter" && lowering.title.settings.filters === "highest";
  if (highest && over && (modifiers.length || properties[property])) {
    modifiers.push(["last", call("filterExcess", { property, over })]);
  }
  const { min = 0, max = 0 } = randomisers[property] ?? {};
  if (min || max) {
    // Where filters keep the highest value, chance is added to the winner.
    const target = highest && !over ? `${property}Offset` : property;
    modifiers.push([highest ? "last" : "add", call("randomiser", { property: target, min, max })]);
  }
  return modifiers;
}

/** The RTPCs, states and randomisers of some of an object's properties, in the order they apply. */
export function lowerModifiers(
  lowering: Lowering,
  object: Modifiable,
  properties: readonly string[],
  owner: Place,
): Call<Kernel.Modifier>[] {
  return properties
    .flatMap((property) => lowerProperty(lowering, object, property, owner))
    .sort(([a], [b]) => ORDER[a] - ORDER[b])
    .map(([, modifier]) => modifier);
}

/** Reports the controls whose property the reader could not name. */
export function reportUnknownControls(
  lowering: Lowering,
  { rtpcs, states }: Controls,
  owner: Place,
): void {
  const keys = [
    ...rtpcs.map(({ property }) => property),
    ...states.flatMap((binding) => binding.states.flatMap(({ values }) => Object.keys(values))),
  ];
  for (const key of keys.filter((name) => name.startsWith("unknown:"))) {
    const id = key.slice("unknown:".length);
    const predicate = `has an RTPC or state on parameter ${id}, which is unknown, so it holds its base value.`;
    lowering.cannot("WARN_UNKNOWN_PARAMETER", owner, predicate);
  }
}

/** What a root bus needs for the project's filter setting. */
export function filterFeatures(lowering: Lowering): Reference<Kernel.Feature>[] {
  return lowering.title.settings.filters === "highest" ? [call("highestFilters")] : [];
}

import type { Accumulation, Controls, Range, Rtpc, StateBinding } from "../../model/values.ts";
import type { Place } from "../analysis/survey.ts";
import { actionsNaming } from "../analysis/targets.ts";
import { call, ifSet, type Code } from "../code.ts";
import type { Lowering } from "../lowering.ts";
import { lowerCurve } from "./curves.ts";
import { lowerGroup, lowerInput } from "./syncs.ts";

export interface Modifiable extends Partial<Controls> {
  properties?: Partial<Record<string, number>>;
  randomisers?: Partial<Record<string, Range>>;
}

/** A replacing curve sets the base that the others add to, and factors scale the sum. */
const ORDER = { replace: 0, add: 1, max: 2, multiply: 3, last: 4 };

type Joining = Exclude<keyof typeof ORDER, "last">;
type Ordered = [order: keyof typeof ORDER, modifier: Code];

const VOICE_FILTER = /^(low|high)Pass$/;
const CONNECTION_FILTER = /^(?:outputBus|userSend\d|gameSend)(Low|High)Pass$/;
const ON_OR_OFF = /^(bypassAllEffects|bypassEffect\d+|attenuationEnabled)$/;

function keepsHighest({ title }: Lowering, property: string, { kind }: Place): boolean {
  const isFilter = VOICE_FILTER.test(property) || CONNECTION_FILTER.test(property);
  return title.settings.filters === "highest" && kind !== "plugin" && isFilter;
}

function joiningOf({ title }: Lowering, accumulation: Accumulation): Joining {
  if (accumulation === "filter") return title.settings.filters === "highest" ? "max" : "add";
  return accumulation === "or" ? "max" : accumulation;
}

function lowerRtpc(lowering: Lowering, rtpc: Rtpc, owner: Place): Ordered[] {
  const input = lowerInput(lowering, rtpc.input, owner);
  if (!input || !rtpc.curve.points.length) return [];
  const joining = joiningOf(lowering, rtpc.accumulation);
  const modifier = call(rtpc.input.kind === "modulator" ? "modulation" : "rtpc", {
    property: rtpc.property,
    input,
    global: ifSet(rtpc.global),
    accumulation: joining === "add" ? undefined : joining,
    ...lowerCurve(rtpc.curve),
  });
  return [[joining, modifier]];
}

/** The owner as an action's target, if an action can disable its states. */
function switchableOwner(lowering: Lowering, { kind, id }: Place): Code {
  if (kind !== "node" && kind !== "bus") return undefined;
  const actions = actionsNaming(lowering, { kind, id });
  return actions.some((action) => action.kind === "disableStates") ? { [kind]: id } : undefined;
}

function lowerStates(
  lowering: Lowering,
  binding: StateBinding,
  property: string,
  owner: Place,
): Ordered[] {
  const jumps = ON_OR_OFF.test(property);
  const multiplies = property === "playbackSpeed";
  const neutral = multiplies ? 1 : 0;
  const values = binding.states
    .map((state) => [state.id, state.values[property] ?? neutral])
    .filter(([, value]) => value !== neutral);
  if (!values.length) return [];

  const highest = jumps || keepsHighest(lowering, property, owner);
  const accumulation = multiplies ? "multiply" : highest ? "max" : undefined;
  const modifier = call("stateValues", {
    property,
    group: lowerGroup(lowering, { kind: "state", id: binding.group }),
    values: Object.fromEntries(values),
    accumulation,
    jumps: ifSet(jumps),
    owner: switchableOwner(lowering, owner),
  });
  return [[accumulation ?? "add", modifier]];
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
  const highest = keepsHighest(lowering, property, owner);
  const side = highest && CONNECTION_FILTER.exec(property)?.[1].toLowerCase();
  if (side && (modifiers.length || properties[property])) {
    modifiers.push(["last", call("filterExcess", { property, over: `${side}Pass` })]);
  }
  const { min, max } = randomisers[property] ?? {};
  if (min || max) {
    // Where filters keep the highest value, chance is added to the winner.
    const target = highest && !side ? `${property}Offset` : property;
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
): Code[] {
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
export function filterFeatures(lowering: Lowering): Code[] {
  return lowering.title.settings.filters === "highest" ? [call("highestFilters")] : [];
}

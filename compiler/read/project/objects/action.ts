import type { Action, ActionDetail, Reach, Target } from "../../../model/events.ts";
import type { CurveShape, Randomised } from "../../../model/values.ts";
import { CURVE_SHAPES } from "../../bank/codes/timing.ts";
import { GROUPINGS, type Authored } from "../document/authored.ts";
import type { Reading } from "../reading.ts";
import { ACTION_TYPES, type ActionType } from "./action-types.ts";
import { OLDER_SLOTS } from "./effect-slots.ts";
import { isBus } from "./mixing.ts";
import { readPlugin } from "./plugin.ts";

const MOST_SLOTS = 255;
const FADING_OUT = ["stop", "pause", "mute"];

export function typeOf(action: Authored): ActionType | undefined {
  return ACTION_TYPES[action.number("ActionType")];
}

export function targetOf(action: Authored): Authored | undefined {
  const target = action.reference("Target");
  return target?.included ? target : undefined;
}

function asTarget(object: Authored): Target {
  return { kind: isBus(object) ? "bus" : "node", id: object.id };
}

function readReach(action: Authored, target: Authored | undefined): Reach {
  const exceptions = action
    .children()
    .flatMap((exception) => targetOf(exception) ?? [])
    .flatMap((object) => (GROUPINGS.includes(object.tag) ? object.children() : object));
  return {
    scope: action.flag("Scope") ? "global" : "object",
    ...(target && { target: asTarget(target) }),
    exceptions: exceptions.map(asTarget),
  };
}

function readSlots(action: Authored, { slots }: ActionType): (number | "all")[] {
  if (slots === "one") return [action.number("EffectSlot")];
  if (slots === "all") return ["all"];
  if (slots === "every") return [...Array(MOST_SLOTS).keys(), "all"];
  const ticked = OLDER_SLOTS.filter((slot) => action.flag(`BypassEffect${slot}`));
  return action.flag("BypassEffect") ? [...ticked, "all"] : ticked;
}

function readPosition(action: Authored, relative: boolean): Randomised {
  if (!relative) return action.randomised("SeekTime");
  const { value, random } = action.randomised("SeekPercent");
  const range = random && { random: { min: random.min / 100, max: random.max / 100 } };
  return { value: value / 100, ...range };
}

function readDetail(
  reading: Reading,
  action: Authored,
  type: ActionType,
  target?: Authored,
): ActionDetail {
  const { kind } = type;
  const reach = readReach(action, target);
  const [{ scope }, id] = [reach, target?.id ?? 0];
  const relative = action.flag("AbsoluteOrRelative");
  const transport = {
    ...reach,
    stateTransitions: action.flag("ApplyToStateTransition") && action.flag("ResumeStateTransition"),
    dialogue: action.flag("ApplyToDynamicSequence"),
  };
  const onDevice = target?.tag === "AudioDevice";
  switch (kind) {
    case "play":
      return { kind, node: id };
    case "postEvent":
      return { kind, event: id };
    case "trigger":
      return { kind, trigger: id, scope };
    case "setState":
    case "setSwitch":
      return { kind, group: target?.parent?.id ?? 0, value: id };
    case "setParameter":
    case "resetParameter": {
      const value = action.randomised("GameParameterValue");
      const bypassesRamp = action.flag("BypassGameParameterInternalTransition");
      return { kind, scope, parameter: id, value, relative, bypassesRamp };
    }
    case "stop":
      return { kind, ...transport };
    case "pause":
      return { kind, ...transport, delayedResumes: action.flag("PauseDelayedResumeAction") };
    case "resume":
      return { kind, ...transport, master: action.flag("MasterResume") };
    case "seek": {
      const isFraction = !action.flag("SeekType");
      const position = readPosition(action, isFraction);
      return {
        kind,
        ...reach,
        position,
        relative: isFraction,
        snapsToMarker: action.flag("SeekToMarker"),
      };
    }
    case "setProperty": {
      const [property, name] = type.property!;
      return { kind, ...reach, property, value: action.randomised(name), relative };
    }
    case "resetProperty":
      return { kind, ...reach, property: type.property![0] };
    case "bypassEffect": {
      const bypassed = type.bypassed ?? action.flag("BypassFlag");
      return { kind, ...reach, slots: readSlots(action, type), bypassed };
    }
    case "resetBypass":
      return { kind, ...reach, slots: readSlots(action, type) };
    case "setEffect": {
      const effect = action.reference("TargetEffect");
      const plugin = effect?.included
        ? reading.use(reading.objects.plugins, effect, readPlugin)
        : 0;
      return { kind, ...reach, slot: action.number("EffectSlot"), plugin, onDevice };
    }
    case "resetEffect":
      return { kind, ...reach, slot: action.number("EffectSlot"), onDevice };
    case "enableStates":
    case "disableStates":
      return { kind, ...reach };
    default:
      return { kind, ...reach };
  }
}

/** Wwise 2017 had one curve for both directions. */
function readFadeCurve(action: Authored, kind = ""): CurveShape {
  const name = FADING_OUT.includes(kind) ? "FadeOutCurve" : "FadeInCurve";
  return action.choice(action.text("FadeCurve") ? "FadeCurve" : name, CURVE_SHAPES);
}

/** Nothing for an action whose target is empty or excluded, which does nothing in Wwise either. */
export function readAction(reading: Reading, action: Authored): Action[] {
  const type = typeOf(action);
  const target = type?.all ? undefined : targetOf(action);
  if (type && !type.all && !target) return [];
  const detail: ActionDetail = type
    ? readDetail(reading, action, type, target)
    : { kind: "unknown", type: action.number("ActionType") };
  return [
    {
      id: action.id,
      delay: action.randomised("Delay"),
      fade: action.randomised("FadeTime"),
      curve: readFadeCurve(action, type?.kind),
      probability: action.number("Probability"),
      ...detail,
    },
  ];
}

import type { Action, Event } from "../../model/events.ts";
import { isEffectAction } from "../analysis/effect-slots.ts";
import { placeOf } from "../analysis/survey.ts";
import { call } from "../code/call.ts";
import type { Call } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet, randomised } from "../code/values.ts";
import { lowerTarget, syncName, valueName } from "../controls/ids.ts";
import { lowerGroup, lowerParameter } from "../controls/syncs.ts";
import type { Lowering } from "../lowering.ts";
import { lowerEffectAction } from "./effect-actions.ts";
import { reachFields, timingFields } from "./fields.ts";

export function lowerAction(
  lowering: Lowering,
  action: Action,
  event: Event,
): Call<Kernel.Action> | undefined {
  if (isEffectAction(action)) return lowerEffectAction(lowering, action, event);
  const place = placeOf("event", event);
  const reach = "exceptions" in action ? reachFields(lowering, action, place) : {};
  const timing = timingFields(action);

  switch (action.kind) {
    case "play":
      if (action.node) return call("play", { node: lowering.node(action.node), ...timing });
      return lowering.warn("WARN_MISSING_TARGET", place, "has a Play action with no target.");
    case "stop":
    case "mute":
    case "unmute":
    case "releaseEnvelope":
    case "resetPlaylist":
      return call(action.kind, { ...reach, ...timing });
    case "break":
      return call("breakLoops", { ...reach, ...timing });
    case "pause":
      return call("pause", { ...reach, sparesResumes: ifSet(!action.delayedResumes), ...timing });
    case "resume":
      return call("resume", { ...reach, master: ifSet(action.master), ...timing });
    case "seek":
      return call("seek", {
        ...reach,
        position: randomised(action.position),
        relative: ifSet(action.relative),
        snapsToMarker: ifSet(action.snapsToMarker),
        ...timing,
      });
    case "setProperty":
      return call("setProperty", {
        ...reach,
        property: action.property,
        value: randomised(action.value) ?? 0,
        relative: ifSet(action.relative),
        ...timing,
      });
    case "resetProperty":
      return call("setProperty", { ...reach, property: action.property, ...timing });
    case "setParameter":
    case "resetParameter": {
      const sets = action.kind === "setParameter";
      return call("setGameParameter", {
        parameter: lowerParameter(lowering, action.parameter),
        value: sets ? (randomised(action.value) ?? 0) : undefined,
        relative: ifSet(sets && action.relative),
        bypassesRamp: ifSet(action.bypassesRamp),
        global: ifSet(action.scope === "global"),
        ...timing,
      });
    }
    case "setState":
    case "setSwitch": {
      const kind = action.kind === "setState" ? "state" : "switch";
      const group = { kind, id: action.group } as const;
      return call("setGroup", {
        group: lowerGroup(lowering, group),
        value: valueName(lowering, group, action.value),
        ...timing,
      });
    }
    case "enableStates":
    case "disableStates":
      if (!action.target) {
        return lowering.warn("WARN_MISSING_TARGET", place, "has a state action with no target.");
      }
      return call("enableStates", {
        target: lowerTarget(lowering, action.target),
        enabled: action.kind === "enableStates",
        ...timing,
      });
    case "postEvent": {
      const posted = lowering.title.events.get(action.event);
      if (posted) {
        return call("postEvent", { event: lowering.lazy(() => lowering.event(posted)), ...timing });
      }
      if (!action.event) {
        return lowering.warn("WARN_MISSING_TARGET", place, "has a Post Event with no target.");
      }
      const label = lowering.label({ kind: "event", id: action.event });
      const predicate = `posts ${label}, which no bank holds.`;
      return lowering.silenced("WARN_MISSING_OBJECT", place, predicate);
    }
    case "trigger":
      return call("triggerAction", {
        trigger: syncName(lowering, "trigger", action.trigger),
        global: ifSet(action.scope === "global"),
        ...timing,
      });
    case "unknown":
      return lowering.silenced(
        "WARN_UNKNOWN_ACTION",
        place,
        `has an action of unknown type 0x${action.type.toString(16)}.`,
      );
  }
}

import type { Action, Event } from "../../model/events.ts";
import { placeOf } from "../analysis/survey.ts";
import { call, ifSet, randomised, type Code, type Fields } from "../code.ts";
import { lowerGroup, lowerParameter } from "../controls/syncs.ts";
import type { Lowering } from "../lowering.ts";
import { lowerEffectAction } from "./effect-actions.ts";
import { reachFields, timingFields } from "./fields.ts";

export function lowerAction(lowering: Lowering, action: Action, event: Event): Code {
  const place = placeOf("event", event);
  const performed = (name: string, fields?: Fields): Code =>
    call(name, {
      ...("exceptions" in action ? reachFields(lowering, action, place) : {}),
      ...fields,
      ...timingFields(action),
    });

  switch (action.kind) {
    case "play":
      if (action.node) return performed("play", { node: lowering.node(action.node) });
      return lowering.warn("WARN_MISSING_TARGET", place, "has a Play action with no target.");
    case "stop":
    case "mute":
    case "unmute":
    case "releaseEnvelope":
    case "resetPlaylist":
      return performed(action.kind);
    case "break":
      return performed("breakLoops");
    case "pause":
      return performed("pause", { sparesResumes: ifSet(!action.delayedResumes) });
    case "resume":
      return performed("resume", { master: ifSet(action.master) });
    case "seek":
      return performed("seek", {
        position: randomised(action.position),
        relative: ifSet(action.relative),
        snapsToMarker: ifSet(action.snapsToMarker),
      });
    case "setProperty":
      return performed("setProperty", {
        property: action.property,
        value: randomised(action.value) ?? 0,
        relative: ifSet(action.relative),
      });
    case "resetProperty":
      return performed("setProperty", { property: action.property });
    case "setParameter":
    case "resetParameter": {
      const sets = action.kind === "setParameter";
      return performed("setGameParameter", {
        parameter: lowerParameter(lowering, action.parameter),
        value: sets ? (randomised(action.value) ?? 0) : undefined,
        relative: ifSet(sets && action.relative),
        bypassesRamp: ifSet(action.bypassesRamp),
        global: ifSet(action.scope === "global"),
      });
    }
    case "setState":
    case "setSwitch": {
      const kind = action.kind === "setState" ? "state" : "switch";
      const group = lowerGroup(lowering, { kind, id: action.group });
      return performed("setGroup", { group, value: action.value });
    }
    case "enableStates":
    case "disableStates":
      if (!action.target) {
        return lowering.warn("WARN_MISSING_TARGET", place, "has a state action with no target.");
      }
      return performed("enableStates", {
        global: undefined,
        enabled: action.kind === "enableStates",
      });
    case "postEvent": {
      const posted = lowering.title.events.get(action.event);
      if (posted) {
        return performed("postEvent", { event: lowering.lazy(() => lowering.event(posted)) });
      }
      if (!action.event) {
        return lowering.warn("WARN_MISSING_TARGET", place, "has a Post Event with no target.");
      }
      const label = lowering.label({ kind: "event", id: action.event });
      const predicate = `posts ${label}, which no bank holds. Add its bank to the input.`;
      return lowering.cannot("WARN_MISSING_OBJECT", place, predicate);
    }
    case "trigger":
      return performed("triggerAction", {
        trigger: action.trigger,
        global: ifSet(action.scope === "global"),
      });
    case "bypassEffect":
    case "resetBypass":
    case "setEffect":
    case "resetEffect":
      return lowerEffectAction(lowering, action, event);
    case "unknown":
      return lowering.cannot(
        "WARN_UNKNOWN_ACTION",
        place,
        `has an action of unknown type 0x${action.type.toString(16)}.`,
      );
  }
}

import { inputError } from "../model/diagnostics.ts";
import type { Action, Reach, Target } from "../model/events.ts";
import { nameOrId, nameToId } from "../model/names.ts";
import type { Title } from "../model/title.ts";
import type { Id } from "../model/values.ts";
import { groupLabel, label, noteLines, pathLines, valueLabel } from "./labels.ts";
import { NodeOutlines } from "./nodes.ts";
import { line, phrase, type Outline } from "./outline.ts";
import { isSet, propertyValue, randomised, rounded, words } from "./units.ts";

const MOST_SUGGESTED = 5;

function reachOf(title: Title, { target, exceptions, scope }: Reach): string {
  const name = ({ kind, id }: Target): string =>
    `${kind === "bus" ? "bus " : ""}${label(title, kind, id)}`;
  const spared = exceptions.length > 0 ? ` except ${exceptions.map(name).join(", ")}` : "";
  return `${target ? name(target) : "all"}${spared}${scope === "global" ? " on every emitter" : ""}`;
}

function verbOf(title: Title, action: Action): string {
  switch (action.kind) {
    case "play":
      return "play";
    case "postEvent":
      return `post ${label(title, "event", action.event)}`;
    case "trigger":
      return `trigger ${label(title, "trigger", action.trigger)}`;
    case "setState":
    case "setSwitch": {
      const group = {
        kind: action.kind === "setState" ? "state" : "switch",
        id: action.group,
      } as const;
      return `set ${group.kind} ${groupLabel(title, group)}=${valueLabel(title, group, action.value)}`;
    }
    case "setParameter":
      return `set parameter ${label(title, "parameter", action.parameter)} ${action.relative ? "by" : "to"} ${randomised(action.value, "")}`;
    case "resetParameter":
      return `reset parameter ${label(title, "parameter", action.parameter)}`;
    case "setProperty":
      return `${action.relative ? "add" : "set"} ${propertyValue(action.property, action.value)} for ${reachOf(title, action)}`;
    case "resetProperty":
      return `reset ${words(action.property)} for ${reachOf(title, action)}`;
    case "seek":
      return `seek ${reachOf(title, action)} to ${randomised(action.position, action.relative ? " of its length" : " s")}`;
    case "bypassEffect":
      return `${action.bypassed ? "bypass" : "restore"} effect slots ${action.slots.join(", ")} of ${reachOf(title, action)}`;
    case "setEffect":
      return `set effect slot ${action.slot} of ${reachOf(title, action)} to ${action.plugin ? label(title, "plugin", action.plugin) : "nothing"}`;
    case "unknown":
      return `unknown action 0x${action.type.toString(16)}`;
    default:
      return `${words(action.kind)} ${reachOf(title, action)}`;
  }
}

function actionLine(title: Title, action: Action, nodes: NodeOutlines): Outline {
  const { delay, fade, curve, probability } = action;
  const text = phrase(
    verbOf(title, action),
    isSet(delay) && `after ${randomised(delay, " s")}`,
    isSet(fade) && `${words(curve)} fade of ${randomised(fade, " s")}`,
    probability < 100 && `${rounded(probability)}% of the time`,
  );
  return line(text, action.kind === "play" ? [nodes.played(action.node)] : []);
}

/** Finds an event or a dialogue event by its name, in any case, or by its ID. */
function findEvent(
  title: Title,
  wanted: string,
  shown: string,
): { kind: "event" | "dialogueEvent"; id: Id } {
  const all = (["event", "dialogueEvent"] as const).flatMap((kind) =>
    [...title[`${kind}s`].keys()].map((id) => ({
      kind,
      id,
      name: nameOrId(title.descriptions, kind, id),
    })),
  );
  const lowered = wanted.toLowerCase();
  const found =
    all.find(({ name }) => name === wanted) ??
    all.find(
      ({ id, name }) =>
        name.toLowerCase() === lowered || id === nameToId(wanted) || String(id) === wanted,
    );
  if (found) return found;
  const similar = all
    .map(({ name }) => name)
    .filter((name) => name.toLowerCase().includes(lowered.slice(0, 4)))
    .sort();
  const hint =
    similar.length > 0
      ? `Similar names: ${similar.slice(0, MOST_SUGGESTED).join(", ")}`
      : "Run inspect with no event to list them.";
  throw inputError("ERR_UNKNOWN_NAME", shown, `has no event "${wanted}". ${hint}`);
}

/** Everything that one event does, as authored. `shown` names the input in an error. */
export function eventTree(title: Title, wanted: string, shown: string): Outline {
  const { kind, id } = findEvent(title, wanted, shown);
  const nodes = new NodeOutlines(title);
  const event = kind === "event" ? title.events.get(id) : undefined;
  const dialogue = kind === "dialogueEvent" ? title.dialogueEvents.get(id) : undefined;
  const banks = (event ?? dialogue)?.banks ?? [];
  return line(
    `${words(kind)} ${nameOrId(title.descriptions, kind, id)} (${id}), in ${banks.join(", ")}`,
    [
      ...pathLines(title, kind, id),
      ...noteLines(title, kind, id),
      ...(event?.actions ?? []).map((action) => actionLine(title, action, nodes)),
      ...(event?.missingActions ?? []).map((action) => line(`action ${action}: in no bank`)),
      ...(dialogue ? nodes.tree(dialogue.tree, (node) => nodes.played(node)) : []),
    ],
  );
}

import type {
  Action,
  ActionDetail,
  ActionProperty,
  Reach,
  Target,
  Event,
} from "../../model/events.ts";
import type { Id, Randomised } from "../../model/values.ts";
import { eventIdOf } from "./carbon/events.ts";
import { idOf, isNumeric } from "./ids.ts";
import type { Library } from "./library.ts";
import { readPlugin } from "./plugins.ts";
import type { JsonPath } from "./problems.ts";
import type { ActionJson } from "./schema/actions.ts";
import type { EdgeJson } from "./schema/nodes.ts";
import type { Targets } from "./targets.ts";
import { randomised, seconds } from "./units.ts";

type Reaching = Extract<ActionJson, { mode: string }>;
type Timing = Pick<Action, "delay" | "fade" | "curve" | "probability">;

const PROPERTIES: Record<string, ActionProperty> = {
  "voice-volume": "volume",
  "bus-voice-volume": "volume",
  "bus-volume": "busVolume",
  "voice-pitch": "pitch",
  "voice-low-pass": "lowPass",
  "voice-high-pass": "highPass",
};

const PLAIN_KINDS = {
  break: "break",
  mute: "mute",
  unmute: "unmute",
  "release-envelope": "releaseEnvelope",
  "reset-playlist": "resetPlaylist",
  "enable-states": "enableStates",
  "disable-states": "disableStates",
} as const;

/** Wwise's own, as Carbon keeps them. */
const USUAL_FLAGS = { stop: 6, pause: 7, resume: 6 };

export function actionOf(detail: ActionDetail, timing: Partial<Timing> = {}): Action {
  return {
    id: 0,
    delay: { value: 0 },
    fade: { value: 0 },
    curve: "linear",
    probability: 100,
    ...timing,
    ...detail,
  };
}

export function playOf(node: Id, edge: EdgeJson): Action {
  const { delayMs, delayRangeMs, fadeInMs, fadeInRangeMs, fadeCurve: curve, probability } = edge;
  return actionOf(
    { kind: "play", node },
    {
      delay: seconds(delayMs, delayRangeMs),
      fade: seconds(fadeInMs, fadeInRangeMs),
      curve,
      probability,
    },
  );
}

export function stopOf(id: Id): Action {
  return actionOf({
    kind: "stop",
    scope: "object",
    target: { kind: "node", id },
    exceptions: [],
    stateTransitions: true,
    dialogue: true,
  });
}

/** A number may be that of an object which the library left out, as Carbon's builder does. */
export function targetsOf(
  library: Library,
  targets: Targets,
  ref: string,
  isBus: boolean | undefined,
  path: JsonPath,
): Target[] {
  const nodes = isBus ? [] : targets.reachedBy(ref);
  if (nodes.length > 0) return nodes.map((id) => ({ kind: "node", id }));
  const kind = (isBus ?? library.title.buses.has(idOf(ref))) ? "bus" : "node";
  if (!isNumeric(ref) && kind === "bus") library.bus(ref, path);
  else if (!isNumeric(ref)) {
    const { sfx, sfxPath, json } = library;
    const known = (): string[] => Object.keys({ ...sfx.nodes, ...json.music.nodes, ...json.buses });
    library.problems.missing(
      path,
      "the node",
      ref,
      [[...sfxPath, "nodes"], ["music", "nodes"], ["buses"]],
      known,
    );
  }
  return [{ kind, id: idOf(ref) }];
}

function reachesOf(library: Library, targets: Targets, json: Reaching, path: JsonPath): Reach[] {
  const resolve = (ref: string, flags: number | undefined, ...steps: JsonPath): Target[] => {
    const isBus = json.kind.includes("-bus-") || (flags === undefined ? undefined : flags === 1);
    return targetsOf(library, targets, ref, isBus, [...path, ...steps]);
  };
  const exceptions = json.exceptions.flatMap((given, index) =>
    typeof given === "string"
      ? resolve(given, undefined, "exceptions", index)
      : resolve(given.targetId, given.targetFlags, "exceptions", index),
  );
  const { targetId = "0", mode } = json;
  const refuse = (cause: string): Reach[] =>
    (library.problems.isDamaged(path)
      ? undefined
      : library.problems.error("ERR_BAD_VALUE", path, cause)) ?? [];
  if (mode === "element" && targetId === "0") return refuse('needs a targetId, or the mode "all".');
  if (mode !== "element" && targetId !== "0")
    return refuse(`has a targetId, which the mode "${mode}" does not use.`);
  if (mode === "element" && exceptions.length > 0)
    return refuse('has exceptions, which need the mode "all-except".');

  return (mode === "element" ? resolve(targetId, json.targetFlags, "targetId") : [undefined]).map(
    (target) => {
      const isGlobal = json.scope
        ? json.scope === "global"
        : target?.kind === "bus" ||
          json.kind.endsWith("bus-volume") ||
          json.kind.endsWith("set-effect");
      return { scope: isGlobal ? "global" : "object", target, exceptions };
    },
  );
}

function valueOf(json: Reaching): Randomised | undefined {
  if ("volumeDb" in json) return randomised(json.volumeDb, json.volumeRangeDb);
  if ("busVolumeDb" in json) return randomised(json.busVolumeDb, json.busVolumeRangeDb);
  if ("pitchCents" in json) return randomised(json.pitchCents, json.pitchRangeCents);
  if ("lowPass" in json) return randomised(json.lowPass, json.lowPassRange);
  return "highPass" in json ? randomised(json.highPass, json.highPassRange) : undefined;
}

function seekOf(json: Extract<Reaching, { kind: "seek" }>, reach: Reach): ActionDetail {
  const { positionMs, positionPercent, positionRange, snapsToMarker } = json;
  const relative = positionMs === undefined;
  const position = randomised(positionMs ?? positionPercent!, positionRange, relative ? 100 : 1000);
  return { kind: "seek", position, relative, snapsToMarker, ...reach };
}

function reachingDetail(
  library: Library,
  json: Reaching,
  reach: Reach,
  path: JsonPath,
): ActionDetail {
  if (json.kind in PLAIN_KINDS)
    return { kind: PLAIN_KINDS[json.kind as keyof typeof PLAIN_KINDS], ...reach } as ActionDetail;
  switch (json.kind) {
    case "seek":
      return seekOf(json, reach);
    case "bypass-effect":
      return { kind: "bypassEffect", slots: json.slots, bypassed: json.bypassed, ...reach };
    case "reset-bypass-effect":
      return { kind: "resetBypass", slots: json.slots, ...reach };
    case "set-effect": {
      const plugin = json.effect ? readPlugin(library, json.effect, [...path, "effect"]).id : 0;
      return { kind: "setEffect", slot: json.slot, plugin, onDevice: json.onDevice, ...reach };
    }
    case "reset-effect":
      return { kind: "resetEffect", slot: json.slot, onDevice: json.onDevice, ...reach };
  }
  if (json.kind === "stop" || json.kind === "pause" || json.kind === "resume") {
    const flags = json.actionFlags ?? USUAL_FLAGS[json.kind];
    const common = { ...reach, stateTransitions: Boolean(flags & 2), dialogue: Boolean(flags & 4) };
    if (json.kind === "pause")
      return { kind: "pause", delayedResumes: Boolean(flags & 1), ...common };
    return json.kind === "stop"
      ? { kind: "stop", ...common }
      : { kind: "resume", master: Boolean(flags & 1), ...common };
  }
  const property = PROPERTIES[json.kind.replace(/^(re)?set-/, "")];
  const value = valueOf(json);
  if (!value) return { kind: "resetProperty", property, ...reach };
  return {
    kind: "setProperty",
    property,
    value,
    relative: "valueMode" in json && json.valueMode === "relative",
    ...reach,
  };
}

/** Every event of the library is in the title by the time that actions are read. */
function postedEvent(library: Library, ref: string, path: JsonPath): Id {
  const { title, problems, sfxPath } = library;
  const id = isNumeric(ref) ? idOf(ref) : eventIdOf(library, ref);
  const known = (): string[] =>
    [...title.events.keys()].flatMap((each) => library.nameOf("event", each) ?? []);
  if (!title.events.has(id))
    problems.missing(
      path,
      "the event",
      ref,
      [
        [...sfxPath, "events"],
        [...sfxPath, "programs"],
      ],
      known,
    );
  return id;
}

function detailsOf(
  library: Library,
  targets: Targets,
  json: Exclude<ActionJson, { kind: "play" }>,
  path: JsonPath,
): ActionDetail[] {
  const { syncs } = library;
  if ("mode" in json)
    return reachesOf(library, targets, json, path).map((reach) =>
      reachingDetail(library, json, reach, path),
    );
  if (json.kind === "post-event")
    return [{ kind: "postEvent", event: postedEvent(library, json.event, [...path, "event"]) }];
  if ("group" in json) {
    const group = syncs.group(json.kind, json.group);
    return [
      {
        kind: json.kind === "state" ? "setState" : "setSwitch",
        group: group.id,
        value: syncs.value(group, json.value),
      },
    ];
  }
  const scope = json.scope === "global" ? "global" : "object";
  if (json.kind === "trigger")
    return [{ kind: "trigger", trigger: syncs.trigger(json.trigger), scope }];
  const common = {
    scope,
    parameter: syncs.parameter(json, path).id,
    bypassesRamp: json.bypassTransition,
  } as const;
  if (json.kind === "reset-game-parameter")
    return [{ kind: "resetParameter", value: { value: 0 }, relative: false, ...common }];
  const value = randomised(json.gameParameterValue, json.gameParameterRange);
  return [{ kind: "setParameter", value, relative: json.valueMode === "relative", ...common }];
}

/** Any action but Play. One whose target has several copies is performed on each. */
export function readAction(
  library: Library,
  targets: Targets,
  json: Exclude<ActionJson, { kind: "play" }>,
  path: JsonPath,
): Action[] {
  const timing = {
    delay: seconds(json.delayMs, json.delayRangeMs),
    probability: json.probability,
    ...("curve" in json && {
      fade: seconds(json.transitionMs, json.transitionRangeMs),
      curve: json.curve,
    }),
  };
  return detailsOf(library, targets, json, path).map((detail) => actionOf(detail, timing));
}

export function playedBy(event: Event | undefined): Id[] {
  return (event?.actions ?? []).flatMap((action) => (action.kind === "play" ? [action.node] : []));
}

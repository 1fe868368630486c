import type {
  Cause,
  GainPart,
  GroupValue,
  Happening,
  ProfiledObject,
} from "../../link/profiler/reports.ts";

/** Gives the name of an object, if it is known. A state or a switch comes with its group. */
export type NameOf = (
  kind:
    | "node"
    | "bus"
    | "parameter"
    | "modulator"
    | "stateGroup"
    | "state"
    | "switchGroup"
    | "switch"
    | "trigger",
  id: number,
  group?: number,
) => string | undefined;

function rounded(value: number): string {
  return `${+value.toPrecision(4)}`.replace("-", "−");
}

function objectText({ kind, id }: ProfiledObject, nameOf: NameOf): string {
  const name = nameOf(kind, id);
  return name && kind === "node" ? name : `${kind} ${name ?? id}`;
}

function assignment({ kind, group, value }: GroupValue, nameOf: NameOf): string {
  const name = value ? (nameOf(kind, value, group) ?? value) : "(not set)";
  return `${nameOf(`${kind}Group`, group) ?? `${kind} group ${group}`}=${name}`;
}

/** Wwise's name for a level, where it is not the plain volume of the object. */
function levelName({ on, property }: GainPart): string | undefined {
  if (property === "makeUpGain") return "make-up gain";
  if (property === "outputBusVolume") return "output bus volume";
  return property === "volume" && on?.kind === "bus" ? "voice volume" : undefined;
}

/** Says where a part of a gain comes from, such as "parameter throttle on node 42". */
export function labelOf(part: GainPart, nameOf: NameOf): string {
  const { source, on, input = 0 } = part;
  const level = levelName(part);
  const what = {
    authored: level ?? "volume",
    parameter: `parameter ${nameOf("parameter", input) ?? input}`,
    modulator: `modulator ${nameOf("modulator", input) ?? input}`,
    state: `state ${nameOf("stateGroup", input) ?? input}`,
    switch: `switch ${nameOf("switchGroup", input) ?? input}`,
    random: "randomiser",
    ducking: "ducking",
    offset: "an action or the game",
    levelling: "HDR, normalisation or the game",
    position: "distance, cone and obstacles",
    fade: "fades",
  }[source];
  const note = level && source !== "authored" ? ` (${level})` : "";
  return on ? `${what} on ${objectText(on, nameOf)}${note}` : what;
}

const LACKS = {
  music: "no music is playing",
  musicOnEmitter: "no music is playing on its emitter",
  stinger: "this music has none for it",
  rest: "the last one was too recent",
  syncPoint: "the segment ends before its sync point",
};

function causeText(cause: Cause, nameOf: NameOf): string {
  const { limit, on, threshold, distance, instances, cooldown, probability, values } = cause;
  if (limit !== undefined)
    return `limit ${limit} on ${on ? objectText(on, nameOf) : "the project"}`;
  if (threshold !== undefined) {
    const where = distance ? ` at distance ${rounded(distance)}` : "";
    const blame = cause.mostly ? `, mostly by ${labelOf(cause.mostly, nameOf)}` : "";
    return `below ${rounded(threshold)} dB${where}${blame}`;
  }
  if (cause.monitored) return `${objectText(on!, nameOf)} is ${cause.monitored}`;
  if (cause.lacks) return LACKS[cause.lacks];
  if (instances !== undefined) return `limit ${instances} on the event`;
  if (cooldown !== undefined) return `cooldown of ${rounded(cooldown)} s on the event`;
  if (probability !== undefined) return `probability ${rounded(probability)}%`;
  if (values) return values.map((value) => assignment(value, nameOf)).join(", ");
  return `${cause.code}: ${cause.text}`;
}

/** Says what happened, and why, in one line. */
export function messageOf(happening: Happening, nameOf: NameOf): string {
  const { type, node, child, reason, cause } = happening;
  const named = (id: number): string => objectText({ kind: "node", id }, nameOf);
  const subject = node === undefined ? "" : `${named(node)} `;
  const why = cause ? causeText(cause, nameOf) : "";
  switch (type) {
    case "chose": {
      const note = why && (cause!.usesDefault ? `, its default for ${why}` : ` for ${why}`);
      return `${subject}chose ${named(child!)}${note}`;
    }
    case "bridged":
      return `${subject}makes its transition through ${named(child!)}`;
    case "stinger":
      return `stinger: ${named(child!)}`;
    case "unanswered":
      return `trigger ${nameOf("trigger", cause!.trigger!) ?? cause!.trigger} plays no stinger: ${why}`;
    case "empty":
      return subject ? `${subject}has no child for ${why}` : `no line for ${why}`;
    case "skipped":
      return `${subject || "an action "}skipped: ${why}`;
    case "audible":
      return `${subject}is audible again`;
    case "inaudible":
    case "virtual":
      return `${subject}is ${type}${why && `: ${why}`}`;
    case "failed":
      return `${subject}failed: its media or its source could not be loaded`;
    case "ended":
      return `ended: ${reason}`;
    case "set":
      return `set ${why}`;
    case "warning":
      return why;
    default:
      return `${subject}${type}${why && `: ${why}`}`;
  }
}

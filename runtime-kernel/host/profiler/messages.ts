import type { Cause, GroupValue, Happening } from "../../link/profiler/reports.ts";

/** Gives the name of an object, if it is known. A state or a switch comes with its group. */
export type NameOf = (
  kind: "node" | "bus" | "stateGroup" | "state" | "switchGroup" | "switch",
  id: number,
  group?: number,
) => string | undefined;

function rounded(value: number): string {
  return `${+value.toPrecision(4)}`.replace("-", "−");
}

function assignment({ kind, group, value }: GroupValue, nameOf: NameOf): string {
  const name = value ? (nameOf(kind, value, group) ?? value) : "(not set)";
  return `${nameOf(`${kind}Group`, group) ?? `${kind} group ${group}`}=${name}`;
}

function causeText(cause: Cause, nameOf: NameOf): string {
  const { limit, on, threshold, distance, instances, cooldown, probability, value } = cause;
  if (limit !== undefined) {
    const owner = on && `${on.kind} ${nameOf(on.kind, on.id) ?? on.id}`;
    return `limit ${limit} on ${owner ?? "the project"}`;
  }
  if (threshold !== undefined) {
    return `below ${rounded(threshold)} dB${distance ? ` at distance ${rounded(distance)}` : ""}`;
  }
  if (instances !== undefined) return `limit ${instances} on the event`;
  if (cooldown !== undefined) return `cooldown of ${rounded(cooldown)} s on the event`;
  if (probability !== undefined) return `probability ${rounded(probability)}%`;
  return value ? assignment(value, nameOf) : `${cause.code}: ${cause.text}`;
}

/** Says what happened, and why, in one line. */
export function messageOf(happening: Happening, nameOf: NameOf): string {
  const { type, node, child, reason, cause } = happening;
  const named = (id: number): string => nameOf("node", id) ?? `node ${id}`;
  const subject = node === undefined ? "" : `${named(node)} `;
  const why = cause ? causeText(cause, nameOf) : "";
  switch (type) {
    case "chose": {
      const note = why && (cause!.usesDefault ? `, its default for ${why}` : ` for ${why}`);
      return `${subject}chose ${named(child!)}${note}`;
    }
    case "empty":
      return `${subject}has no child for ${why}`;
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

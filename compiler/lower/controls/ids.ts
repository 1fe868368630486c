import type { Target } from "../../model/events.ts";
import { nameToId, type NamedKind } from "../../model/names.ts";
import type { SyncGroup } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import { cueName, roleOfNode, suggestedName } from "../analysis/names.ts";
import { ownerKey, placeOfOwner, type EffectOwner } from "../analysis/owners.ts";
import type { Survey } from "../analysis/survey.ts";
import type { Code } from "../code/call.ts";
import type { Lowering } from "../lowering.ts";

/**
 * The name of a game sync or of one of its values, where the kernel gets the ID back from it by
 * hashing; otherwise the ID.
 */
export function syncName(survey: Survey, kind: NamedKind, id: Id, group?: Id): string | Id {
  const { name = "" } = survey.describe(kind, id, group);
  // A number, "*" and "__proto__" would each mean something else.
  const isPlain = Number.isNaN(+name) && name !== "*" && name !== "__proto__";
  return isPlain && nameToId(name) === id ? name : id;
}

export function valueName(survey: Survey, group: SyncGroup, value: Id): string | Id {
  return syncName(survey, group.kind, value, group.id);
}

function namedId(
  lowering: Lowering,
  role: string,
  id: Id,
  name: string | undefined,
  label: string,
): Code<number> {
  if (!name) return id;
  return lowering.declare(
    { role, id, type: "number", name, doc: [`The ID of ${label}.`] },
    () => id,
  );
}

/** A constant for the ID of an object that is only matched, which ships none of that object. */
export function lowerId(
  lowering: Lowering,
  kind: "node" | "bus" | "parameter",
  id: Id,
): Code<number> {
  const role = `${kind === "node" ? roleOfNode(lowering.title.nodes.get(id)) : kind}Id`;
  return namedId(
    lowering,
    role,
    id,
    suggestedName(lowering, { kind, id }),
    lowering.label({ kind, id }),
  );
}

export function lowerTarget(
  lowering: Lowering,
  { kind, id }: Target,
): { node: Code<number> } | { bus: Code<number> } {
  const code = lowerId(lowering, kind, id);
  return kind === "node" ? { node: code } : { bus: code };
}

/** The cue that a rule or a stinger waits for; undefined for any. */
export function lowerCueFilter(lowering: Lowering, id: Id): Code<number> | undefined {
  const name = cueName(lowering, id);
  return id ? namedId(lowering, "cueId", id, name, `the cues named "${name}"`) : undefined;
}

/** What actions call the effect slots of a node, bus or device. */
export function lowerSlotsKey(lowering: Lowering, owner: EffectOwner): Code<string> {
  const place = placeOfOwner(owner);
  const head = lowering.headOf(`${place.kind}Slots`, "string", place);
  return lowering.declare({ ...head, place: undefined }, () => ownerKey(owner));
}

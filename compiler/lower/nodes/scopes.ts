import type { Node } from "../../model/nodes.ts";
import { PROPERTIES, propertiesReaching, type PropertyReaching } from "../../model/properties.ts";
import { placeOf } from "../analysis/survey.ts";
import { actionsNaming } from "../analysis/targets.ts";
import { call, type Reference, type SettingsOf } from "../code/call.ts";
import type { Call, Declaration } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet, listOf } from "../code/values.ts";
import { lowerModifiers, reportUnknownControls } from "../controls/modifiers.ts";
import type { Lowering } from "../lowering.ts";
import { limitFeatures } from "../mixing/limits.ts";
import { lowerNoteRules } from "./note-rules.ts";

const SUMMED = propertiesReaching("voice");

type Sums = Partial<Record<PropertyReaching<"voice">, number>>;

/** What a node hands to those under it: the nearest scope kept, and the values of those folded. */
interface Inheritance {
  parent?: Declaration<Kernel.Scope>;
  folded: Sums;
}

/** A node's own share of a voice, with what its folded ancestors left to it. */
export interface Share {
  id: number;
  parent?: Declaration<Kernel.Scope>;
  sums: Sums;
  modifiers: Call<Kernel.Modifier>[];
  features: Reference<Kernel.Feature>[];
}

export function shareOf(lowering: Lowering, node: Node): Share {
  const place = placeOf("node", node);
  const above = lowering.title.nodes.get(node.parent ?? 0);
  if (node.parent && !above) {
    const predicate = `inherits from ${lowering.label({ kind: "node", id: node.parent })}, which no bank holds.`;
    lowering.cannot("WARN_MISSING_OBJECT", place, predicate);
  }
  lowering.checkWhole(place);
  reportUnknownControls(lowering, node, place);

  const { parent, folded }: Inheritance = above ? inheritanceOf(lowering, above) : { folded: {} };
  const sums: Sums = {};
  for (const key of SUMMED) sums[key] = ifSet((folded[key] ?? 0) + (node.properties[key] ?? 0));
  const modifiers = lowerModifiers(lowering, node, SUMMED, place);
  return { id: node.id, parent, sums, modifiers, features: limitFeatures(lowering, node) };
}

export function fieldsOf({ id, parent, sums, modifiers, features }: Share): SettingsOf<"scope"> {
  return { id, parent, ...sums, modifiers: listOf(modifiers), features: listOf(features) };
}

/** A scope is folded into those under it unless something in the title names or varies it. */
export function inheritanceOf(lowering: Lowering, node: Node): Inheritance {
  return lowering.memo(`inheritance:${node.id}`, () => {
    const share = shareOf(lowering, node);
    const isFiltered = SUMMED.some(
      (key) => share.sums[key] && PROPERTIES[key].accumulation === "filter",
    );
    const kept =
      share.modifiers.length ||
      share.features.length ||
      actionsNaming(lowering, { kind: "node", id: node.id }).length ||
      // Filters that keep the highest value cannot be summed ahead of time.
      (lowering.title.settings.filters === "highest" && isFiltered);
    if (!kept) return { parent: share.parent, folded: share.sums };
    const head = lowering.headOf("scope", "Scope", placeOf("node", node));
    return { parent: lowering.declare(head, () => call("scope", fieldsOf(share))), folded: {} };
  });
}

/** The fields that every playable node but a sound has. Its other properties are its scope's. */
export function nodeFields(lowering: Lowering, node: Node): SettingsOf<"nothing"> {
  return {
    id: node.id,
    parent: inheritanceOf(lowering, node).parent,
    initialDelay: ifSet(node.properties.initialDelay),
    midi: lowerNoteRules(lowering, node),
    modifiers: listOf(lowerModifiers(lowering, node, ["initialDelay"], placeOf("node", node))),
  };
}

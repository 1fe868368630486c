import type { DecisionTree } from "../../../model/nodes.ts";
import type { Authored } from "../document/authored.ts";
import { first } from "../document/element.ts";
import { syncGroup } from "./controls.ts";

export function entriesOf(owner: Authored): { entry: Authored; node?: Authored }[] {
  return owner.list("Entries", "EntryList/Entry").map((entry) => ({
    entry,
    node: entry.reference("AudioNode", "AudioNodeInfo/AudioNodeRef"),
  }));
}

/** Before Wwise 2023.1, an entry's numbers were elements or attributes, not properties. */
function entryNumber(entry: Authored, name: string): number {
  const older = first(entry.element, name)?.text ?? entry.element.attributes[name];
  return older === undefined ? entry.number(name) : entry.parse(older, name);
}

export function readDecisionTree(owner: Authored): DecisionTree {
  const groups = owner.list("Arguments", "ArgumentList/ArgumentRef");
  const paths = entriesOf(owner).flatMap(({ entry, node }) => {
    const path = entry.list("EntryPath", "Path/PathElementRef");
    if (path.length !== groups.length || !path.every(({ included }) => included)) return [];
    return {
      // A group stands for any of its values.
      keys: path.map((step) => (step.tag.endsWith("Group") ? 0 : step.id)),
      node: node?.included ? node.id : 0,
      weight: entryNumber(entry, "Weight"),
      probability: entryNumber(entry, "Probability"),
    };
  });
  paths.sort((a, b) => a.keys.map((key, index) => key - b.keys[index]).find(Boolean) ?? 0);
  const mode = owner.choice("Mode", ["bestMatch", "weighted"] as const);
  return { groups: groups.map(syncGroup), mode, paths };
}

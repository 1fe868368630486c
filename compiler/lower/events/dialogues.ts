import type { DialogueEvent } from "../../model/events.ts";
import { nameOrId } from "../../model/names.ts";
import type { Id } from "../../model/values.ts";
import { placeOf } from "../analysis/survey.ts";
import { call } from "../code/call.ts";
import { unless } from "../code/values.ts";
import type { Lowering } from "../lowering.ts";
import { lowerDecisionTree } from "../nodes/decision-tree.ts";
import type { Exported } from "../program/program.ts";
import { lowerExternalSource } from "../sources/source.ts";

type Argument = [name: string, values: [name: string, id: Id][]];

/** Each group with all of its values, since one with no path of its own can match a wildcard. */
function argumentsOf({ title }: Lowering, { tree }: DialogueEvent): Argument[] {
  return tree.groups.map(({ kind, id }, index) => {
    const known = (kind === "state" ? title.stateGroups : title.switchGroups).get(id)?.values ?? [];
    const values = new Set([...known, ...tree.paths.map(({ keys }) => keys[index])]);
    values.delete(0);
    return [
      nameOrId(title.descriptions, `${kind}Group`, id),
      [...values]
        .sort((a, b) => a - b)
        .map((value) => [nameOrId(title.descriptions, kind, value, id), value]),
    ];
  });
}

function typeOf(names: Argument[]): string {
  const fields = names.map(([group, values]) => {
    const union = values.map(([name]) => JSON.stringify(name)).join(" | ");
    return `${JSON.stringify(group)}: ${union || "never"}`;
  });
  return `{ ${fields.join("; ")} }`;
}

function lowerDialogue(lowering: Lowering, dialogue: DialogueEvent): Exported {
  const { id } = dialogue;
  const name = nameOrId(lowering.title.descriptions, "dialogueEvent", id);
  const names = argumentsOf(lowering, dialogue);
  const head = lowering.headOf("dialogue", "Dialogue", placeOf("dialogueEvent", dialogue));
  const declaration = lowering.declare({ ...head, typeArgument: typeOf(names) }, () =>
    call("dialogue", {
      id,
      name,
      arguments: names,
      probability: unless(dialogue.probability, 100),
      ...lowerDecisionTree(lowering, dialogue.tree, (node) => lowering.node(node)),
    }),
  );
  return { id, name, declaration };
}

/** The exports of `Dialogues`, sorted by ID. There are none when only some events are wanted. */
export function lowerDialogues(lowering: Lowering): Exported[] {
  if (lowering.options.events) return [];
  return [...lowering.title.dialogueEvents.values()]
    .sort((a, b) => a.id - b.id)
    .map((dialogue) => lowerDialogue(lowering, dialogue));
}

/** The exports of `ExternalSources`, sorted by ID. */
export function lowerExternalSources(lowering: Lowering): Exported[] {
  const { nodes, descriptions } = lowering.title;
  const ids = [...nodes.values()].flatMap((node) =>
    node.kind === "sound" && node.source.kind === "external" ? [node.source.cookie] : [],
  );
  return [...new Set(ids)]
    .sort((a, b) => a - b)
    .map((id) => ({
      id,
      name: nameOrId(descriptions, "externalSource", id),
      declaration: lowerExternalSource(lowering, id),
    }));
}

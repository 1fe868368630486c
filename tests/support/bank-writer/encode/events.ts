import type { Bank } from "../bank.ts";
import { list, u32, u8, varint } from "../bytes.ts";
import type { ActionSpec, DialogueEventSpec } from "../spec/events.ts";
import { encodeAction } from "./actions.ts";
import { decisionTree } from "./decision-tree.ts";
import { bundles } from "./properties.ts";

export function addEvent(bank: Bank, name: string, actions: ActionSpec[]): void {
  bank.add("event", name, () =>
    list(varint, actions, (action, index) =>
      u32(bank.add("action", `${name}_action${index}`, () => encodeAction(bank, action))),
    ),
  );
}

export function addDialogueEvent(bank: Bank, name: string, spec: DialogueEventSpec): void {
  bank.add("dialogueEvent", name, () => [
    u8(spec.probability ?? 100),
    decisionTree(bank.project, spec),
    bundles([]),
  ]);
}

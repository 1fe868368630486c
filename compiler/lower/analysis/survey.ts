import { descriptionKey, type Description, type NamedKind } from "../../model/names.ts";
import type { Node } from "../../model/nodes.ts";
import type { Title } from "../../model/title.ts";
import type { Id } from "../../model/values.ts";

/** The object that a diagnostic is about. */
export interface Place {
  kind: NamedKind;
  id: Id;
  banks?: readonly string[];
}

const KIND_WORDS: Partial<Record<NamedKind, string>> = {
  node: "object",
  plugin: "plug-in",
  dialogueEvent: "dialogue event",
  stateGroup: "state group",
  switchGroup: "switch group",
};

export function placeOf(kind: NamedKind, object: { id: Id; banks: readonly string[] }): Place {
  return { kind, id: object.id, banks: object.banks };
}

/** A title, with the answers that have been worked out about it. It makes no code. */
export class Survey {
  readonly title: Title;
  readonly #memos = new Map<string, unknown>();

  constructor(title: Title) {
    this.title = title;
  }

  /** Works a value out once. */
  memo<Value>(key: string, compute: () => Value): Value {
    if (!this.#memos.has(key)) this.#memos.set(key, compute());
    return this.#memos.get(key) as Value;
  }

  describe(kind: NamedKind, id: Id, group?: Id): Description {
    return this.title.descriptions.get(descriptionKey(kind, id, group)) ?? {};
  }

  /** Such as `object "Laser" (123) in bank Main`. */
  label({ kind, id, banks }: Place): string {
    const { name, path } = this.describe(kind, id);
    const words = (path ?? name) ? `"${path ?? name}" (${id})` : id;
    return `${KIND_WORDS[kind] ?? kind} ${words}${banks?.length ? ` in bank ${banks[0]}` : ""}`;
  }

  /** A node and those above it that the banks hold, nearest first. */
  lineage(node: Node): Node[] {
    const nodes = [];
    for (let at: Node | undefined = node; at; at = this.title.nodes.get(at.parent ?? 0))
      nodes.push(at);
    return nodes;
  }

  /** The nearest node, itself or above, that overrides a group of settings. */
  overrider(node: Node, group: keyof Node): Node | undefined {
    return this.lineage(node).find((candidate) => candidate[group] !== undefined);
  }
}

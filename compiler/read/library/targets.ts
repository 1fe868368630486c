import type { Node } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import type { Graph } from "./graph.ts";
import { idOf, isNumeric } from "./ids.ts";
import type { Library } from "./library.ts";

/** Which of the title's nodes an action reaches when it names one of a library's. */
export class Targets {
  readonly #library: Library;
  /** The nodes of the banks and of earlier libraries. */
  readonly #earlier: Id[];
  /** What each new node answers to: its own ID in the library, then its `matchIds`. */
  readonly #identities = new Map<Id, Id[]>();
  readonly #holders = new Map<Id, Set<Id>>();

  constructor(library: Library) {
    this.#library = library;
    this.#earlier = [...library.title.nodes.keys()];
  }

  note(node: Id, identities: Id[]): void {
    this.#identities.set(node, identities);
    for (const id of identities)
      this.#holders.set(id, (this.#holders.get(id) ?? new Set()).add(node));
  }

  /** A node of the banks or of an earlier library, by its ID or its name. */
  earlier(ref: string): Id | undefined {
    const isNamed = (id: Id): boolean =>
      this.#library.nameOf("node", id)?.toLowerCase() === ref.toLowerCase();
    return this.#earlier.find((id) => (isNumeric(ref) ? id === idOf(ref) : isNamed(id)));
  }

  /** None of them is under another, so that a change of volume counts once. */
  reachedBy(ref: string): Id[] {
    const earlier = this.#holders.has(idOf(ref)) && !isNumeric(ref) ? undefined : this.earlier(ref);
    const holders = this.#holders.get(idOf(ref)) ?? new Set();
    const highest = [...holders].filter(
      (id) =>
        !this.lineage(id)
          .slice(1)
          .some((above) => holders.has(above)),
    );
    return earlier === undefined ? highest : [...highest, earlier];
  }

  lineage(id: Id): Id[] {
    const { nodes } = this.#library.title;
    const ids = [];
    for (let node = nodes.get(id); node; node = nodes.get(node.parent ?? 0)) ids.push(node.id);
    return ids;
  }

  /**
   * Carbon keeps a sound's actor-mixers only as `matchIds`. Those that a whole tree shares become
   * its parents again, so that an action on one stays one action.
   */
  restoreParents(graph: Graph, roots: Iterable<Id>): void {
    const { nodes } = this.#library.title;
    const mixers = new Map<string, Node & { children: Id[] }>();
    for (const root of roots) {
      if (nodes.get(root)!.parent) continue;
      const [first = [], ...others] = this.#leavesOf(root).map(
        (leaf) => this.#identities.get(leaf) ?? [],
      );
      const own = this.#identities.get(root)?.[0];
      const above = first.slice(first.lastIndexOf(own!) + 1).filter((id) => id !== first[0]);
      const shared = above.filter((id) => others.every((other) => other.includes(id))).reverse();
      let parent: (Node & { children: Id[] }) | undefined;
      for (const [depth, identity] of shared.entries()) {
        const key = `mixer ${shared.slice(0, depth + 1).join()}`;
        if (!mixers.has(key)) {
          const mixer: Node = { ...graph.blank(key, parent?.id), kind: "actorMixer", children: [] };
          mixers.set(key, mixer);
          parent?.children.push(mixer.id);
          this.note(graph.add(mixer), [identity]);
        }
        parent = mixers.get(key);
      }
      parent?.children.push(root);
      nodes.get(root)!.parent = parent?.id;
    }
  }

  #leavesOf(id: Id): Id[] {
    const node = this.#library.title.nodes.get(id);
    if (!node) return [];
    return "children" in node ? node.children.flatMap((child) => this.#leavesOf(child)) : [id];
  }
}

import { inputError } from "../../model/diagnostics.ts";
import type { Node, NodeBase } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import { LIMITS } from "../input/limits.ts";
import { blankNode } from "./blanks.ts";
import { addEdgeTiming, withChance } from "./edges.ts";
import { freeId, idOf } from "./ids.ts";
import type { Entry, Library } from "./library.ts";
import { addGain } from "./mixing.ts";
import { readNode } from "./nodes.ts";
import type { Placing } from "./placing.ts";
import type { JsonPath } from "./problems.ts";
import { edgeTo, type EdgeJson, type NodeJson } from "./schema/nodes.ts";
import type { Targets } from "./targets.ts";

/** What a node takes from the event and the nodes above it. */
export interface Above extends Placing {
  loops?: boolean;
  parent?: Id;
  /** The nodes on the way here, as the library has them. */
  trail: Entry<NodeJson>[];
}

/**
 * A library's nodes form a graph, in which gains add along the path that was taken. The model's
 * form trees. So a node is copied for each way to it, and each copy takes on its edge's settings.
 */
export class Graph {
  readonly library: Library;
  readonly entries: Map<Id, Entry<NodeJson>>;
  readonly targets: Targets;
  /** What each mixer passes to its members. */
  readonly belowMixers = new Map<Id, Above>();
  /** The mixers on the way up from the node that is being read. */
  readonly #climbed: Entry<NodeJson>[] = [];
  readonly #made = new Map<string, Id>();
  readonly #originals = new Map<Entry<NodeJson>, Id>();
  readonly #taken: Set<Id>;

  constructor(library: Library, targets: Targets) {
    this.library = library;
    this.entries = library.index(library.sfx.nodes, [...library.sfxPath, "nodes"]);
    this.targets = targets;
    this.#taken = new Set(library.title.nodes.keys());
  }

  /** A node that the library does not list, such as one that stands for an edge's chance. */
  blank(key: string, parent?: Id): NodeBase {
    const id = freeId(key, (each) => this.#taken.has(each) || this.entries.has(each));
    this.#taken.add(id);
    return blankNode(id, this.library.banks, parent);
  }

  add(node: Node): Id {
    const { nodes } = this.library.title;
    if (nodes.set(node.id, node).size <= LIMITS.libraryNodes) return node.id;
    const cause = `exceeds the limit of ${LIMITS.libraryNodes} nodes, counting each once for every way to it.`;
    throw inputError("ERR_INPUT_LIMIT", this.library.problems.shown, cause);
  }

  /** The node that an edge leads to; 0 if there is none. An event's own edges are timed by its actions. */
  follow(
    edge: EdgeJson,
    path: JsonPath,
    above: Above,
    entry = this.entries.get(idOf(edge.nodeId)),
  ): Id {
    const { problems, sfxPath, sfx } = this.library;
    const { trail, ...inherited } = above;
    if (!entry) {
      return (
        problems.missing(path, "the node", edge.nodeId, [[...sfxPath, "nodes"]], () =>
          Object.keys(sfx.nodes),
        ) ?? 0
      );
    }
    if (trail.includes(entry)) {
      const names = [...trail.slice(trail.indexOf(entry)), entry].map(({ key }) => key).join(" → ");
      return problems.error("ERR_HIERARCHY_CYCLE", path, `closes a cycle: ${names}.`) ?? 0;
    }
    if (trail.length >= LIMITS.nesting) return this.#tooDeep(path) ?? 0;
    const { gainDb, gainDbRanges, gainCurves, rtpcCurves } = edge;
    const settings = trail.length
      ? { ...edge, nodeId: 0, weight: 0 }
      : [gainDb, gainDbRanges, gainCurves, rtpcCurves];
    const key = JSON.stringify([entry.path, inherited, settings]);
    if (!this.#made.has(key)) {
      const copy = (parent?: Id): Id => this.#copy(entry, key, edge, path, { ...above, parent });
      const isChancy = trail.length > 0 && edge.probability < 100;
      this.#made.set(
        key,
        isChancy ? withChance(this, key, edge.probability, above.parent, copy) : copy(above.parent),
      );
    }
    return this.#made.get(key)!;
  }

  /** Reads the nodes that no event plays, whose mistakes count too. */
  finish(): void {
    for (const entry of this.entries.values()) {
      if (!this.#originals.has(entry)) this.follow(edgeTo(entry.key), entry.path, { trail: [] });
    }
  }

  /** What a node takes from its `mixer`. A container passes its own settings down instead. */
  #fromMixer(entry: Entry<NodeJson>, { trail }: Above): Above | undefined {
    const { mixer: ref } = entry.json;
    if (!ref) return undefined;
    const { problems } = this.library;
    const [path, mixer] = [[...entry.path, "mixer"], this.entries.get(idOf(ref))];
    if (trail.length > 0) {
      const cause = `is on a child of "${trail.at(-1)!.key}".`;
      return problems.error("ERR_BAD_VALUE", path, cause, "Move it to the node that events play.");
    }
    if (mixer && mixer.json.type !== "mixer") {
      return problems.error(
        "ERR_BAD_VALUE",
        path,
        `names a ${mixer.json.type}, where a mixer must be.`,
      );
    }
    if (this.#climbed.includes(entry))
      return problems.error("ERR_HIERARCHY_CYCLE", path, "closes a cycle of mixers.");
    if (this.#climbed.length >= LIMITS.nesting) return this.#tooDeep(path);
    this.#climbed.push(entry);
    const id = this.follow(edgeTo(ref), path, { trail: [] });
    this.#climbed.pop();
    return this.belowMixers.get(id);
  }

  #tooDeep(path: JsonPath): undefined {
    const cause = `is nested deeper than the limit of ${LIMITS.nesting} levels.`;
    return this.library.problems.error("ERR_INPUT_LIMIT", path, cause);
  }

  #copy(entry: Entry<NodeJson>, key: string, edge: EdgeJson, path: JsonPath, played: Above): Id {
    const { library } = this;
    const above = { ...played, ...this.#fromMixer(entry, played) };
    const own = idOf(entry.key);
    const isListed = this.entries.get(own) === entry;
    const base =
      isListed && !this.#taken.has(own)
        ? blankNode(own, library.banks, above.parent)
        : this.blank(key, above.parent);
    this.#taken.add(base.id);
    if (this.#originals.has(entry)) base.original = this.#originals.get(entry);
    else this.#originals.set(entry, base.id);
    library.describe("node", base.id, entry.key, entry.path, entry.json.notes);
    const matchIds = "matchIds" in entry.json ? entry.json.matchIds.map(idOf) : [];
    this.targets.note(base.id, isListed ? [own, ...matchIds] : []);

    addGain(library, base, edge, path);
    if (above.trail.length > 0) addEdgeTiming(library, base, edge);
    const mixer = library.title.nodes.get(above.parent ?? 0);
    if (mixer?.kind === "actorMixer") mixer.children.push(base.id);
    return this.add(
      readNode(this, base, entry, { ...above, parent: base.id, trail: [...above.trail, entry] }),
    );
  }
}

import { inputError } from "../../model/diagnostics.ts";
import type { PlaylistItem } from "../../model/music.ts";
import { nameOrId, type Descriptions } from "../../model/names.ts";
import type { Mixable, Node } from "../../model/nodes.ts";
import type { Objects } from "../../model/title.ts";
import type { Id } from "../../model/values.ts";
import type { InputFile } from "../input/file.ts";
import { LIMITS } from "../input/limits.ts";
import { listed } from "./messages.ts";

function segmentsOf(item: PlaylistItem): Id[] {
  return item.segment ? [item.segment] : item.items.flatMap(segmentsOf);
}

/** The nodes that a container may choose, which a damaged bank need not list as its children. */
function choicesOf(node: Node): Id[] {
  switch (node.kind) {
    case "randomSequence":
      return node.playlist.map((item) => item.node);
    case "switch":
      return node.cases.flatMap(({ nodes }) => nodes);
    case "blend":
      return node.tracks.flatMap(({ children }) => children.map((child) => child.node));
    case "musicPlaylist":
      return node.root ? segmentsOf(node.root) : [];
    case "musicSwitch":
      return node.tree.paths.map((path) => path.node);
    default:
      return [];
  }
}

/** Walks down from the roots without recursion; what it never reaches lies on or under a cycle. */
export function findFault<Value extends Mixable>(
  objects: Map<Id, Value>,
  childrenOf: (object: Value) => Id[],
): { cycle: Id[] } | { tooDeep: Id } | undefined {
  const links = new Map(
    [...objects.keys()].map((id) => [id, { above: new Set<Id>(), below: new Set<Id>() }]),
  );
  const link = (parent: Id, child: Id): void => {
    if (!links.has(parent) || !links.has(child)) return;
    links.get(parent)?.below.add(child);
    links.get(child)?.above.add(parent);
  };
  for (const [id, object] of objects) {
    if (object.parent !== undefined) link(object.parent, id);
    for (const child of childrenOf(object)) link(id, child);
  }

  let level = [...links.keys()].filter((id) => links.get(id)?.above.size === 0);
  for (let depth = 1; level.length > 0; depth++) {
    if (depth > LIMITS.nesting) return { tooDeep: level[0] };
    level = level.flatMap((id) =>
      [...(links.get(id)?.below ?? [])].filter((child) => {
        const above = links.get(child)?.above;
        return above?.delete(id) && above.size === 0;
      }),
    );
  }

  let id = [...links].find(([, { above }]) => above.size > 0)?.[0];
  const climbed = new Set<Id>();
  while (id !== undefined && !climbed.has(id)) {
    climbed.add(id);
    id = links.get(id)?.above.values().next().value;
  }
  return id === undefined ? undefined : { cycle: [...climbed].slice([...climbed].indexOf(id)) };
}

/** Refuses cycles and extreme depth, so that later passes may recurse freely. */
export function checkHierarchy(
  objects: Objects,
  fileOf: (field: "nodes" | "buses", id: Id) => InputFile,
  descriptions: Descriptions,
): void {
  const below = (node: Node): Id[] => [
    ...("children" in node ? node.children : []),
    ...choicesOf(node),
  ];
  const faults = [
    ["node", "nodes", findFault(objects.nodes, below)],
    ["bus", "buses", findFault(objects.buses, () => [])],
  ] as const;
  for (const [kind, field, fault] of faults) {
    if (!fault) continue;
    const ids = "cycle" in fault ? fault.cycle : [fault.tooDeep];
    const file = fileOf(field, ids[0]);
    const names = listed(ids.map((id) => nameOrId(descriptions, kind, id)));
    throw "cycle" in fault
      ? inputError(
          "ERR_HIERARCHY_CYCLE",
          file.shown,
          `its ${field} form a cycle: ${names}. The bank is damaged, or the banks were generated at different times.`,
        )
      : inputError(
          "ERR_INPUT_LIMIT",
          file.shown,
          `${names} is nested deeper than the limit of ${LIMITS.nesting} levels`,
        );
  }
}

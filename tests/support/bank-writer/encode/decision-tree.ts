import { type Bytes, list, u16, u32, u8 } from "../bytes.ts";
import type { Project } from "../project.ts";
import type { TreeSpec } from "../spec/nodes.ts";

interface Branch {
  key: number;
  children: Branch[];
  leaf?: { node: number; weight: number; probability: number };
}

const BRANCH_SIZE = 12;

function grow(project: Project, { groups, paths }: TreeSpec): Branch {
  const root: Branch = { key: 0, children: [] };
  for (const [path, given] of Object.entries(paths)) {
    const values = path === "" ? [] : path.split("/");
    if (values.length !== groups.length)
      throw new Error(`The path "${path}" needs one value for each of: ${groups.join(", ")}.`);
    let branch = root;
    values.forEach((value, depth) => {
      const key =
        value === "*" ? 0 : project.value(project.groupKind(groups[depth]), groups[depth], value);
      const existing = branch.children.find((child) => child.key === key);
      const next = existing ?? { key, children: [] };
      if (!existing) branch.children = [...branch.children, next].sort((a, b) => a.key - b.key);
      branch = next;
    });
    const leaf: Extract<typeof given, object> =
      given !== null && typeof given === "object" ? given : { node: given };
    branch.leaf = {
      node: project.node(leaf.node),
      weight: leaf.weight ?? 50,
      probability: leaf.probability ?? 100,
    };
  }
  return root;
}

/** Siblings stand together, sorted by key, and their parent holds the index of the first. */
export function decisionTree(project: Project, spec: TreeSpec): Bytes {
  const root = grow(project, spec);
  const below = ({ children }: Branch): Branch[] => [...children, ...children.flatMap(below)];
  const branches = [root, ...below(root)];
  return [
    list(u32, spec.groups, (group) => u32(project.group(project.groupKind(group), group))),
    u8(...spec.groups.map((group) => project.groupKind(group) === "state")),
    u32(branches.length * BRANCH_SIZE),
    u8(spec.mode === "weighted"),
    branches.map(({ key, children, leaf }) => [
      u32(key),
      leaf ? u32(leaf.node) : u16(Math.max(0, branches.indexOf(children[0])), children.length),
      u16(leaf?.weight ?? 50, leaf?.probability ?? 100),
    ]),
  ];
}

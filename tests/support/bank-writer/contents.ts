import { knownId, type PlacedNode, type Project } from "./project.ts";
import type { BankSpec } from "./spec/title.ts";

export interface Contents {
  name: string;
  events: string[];
  dialogueEvents: string[];
  trees: PlacedNode[];
}

const rootOf = (node: PlacedNode): PlacedNode => (node.parent ? rootOf(node.parent) : node);

function treesOf(project: Project, { events = [], nodes = [] }: BankSpec): PlacedNode[] {
  const actions = events.flatMap((event) => project.events.get(event) ?? []);
  const played = actions.flatMap((action) => (action.kind === "play" ? [action.node] : []));
  const wanted = new Set<unknown>([...nodes, ...played]);
  return [...project.nodes.values()].filter(({ name }) => wanted.has(name)).map(rootOf);
}

/** Shares a title's events and node trees among its banks. */
export function bankContents(project: Project): Contents[] {
  const specs = Object.entries(project.spec.banks ?? { Main: {} });
  const dialogueNames = new Set(Object.keys(project.spec.dialogueEvents ?? {}));
  const unlisted = (key: "events" | "dialogueEvents", names: Iterable<string>): string[] =>
    [...names].filter((name) => !specs.some(([, bank]) => bank[key]?.includes(name)));

  const banks = specs.map(([name, { events = [], dialogueEvents = [], nodes = [] }], index) => {
    for (const event of events) project.event(event);
    for (const event of dialogueEvents) knownId("dialogue event", event, dialogueNames);
    for (const node of nodes) project.node(node);
    const held = index > 0 ? events : [...events, ...unlisted("events", project.events.keys())];
    return {
      name,
      events: held,
      dialogueEvents:
        index > 0
          ? dialogueEvents
          : [...dialogueEvents, ...unlisted("dialogueEvents", dialogueNames)],
      trees: treesOf(project, { events: held, nodes }),
    };
  });
  const placed = new Set(banks.flatMap(({ trees }) => trees));
  banks[0]?.trees.push(
    ...[...project.nodes.values()].filter((node) => !node.parent && !placed.has(node)),
  );
  return banks;
}

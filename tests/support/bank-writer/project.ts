import { nameToId } from "../../../compiler/model/names.ts";
import type { Ref } from "./spec/common.ts";
import type { ActionSpec, EventSpec } from "./spec/events.ts";
import type { NodeSpec } from "./spec/nodes.ts";
import { type BusSpec, MASTER_BUS, type TitleSpec } from "./spec/title.ts";

export function idOf(ref: Ref | null | undefined): number {
  return typeof ref === "string" ? nameToId(ref) : (ref ?? 0);
}

/** A node, with its name settled and its place in the hierarchy. */
export interface PlacedNode {
  name: string;
  spec: NodeSpec;
  parent?: PlacedNode;
  children: PlacedNode[];
}

function inlineChildren(spec: NodeSpec): NodeSpec[] {
  const children = ("children" in spec && spec.children) || [];
  const cases = spec.kind === "switch" ? Object.values(spec.cases).flat() : [];
  return [...new Set([...children, ...cases.filter((child) => typeof child === "object")])];
}

/** A title with its shorthands expanded. It gathers the game syncs that encoding mentions. */
export class Project {
  readonly spec: TitleSpec;
  readonly nodes = new Map<string, PlacedNode>();
  /** Parents come first. */
  readonly buses = new Map<string, { spec: BusSpec; parent?: string }>();
  /** Every Play names its node. */
  readonly events = new Map<string, ActionSpec[]>();
  readonly parameters: Set<string>;
  readonly triggers: Set<string>;
  readonly externalSources = new Set<string>();
  readonly groups = {
    state: new Map<string, Set<string>>(),
    switch: new Map<string, Set<string>>(),
  };

  constructor(spec: TitleSpec) {
    this.spec = spec;
    this.parameters = new Set(Object.keys(spec.parameters ?? {}));
    this.triggers = new Set(spec.triggers);
    for (const [kind, groups] of [
      ["state", spec.states],
      ["switch", spec.switches],
    ] as const) {
      for (const [name, group] of Object.entries(groups ?? {})) {
        this.group(kind, name);
        for (const value of Array.isArray(group) ? group : (group.values ?? []))
          this.value(kind, name, value);
      }
    }
    const master = spec.buses?.find(({ name }) => name === MASTER_BUS) ?? { name: MASTER_BUS };
    this.placeBus(master);
    for (const bus of spec.buses ?? [])
      if (bus !== master) this.placeBus(bus, bus.deviceType ? undefined : MASTER_BUS);
    spec.nodes?.forEach((node, index) => this.placeNode(node, `node_${index}`));
    for (const [name, event] of Object.entries(spec.events ?? {})) this.placeEvent(name, event);
  }

  private placeBus(spec: BusSpec, parent?: string): void {
    if (this.buses.has(spec.name)) throw new Error(`Two buses are named "${spec.name}".`);
    this.buses.set(spec.name, { spec, parent });
    for (const child of spec.children ?? []) this.placeBus(child, spec.name);
  }

  private placeNode(spec: NodeSpec, defaultName: string, parent?: PlacedNode): PlacedNode {
    const name = spec.name ?? defaultName;
    const earlier = this.nodes.get(name);
    if (earlier?.spec === spec && !parent) return earlier;
    if (earlier) throw new Error(`Two nodes are named "${name}".`);
    const node: PlacedNode = { name, spec, parent, children: [] };
    this.nodes.set(name, node);
    node.children = inlineChildren(spec).map((child, index) =>
      this.placeNode(child, `${name}_${index}`, node),
    );
    return node;
  }

  private placeEvent(name: string, event: EventSpec): void {
    const actions: ActionSpec[] = Array.isArray(event) ? event : [{ kind: "play", node: event }];
    const named = actions.map((action, index) => {
      if (action.kind !== "play" || typeof action.node !== "object") return action;
      return {
        ...action,
        node: this.placeNode(action.node, index ? `${name}_play${index}` : name).name,
      };
    });
    this.events.set(name, named);
  }

  node(ref: Ref | null | undefined): number {
    return knownId("node", ref, this.nodes);
  }

  bus(ref: Ref | null | undefined): number {
    return knownId("bus", ref, this.buses);
  }

  event(ref: Ref): number {
    return knownId("event", ref, this.events);
  }

  parameter(ref: Ref): number {
    if (typeof ref === "string") this.parameters.add(ref);
    return idOf(ref);
  }

  trigger(name: string): number {
    this.triggers.add(name);
    return idOf(name);
  }

  groupKind(name: string): "state" | "switch" {
    return Object.hasOwn(this.spec.states ?? {}, name) ? "state" : "switch";
  }

  group(kind: "state" | "switch", name: string): number {
    if (!this.groups[kind].has(name))
      this.groups[kind].set(name, new Set(kind === "state" ? ["None"] : []));
    return idOf(name);
  }

  value(kind: "state" | "switch", group: string, value: string | undefined): number {
    this.group(kind, group);
    if (value !== undefined) this.groups[kind].get(group)?.add(value);
    return idOf(value);
  }
}

export function knownId(
  kind: string,
  ref: Ref | null | undefined,
  known: { has(name: string): boolean },
): number {
  if (typeof ref === "string" && !known.has(ref)) {
    throw new Error(`No ${kind} is named "${ref}". For a dangling reference, give an ID.`);
  }
  return idOf(ref);
}

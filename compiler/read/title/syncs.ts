import type { Action } from "../../model/events.ts";
import type { DecisionTree, Node, SyncGroup } from "../../model/nodes.ts";
import type { Objects } from "../../model/title.ts";
import type { Controls, Id, RtpcInput } from "../../model/values.ts";
import type { Catalogue } from "../metadata/catalogue.ts";

/** The game syncs that something mentions. */
class Mentions {
  readonly parameters = new Set<Id>();
  readonly triggers = new Set<Id>();
  readonly groups = { state: new Map<Id, Set<Id>>(), switch: new Map<Id, Set<Id>>() };

  group({ kind, id }: SyncGroup, values: Id[] = []): void {
    const known = this.groups[kind].get(id) ?? new Set();
    for (const value of values) known.add(value);
    this.groups[kind].set(id, known);
  }

  input({ kind, id }: RtpcInput): void {
    if (kind === "parameter") this.parameters.add(id);
    if (kind === "state" || kind === "switch") this.group({ kind, id });
  }

  controls({ rtpcs, states = [] }: Pick<Controls, "rtpcs"> & Partial<Controls>): void {
    for (const { input } of rtpcs) this.input(input);
    for (const binding of states) {
      const values = binding.states.map(({ id }) => id);
      this.group({ kind: "state", id: binding.group }, values);
    }
  }

  tree({ groups, paths }: DecisionTree): void {
    for (const [index, group] of groups.entries()) {
      const values = paths.map(({ keys }) => keys[index] ?? 0);
      this.group(group, values);
    }
  }

  action(action: Action): void {
    if (action.kind === "trigger") this.triggers.add(action.trigger);
    if (action.kind === "setState") this.group({ kind: "state", id: action.group }, [action.value]);
    if (action.kind === "setSwitch")
      this.group({ kind: "switch", id: action.group }, [action.value]);
    if ("parameter" in action) this.parameters.add(action.parameter);
  }

  node(node: Node): void {
    this.controls(node);
    if ("stingers" in node) for (const { trigger } of node.stingers) this.triggers.add(trigger);
    if (node.kind === "switch")
      this.group(node.group, [node.defaultValue, ...node.cases.map(({ value }) => value)]);
    if (node.kind === "musicSwitch") this.tree(node.tree);
    if (node.kind === "musicTrack" && node.switching) {
      this.group(node.switching.group, [node.switching.defaultValue, ...node.switching.values]);
    }
    for (const track of node.kind === "blend" ? node.tracks : []) {
      this.controls(track);
      if (track.crossfade) this.input(track.crossfade);
    }
  }
}

function addFromObjects(objects: Objects, mentions: Mentions): void {
  for (const { actions } of objects.events.values())
    for (const action of actions) mentions.action(action);
  for (const { tree } of objects.dialogueEvents.values()) mentions.tree(tree);
  for (const node of objects.nodes.values()) mentions.node(node);
  for (const controlled of [
    objects.buses,
    objects.plugins,
    objects.modulators,
    objects.attenuations,
  ]) {
    for (const object of controlled.values()) mentions.controls(object);
  }
  for (const { hdr } of objects.buses.values())
    if (hdr?.output) mentions.parameters.add(hdr.output.parameter);
  for (const id of objects.parameters.keys()) mentions.parameters.add(id);
  for (const { id, transitions } of objects.stateGroups.values()) {
    const values = transitions.flatMap(({ from, to }) => [from, to]);
    mentions.group({ kind: "state", id }, values);
  }
  for (const { id, drivenBy } of objects.switchGroups.values()) {
    const values = drivenBy?.steps.map(({ value }) => value);
    mentions.group({ kind: "switch", id }, values);
    if (drivenBy && !drivenBy.midi) mentions.parameters.add(drivenBy.parameter);
  }
}

function addFromMetadata(catalogue: Catalogue, objects: Objects, mentions: Mentions): void {
  const values = new Set<string>();
  for (const { kind, id, group = 0 } of catalogue.listed.values()) {
    if (kind === "parameter" && !objects.modulators.has(id)) mentions.parameters.add(id);
    if (kind === "trigger") mentions.triggers.add(id);
    if (kind !== "state" && kind !== "switch") continue;
    mentions.group({ kind, id: group }, [id]);
    values.add(`${kind}Group:${id}`);
  }
  // Wwise 2019 and 2021 also list some values as if they were empty groups.
  for (const { kind, id } of catalogue.listed.values()) {
    if (values.has(`${kind}:${id}`)) continue;
    if (kind === "stateGroup") mentions.group({ kind: "state", id });
    if (kind === "switchGroup") mentions.group({ kind: "switch", id });
  }
  // The project may have moved on since the banks were made, so it adds to groups and makes none.
  for (const { kind, id, group = 0 } of catalogue.authoredValues) {
    if (kind === "state" || kind === "switch") mentions.groups[kind].get(group)?.add(id);
  }
}

/** ID 0 stands for "any" or "nothing", and is never a game sync. */
function sorted(ids: Iterable<Id> = []): Id[] {
  return [...ids].filter((id) => id !== 0).sort((left, right) => left - right);
}

function byId<Value>(ids: Iterable<Id>, make: (id: Id) => Value): Map<Id, Value> {
  return new Map(sorted(ids).map((id) => [id, make(id)]));
}

/** An entry, with all its values, for every game sync that an object or the metadata mentions. */
export function completeSyncs(
  objects: Objects,
  catalogue: Catalogue,
): Pick<Objects, "parameters" | "stateGroups" | "switchGroups"> & { triggers: Set<Id> } {
  const mentions = new Mentions();
  addFromObjects(objects, mentions);
  addFromMetadata(catalogue, objects, mentions);
  const { state: states, switch: switches } = mentions.groups;
  return {
    parameters: byId(mentions.parameters, (id) => {
      const range = catalogue.ranges.get(id);
      return { id, defaultValue: 0, ...objects.parameters.get(id), ...(range && { range }) };
    }),
    stateGroups: byId(states.keys(), (id) => ({
      id,
      defaultTransition: 0,
      transitions: [],
      ...objects.stateGroups.get(id),
      values: sorted(states.get(id)),
    })),
    switchGroups: byId(switches.keys(), (id) => ({
      id,
      ...objects.switchGroups.get(id),
      values: sorted(switches.get(id)),
    })),
    triggers: new Set(sorted(mentions.triggers)),
  };
}

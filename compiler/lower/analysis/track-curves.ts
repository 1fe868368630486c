import type { Node, NodeBase } from "../../model/nodes.ts";
import { traitsOf, type Property, type PropertyReach } from "../../model/properties.ts";
import type { Title } from "../../model/title.ts";
import type { Id, Rtpc } from "../../model/values.ts";
import { Survey } from "./survey.ts";
import { actionsNaming } from "./targets.ts";

/** By what a property reaches, the group that a sound takes whole from its nearest override. */
const GROUPS: Partial<Record<PropertyReach, Group>> = {
  output: "outputBus",
  userSend: "userSends",
  gameSend: "usesGameSends",
  reflections: "reflectionsBus",
  panner: "positioning",
  center: "positioning",
  position: "positioning",
  attenuation: "positioning",
  path: "positioning",
  priority: "priority",
  hdrVoice: "tracksHdrEnvelope",
  effects: "effects",
};

type Group = keyof NodeBase;

function groupOf(property: string): Group | undefined {
  const reach = traitsOf(property)?.reach;
  return reach && GROUPS[reach];
}

function isNotInherited(property: string): boolean {
  const reach = traitsOf(property)?.reach;
  return reach === "start" || reach === "limit";
}

/** `node`, overriding a group with the settings that it inherits from `owner`. */
function overriding(node: Node, owner: Node, group: Group): Node {
  const inGroup = (property: string): boolean => groupOf(property) === group;
  const merged = <Value>(own: Record<string, Value>, inherited: Record<string, Value>) =>
    Object.fromEntries([
      ...Object.entries(own).filter(([key]) => !inGroup(key)),
      ...Object.entries(inherited).filter(([key]) => inGroup(key)),
    ]);
  const statesOf = ({ states }: Node, values: (all: Record<string, number>) => object) =>
    states.map((binding) => ({
      ...binding,
      states: binding.states.map((state) => ({ ...state, values: values(state.values as never) })),
    }));
  return {
    ...node,
    [group]: owner[group],
    properties: merged(node.properties, owner.properties),
    randomisers: merged(node.randomisers, owner.randomisers),
    rtpcs: [
      ...node.rtpcs.filter(({ property }) => !inGroup(property)),
      ...owner.rtpcs.filter(({ property }) => inGroup(property)),
    ],
    states: [
      ...statesOf(node, (values) => merged(values, {})),
      ...statesOf(owner, (values) => merged({}, values)),
    ],
  };
}

/** Puts a track's curve on one of its children, and on each node below that has its own setting. */
function handDown(survey: Survey, id: Id, rtpc: Rtpc<Property>, group?: Group, top = true): void {
  const { nodes } = survey.title;
  let node = nodes.get(id);
  if (!node) return;
  const owner = top && group && survey.overrider(node, group);
  if (owner && owner !== node) node = overriding(node, owner, group);
  if (!group || node[group] !== undefined) nodes.set(id, { ...node, rtpcs: [...node.rtpcs, rtpc] });
  if (!group || !("children" in node)) return;
  for (const child of node.children) handDown(survey, child, rtpc, group, false);
}

/** Actions on the effects that a node inherits would miss a child that had its own copy of them. */
function hasEffectActions(survey: Survey, node: Node): boolean {
  const owner = survey.overrider(node, "effects");
  return (
    !!owner &&
    actionsNaming(survey, { kind: "node", id: owner.id }).some(({ kind }) =>
      kind.endsWith("Effect"),
    )
  );
}

/**
 * The title with its blend tracks' curves moved to their children, but for those on properties that
 * a voice sums, which the kernel reads from the track, and those that a child cannot take.
 */
export function withTrackCurvesOnChildren(title: Title): Title {
  const survey = new Survey({ ...title, nodes: new Map(title.nodes) });
  const { nodes } = survey.title;
  for (const blend of title.nodes.values()) {
    if (blend.kind !== "blend") continue;
    const tracks = blend.tracks.map((track) => {
      const kept = [];
      for (const rtpc of track.rtpcs) {
        const group = groupOf(rtpc.property);
        const movable = group
          ? group !== "effects" || !hasEffectActions(survey, blend)
          : isNotInherited(rtpc.property);
        if (!movable) kept.push(rtpc);
        else for (const { node } of track.children) handDown(survey, node, rtpc, group);
      }
      return { ...track, rtpcs: kept };
    });
    nodes.set(blend.id, { ...(nodes.get(blend.id) as typeof blend), tracks });
  }
  return survey.title;
}

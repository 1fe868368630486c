import type { NodeBase, RandomSequenceContainer } from "../../model/nodes.ts";
import type { Modulator } from "../../model/plugins.ts";
import type { Id } from "../../model/values.ts";
import type { Graph } from "./graph.ts";
import { freeId } from "./ids.ts";
import type { Library } from "./library.ts";
import { add } from "./mixing.ts";
import type { EdgeJson } from "./schema/nodes.ts";
import { seconds } from "./units.ts";

/** Picks one child at random on each play. */
export function randomContainer(
  base: NodeBase,
  playlist: RandomSequenceContainer["playlist"],
): RandomSequenceContainer {
  return {
    ...base,
    kind: "randomSequence",
    children: [...new Set(playlist.map(({ node }) => node))],
    playlist,
    order: "random",
    avoidRepeats: 0,
    globalHistory: true,
    reversesAtEnd: false,
    resetsOnPlay: true,
    continuous: false,
    loops: { value: 1 },
    transition: "none",
    transitionDuration: { value: 0 },
  };
}

/** Inside a container, an edge's probability is a choice between its node and nothing. */
export function withChance(
  graph: Graph,
  key: string,
  probability: number,
  parent: Id | undefined,
  make: (parent: Id) => Id,
): Id {
  const base = graph.blank(`${key} chance`, parent);
  const nothing = graph.add({
    ...graph.blank(`${key} nothing`, base.id),
    kind: "blend",
    children: [],
    tracks: [],
    continuous: false,
  });
  const choices = [
    { node: make(base.id), weight: probability },
    { node: nothing, weight: 100 - probability },
  ];
  return graph.add(
    randomContainer(
      base,
      choices.filter(({ weight }) => weight > 0),
    ),
  );
}

/** Inside a container, an edge's delay is an initial delay, and its fade a curve over time. */
export function addEdgeTiming(library: Library, node: NodeBase, edge: EdgeJson): void {
  add(node, "initialDelay", edge.delayMs, [edge.delayRangeMs], 1000);
  if (!edge.fadeInMs && !edge.fadeInRangeMs) return;

  const { modulators } = library.title;
  const { value, random = { min: 0, max: 0 } } = seconds(edge.fadeInMs, edge.fadeInRangeMs);
  const duration = Math.max(value + (random.min + random.max) / 2, 0.001);
  const timer: Modulator = {
    id: freeId(`fade ${node.id}`, (id) => modulators.has(id)),
    banks: library.banks,
    kind: "time",
    scope: "voice",
    stopsPlayback: false,
    trigger: "play",
    properties: { duration },
    randomisers: {},
    rtpcs: [],
    states: [],
  };
  modulators.set(timer.id, timer);
  const points = [
    { x: 0, y: -1, shape: edge.fadeCurve },
    { x: duration, y: 0, shape: edge.fadeCurve },
  ];
  node.rtpcs.push({
    property: "volume",
    input: { kind: "modulator", id: timer.id },
    accumulation: "add",
    curve: { scaling: "decibels", points },
  });
}

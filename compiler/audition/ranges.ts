import type { Title } from "../model/title.ts";
import type { Id, Range, RtpcInput } from "../model/values.ts";

/** The span of the curves that each parameter drives. */
export function curveRanges(title: Title): Map<Id, Range> {
  const ranges = new Map<Id, Range>();
  function widen(input: RtpcInput | undefined, points: { x: number }[]): void {
    if (input?.kind !== "parameter") return;
    for (const { x } of points) {
      const { min = x, max = x } = ranges.get(input.id) ?? {};
      ranges.set(input.id, { min: Math.min(min, x), max: Math.max(max, x) });
    }
  }

  const { nodes, buses, plugins, modulators, attenuations, switchGroups } = title;
  const tracks = [...nodes.values()].flatMap((node) => (node.kind === "blend" ? node.tracks : []));
  for (const owners of [nodes, buses, plugins, modulators, attenuations, tracks]) {
    for (const { rtpcs } of owners.values()) {
      for (const { input, curve } of rtpcs) widen(input, curve.points);
    }
  }
  for (const { crossfade, children } of tracks) {
    for (const { gain } of children) widen(crossfade, gain);
  }
  for (const { drivenBy } of switchGroups.values()) {
    if (drivenBy) widen({ kind: "parameter", id: drivenBy.parameter }, drivenBy.steps);
  }
  return ranges;
}

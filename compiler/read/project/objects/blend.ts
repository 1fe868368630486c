import type { BlendContainer, BlendTrack } from "../../../model/nodes.ts";
import type { CurvePoint, CurveShape } from "../../../model/values.ts";
import { ignore } from "../audit.ts";
import type { Authored } from "../document/authored.ts";
import { first, type Element } from "../document/element.ts";
import type { Reading } from "../reading.ts";
import { readParentBase } from "./containers.ts";
import { readInput, readRtpcs } from "./controls.ts";
import { namedShape } from "./curves.ts";
import { mixingControl } from "./properties.ts";

/** One end of a child's region on a track. It is at full level from `inner`. */
interface Edge {
  outer: number;
  inner: number;
  shape: CurveShape;
}

/** An automatic fade spans the overlap with the neighbouring region. */
function readEdge(track: Authored, side: "Left" | "Right", own?: Element, next?: Element): Edge {
  const outer = track.numberIn(own, `${side}EdgePos`);
  const shape = namedShape(track, first(own, `${side}FadingSegmentShape`)?.text ?? "SCurve");
  const mode = first(own, `${side}FadingMode`)?.text ?? "Automatic";
  if (mode === "Manual") {
    const position = own?.children.find(({ tag }) => tag.match(`^${side}Fad\\w*Pos`));
    if (position) return { outer, inner: track.numberIn(own, position.tag), shape };
    ignore(track, "the length of a manual crossfade");
  }
  if (mode === "None" || !next) return { outer, inner: outer, shape };
  const inner =
    side === "Left"
      ? Math.max(outer, track.numberIn(next, "RightEdgePos"))
      : Math.min(outer, track.numberIn(next, "LeftEdgePos"));
  return { outer, inner, shape };
}

function regionPoints(left: Edge, right: Edge): CurvePoint[] {
  const points: CurvePoint[] = [{ x: left.inner, y: 1, shape: "constant" }];
  if (left.inner > left.outer) points.unshift({ x: left.outer, y: 0, shape: left.shape });
  points.push({ x: Math.max(left.inner, right.inner), y: 1, shape: right.shape });
  if (right.outer > right.inner) points.push({ x: right.outer, y: 0, shape: "constant" });
  return points;
}

function readTrack(reading: Reading, track: Authored): BlendTrack {
  const input = track.flag("EnableCrossFading") && track.reference("LayerCrossFadeControlInput");
  const entries = track.elements("BlendTrackAssocList/BlendTrackAssoc");
  const regions = entries.map((entry) => first(entry, "CrossfadingInfo"));
  const gains = new Map<number, CurvePoint[]>();
  for (const [index, entry] of entries.entries()) {
    const [child] = reading.held(track.targets("ItemRef", entry));
    if (child === undefined) continue;
    const gain = gains.get(child) ?? [];
    gains.set(child, gain);
    if (!input) continue;
    const left = readEdge(track, "Left", regions[index], regions[index - 1]);
    const right = readEdge(track, "Right", regions[index], regions[index + 1]);
    // A child may have several regions, and is silent between them.
    if (gain.at(-1)?.y) gain.push({ x: gain.at(-1)!.x, y: 0, shape: "constant" });
    gain.push(...regionPoints(left, right));
  }
  return {
    id: track.id,
    rtpcs: readRtpcs(reading, track, mixingControl),
    ...(input && { crossfade: readInput(reading, input) }),
    children: [...gains].map(([node, gain]) => ({ node, gain })),
  };
}

export function readBlend(reading: Reading, node: Authored): BlendContainer {
  return {
    kind: "blend",
    ...readParentBase(reading, node),
    tracks: node
      .list("BlendTracks", "BlendTrackList/BlendTrack")
      .map((track) => readTrack(reading, track)),
    continuous: node.flag("BlendBehavior"),
  };
}

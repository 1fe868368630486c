import type { BlendContainer, BlendTrack } from "../../../model/nodes.ts";
import { propertiesReaching, traitsOf } from "../../../model/properties.ts";
import type { CurvePoint, Id, Rtpc, RtpcInput } from "../../../model/values.ts";
import { placeOf } from "../../analysis/survey.ts";
import { call } from "../../code/call.ts";
import type { Call, Declaration } from "../../code/expression.ts";
import type { Kernel } from "../../code/kernel.ts";
import { listOf } from "../../code/values.ts";
import { lowerPoints } from "../../controls/curves.ts";
import { lowerModifiers, reportUnknownControls } from "../../controls/modifiers.ts";
import { lowerInput } from "../../controls/syncs.ts";
import type { Lowering } from "../../lowering.ts";
import { nodeFields } from "../scopes.ts";
import { lowerSharedBus } from "./shared-bus.ts";

interface Crossfade {
  input: RtpcInput;
  gain: CurvePoint[];
}

function tracksOf({ tracks }: BlendContainer, child: Id): BlendTrack[] {
  return tracks.filter(({ children }) => children.some(({ node }) => node === child));
}

function crossfadesOf(container: BlendContainer, child: Id): Crossfade[] {
  return container.tracks.flatMap(({ crossfade: input, children }) =>
    children.flatMap(({ node, gain }) =>
      input && node === child && gain.length ? [{ input, gain }] : [],
    ),
  );
}

/** A curve that scales as decibels holds gain less 1, so a crossfade is a volume RTPC. */
function asRtpc({ input, gain }: Crossfade): Rtpc {
  const points = gain.map((point) => ({ ...point, y: point.y - 1 }));
  return { property: "volume", input, accumulation: "add", curve: { scaling: "decibels", points } };
}

/** Each child that has any items, with them; undefined if there is none. */
function byChild<Item>(
  lowering: Lowering,
  { children }: BlendContainer,
  itemsOf: (child: Id) => Item[],
): (readonly [Declaration<Kernel.Node>, Item[]])[] | undefined {
  const entries = children.map((id) => [lowering.node(id), itemsOf(id)] as const);
  return listOf(entries.filter(([, items]) => items.length));
}

function reportUnplayedCurves(lowering: Lowering, container: BlendContainer): void {
  const place = placeOf("node", container);
  const rtpcs = container.tracks.flatMap((track) => track.rtpcs);
  reportUnknownControls(lowering, { rtpcs, states: [] }, place);
  for (const { property } of rtpcs) {
    if (property.startsWith("unknown:") || traitsOf(property)?.reach === "voice") continue;
    const predicate = `has a blend track with an RTPC on ${property}, which its children cannot take, so it is not applied.`;
    lowering.cannot("WARN_TRACK_PROPERTY", place, predicate);
  }
}

export function lowerBlend(lowering: Lowering, container: BlendContainer): Call<Kernel.Node> {
  const place = placeOf("node", container);
  reportUnplayedCurves(lowering, container);
  const tracks = byChild(lowering, container, (child) => {
    const rtpcs = [
      ...tracksOf(container, child).flatMap((track) => track.rtpcs),
      ...crossfadesOf(container, child).map(asRtpc),
    ];
    return lowerModifiers(lowering, { rtpcs }, propertiesReaching("voice"), place);
  });
  const regions = byChild(lowering, container, (child) =>
    (container.continuous ? crossfadesOf(container, child) : []).flatMap((crossfade) => {
      const input = lowerInput(lowering, crossfade.input, place);
      return input ? [{ input, points: lowerPoints(crossfade.gain) }] : [];
    }),
  );
  const shared = {
    ...nodeFields(lowering, container),
    children: container.children.map((id) => lowering.node(id)),
  };
  // With no regions, a continuous blend could start nothing later, so it ends with its children.
  if (!regions)
    return tracks ? call("trackedBlend", { ...shared, tracks }) : call("blendContainer", shared);
  return call("continuousBlend", {
    ...shared,
    tracks,
    regions,
    bus: lowerSharedBus(lowering, container),
  });
}

import type {
  ActorMixer,
  BlendContainer,
  BlendTrack,
  RandomSequenceContainer,
  Sound,
  SwitchChild,
  SwitchContainer,
} from "../../../model/nodes.ts";
import type { Id } from "../../../model/values.ts";
import type { Context } from "../context.ts";
import { bit, choose, type Cursor } from "../cursor.ts";
import { mixingProperty, readRtpcs } from "../parts/controls.ts";
import { readPoints } from "../parts/curves.ts";
import { readNodeBase, readParentBase } from "../parts/node-base.ts";
import { readSource } from "../parts/source.ts";
import { readGroup, readInput, stateId } from "../parts/syncs.ts";
import { readRandomised, readWeight } from "../parts/values.ts";

const TRANSITIONS = [
  "none",
  "crossfadeAmplitude",
  "crossfadePower",
  "delay",
  "sampleAccurate",
  "triggerRate",
] as const;

export function readSound(cursor: Cursor, context: Context, id: Id): Sound {
  const { source } = readSource(cursor, context);
  const { base, loops } = readNodeBase(cursor, context, id);
  return { kind: "sound", ...base, source, loops };
}

const PLUGIN_KINDS_WITH_PARAMETERS = [2, 5];

/** A Motion FX of Wwise 2017.1 makes no sound, so it reads as a container of nothing. */
export function readMotionNode(cursor: Cursor, context: Context, id: Id): BlendContainer {
  cursor.list(cursor.u32(), () => {
    cursor.skip(8); // The device, and a volume for it.
    const pluginKind = cursor.u32() & 0xf;
    cursor.skip(10); // Where its media is.
    if (PLUGIN_KINDS_WITH_PARAMETERS.includes(pluginKind)) cursor.skip(cursor.u32());
  });
  const { base } = readNodeBase(cursor, context, id);
  return { kind: "blend", ...base, children: [], tracks: [], continuous: false };
}

export function readActorMixer(cursor: Cursor, context: Context, id: Id): ActorMixer {
  return { kind: "actorMixer", ...readParentBase(cursor, context, id) };
}

export function readRandomSequence(
  cursor: Cursor,
  context: Context,
  id: Id,
): RandomSequenceContainer {
  const { base } = readNodeBase(cursor, context, id);
  const loops = readRandomised(() => cursor.i16());
  const transitionDuration = readRandomised(() => cursor.f32() / 1000);
  const avoidRepeats = cursor.u16();
  const transition = choose(TRANSITIONS, cursor.u8(), "transition");
  const randomOrder = choose(["random", "shuffle"] as const, cursor.u8(), "random mode");
  const order = choose([randomOrder, "sequence"] as const, cursor.u8(), "container mode");
  const bits = cursor.u8();
  const continuous = bit(bits, 3);
  return {
    kind: "randomSequence",
    ...base,
    children: cursor.ids(cursor.u32()),
    playlist: cursor.list(cursor.u16(), () => ({ node: cursor.u32(), weight: readWeight(cursor) })),
    order,
    avoidRepeats,
    resetsOnPlay: bit(bits, 1),
    reversesAtEnd: bit(bits, 2),
    continuous,
    globalHistory: bit(bits, 4),
    // A step container keeps a count from when it was continuous.
    loops: continuous ? loops : { value: 1 },
    transition,
    transitionDuration,
  };
}

function readSwitchChild(cursor: Cursor, { layout }: Context): SwitchChild {
  const node = cursor.u32();
  const bits = cursor.u8();
  return {
    node,
    firstOnly: bit(bits, 0),
    continuesAcrossChanges: bit(bits, 1),
    playsToEnd: !layout.has.noSwitchExitMode && (cursor.u8() & 7) === 0,
    fadeOut: cursor.milliseconds(),
    fadeIn: cursor.milliseconds(),
  };
}

export function readSwitch(cursor: Cursor, context: Context, id: Id): SwitchContainer {
  const { base } = readNodeBase(cursor, context, id);
  const group = readGroup(cursor);
  return {
    kind: "switch",
    ...base,
    group,
    defaultValue: cursor.u32(),
    continuous: cursor.flag(),
    children: cursor.ids(cursor.u32()),
    cases: cursor.list(cursor.u32(), () => ({
      value: group.kind === "state" ? stateId(cursor.u32()) : cursor.u32(),
      nodes: cursor.ids(cursor.u32()),
    })),
    childSettings: cursor.list(cursor.u32(), () => readSwitchChild(cursor, context)),
  };
}

function readBlendTrack(cursor: Cursor, context: Context): BlendTrack {
  const id = cursor.u32();
  const rtpcs = readRtpcs(cursor, context, mixingProperty(context));
  const crossfade = readInput(cursor, context.layout);
  const children = cursor.list(cursor.u32(), () => ({
    node: cursor.u32(),
    gain: readPoints(cursor, cursor.u32()),
  }));
  if (crossfade.id !== 0) return { id, rtpcs, crossfade, children };
  return { id, rtpcs, children: children.map(({ node }) => ({ node, gain: [] })) };
}

export function readBlend(cursor: Cursor, context: Context, id: Id): BlendContainer {
  return {
    kind: "blend",
    ...readParentBase(cursor, context, id),
    tracks: cursor.list(cursor.u32(), () => readBlendTrack(cursor, context)),
    continuous: cursor.flag(),
  };
}

import type { Bank } from "../bank.ts";
import { type Bytes, f64, flags, list, milliseconds, u32, u8 } from "../bytes.ts";
import { idOf, type PlacedNode } from "../project.ts";
import type { ClipSpec, FadeSpec, TrackSpec } from "../spec/music.ts";
import { choice, points, shapeId, syncPointId } from "./curves.ts";
import { nodeBase } from "./mixable.ts";
import { type EncodedSource, source } from "./sources.ts";

const AUTOMATIONS = ["volume", "lowPass", "highPass", "fadeIn", "fadeOut"];

export function fade({ time, curve, offset }: FadeSpec = {}): Bytes {
  return u32(milliseconds(time), shapeId(curve), milliseconds(offset));
}

/** Seconds, as the 64-bit milliseconds that music positions are stored in. */
export function positions(...seconds: number[]): Bytes {
  return f64(...seconds.map((time) => time * 1000));
}

export function musicFlags({ spec, parent }: PlacedNode): Bytes {
  return flags(false, false, parent && spec.midiTarget !== undefined);
}

interface PlacedClip {
  spec: ClipSpec;
  source?: EncodedSource;
  times: [playAt: number, beginTrim: number, endTrim: number, sourceDuration: number];
}

export function placeClips(bank: Bank, name: string, { clips }: TrackSpec): PlacedClip[] {
  return clips.map((spec, index) => {
    const encoded = "event" in spec ? undefined : source(bank, `${name}_clip${index}`, spec);
    const { playAt = 0, beginTrim = 0, endTrim = 0, sourceDuration = encoded?.seconds ?? 0 } = spec;
    return { spec, source: encoded, times: [playAt, beginTrim, endTrim, sourceDuration] };
  });
}

function switching({ project }: Bank, spec: NonNullable<TrackSpec["switching"]>): Bytes {
  const kind = project.groupKind(spec.group);
  return [
    u8(kind === "state"),
    u32(project.group(kind, spec.group), project.value(kind, spec.group, spec.defaultValue)),
    list(u32, spec.values, (value) => u32(project.value(kind, spec.group, value))),
    fade(spec.fadeOut),
    u32(syncPointId(spec.exitAt ?? "exitCue"), idOf(spec.cueFilter)),
    fade(spec.fadeIn),
  ];
}

export function musicTrack(bank: Bank, node: PlacedNode, spec: TrackSpec): Bytes {
  const clips = placeClips(bank, node.name, spec);
  const sources = [
    ...new Map(
      clips.flatMap((clip) => (clip.source ? [[clip.source.id, clip.source]] : [])),
    ).values(),
  ];
  const automation = spec.clips.flatMap((clip, index) =>
    Object.entries(clip.automation ?? {}).map(([kind, curve]) => [
      u32(index, choice(AUTOMATIONS, kind)),
      points(u32, curve, kind === "volume" ? "decibels" : "none"),
    ]),
  );
  const subTracksUsed = Math.max(
    spec.switching?.values.length ?? 1,
    ...spec.clips.map(({ subTrack = 0 }) => subTrack + 1),
  );
  return [
    musicFlags(node),
    list(u32, sources, ({ bytes }) => bytes),
    list(u32, clips, (clip) => [
      u32(
        clip.spec.subTrack,
        clip.source?.id,
        "event" in clip.spec ? bank.project.event(clip.spec.event) : 0,
      ),
      positions(...clip.times),
    ]),
    clips.length ? u32(spec.subTracks ?? subTracksUsed) : [],
    u32(automation.length),
    automation,
    nodeBase(bank, node),
    u8(
      choice(
        ["normal", "random", "sequence", "switch"],
        spec.mode ?? (spec.switching ? "switch" : "normal"),
      ),
    ),
    spec.switching ? switching(bank, spec.switching) : [],
    u32(milliseconds(spec.lookAhead ?? (sources.some(({ streamed }) => streamed) ? 0.1 : 0))),
  ];
}

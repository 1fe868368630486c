import type { Clip, MusicTrack } from "../../../model/music.ts";
import type { CurvePoint } from "../../../model/values.ts";
import { ignore } from "../audit.ts";
import type { Authored } from "../document/authored.ts";
import type { Reading } from "../reading.ts";
import { syncGroup } from "./controls.ts";
import { readCurve, scaledLevel, SOURCE_FADES } from "./curves.ts";
import { readNodeBase } from "./mixing.ts";
import { readSource } from "./sound.ts";
import { clipSource, clipsOf, clipSpan, spanOf, subTracksOf } from "./timeline.ts";
import { readRules } from "./transitions.ts";

const MODES = ["normal", "random", "sequence", "switch"] as const;
const AUTOMATED = { Volume: "volume", Lowpass: "lowPass", Highpass: "highPass" } as const;

function readFades(clip: Authored, seconds: number): Clip["automation"] {
  const [rise, fall] = ["In", "Out"].map((end) => clip.number(`Fade${end}Duration`) / 1000);
  const fadeIn: CurvePoint[] = [
    { x: 0, y: 0, shape: clip.choice("FadeInShape", SOURCE_FADES) },
    { x: rise, y: 1, shape: "constant" },
  ];
  const fadeOut: CurvePoint[] = [
    { x: 0, y: 1, shape: "constant" },
    { x: Math.max(0, seconds - fall), y: 1, shape: clip.choice("FadeOutShape", SOURCE_FADES) },
    { x: seconds, y: 0, shape: "constant" },
  ];
  return [
    ...(rise > 0 ? [{ kind: "fadeIn", points: fadeIn } as const] : []),
    ...(fall > 0 ? [{ kind: "fadeOut", points: fadeOut } as const] : []),
  ];
}

/** The editor counts a curve's time from the source's start, and the model from the clip's. */
function readCurves(clip: Authored, beginTrim: number): Clip["automation"] {
  const drawn = clip.elements("PropertyCurveList/PropertyCurve");
  return Object.entries(AUTOMATED).flatMap(([name, kind]) => {
    const entry = drawn.find(({ attributes }) => attributes.PropertyName === name);
    const curve = entry && clip.inner("Curve", entry)[0];
    const level = (kind === "volume" ? scaledLevel : Number)(clip.number(name));
    const points: CurvePoint[] = curve
      ? readCurve(curve).points.map((point) => ({ ...point, x: point.x - beginTrim }))
      : [{ x: 0, y: level, shape: "constant" }];
    return points.some(({ y }) => y !== 0) ? { kind, points } : [];
  });
}

function readClip(reading: Reading, clip: Authored, subTrack: number, origin: number): Clip[] {
  const playAt = (clip.number("PlayAt") - origin) / 1000;
  const empty = { subTrack, playAt, beginTrim: 0, endTrim: 0, sourceDuration: 0, automation: [] };
  const event = clip.reference("PostEventTarget");
  if (event) return event.included ? [{ ...empty, event: event.id }] : [];
  const source = clipSource(clip);
  if (!source) return [];

  const { start, end } = clipSpan(clip);
  const beginTrim = clip.number("BeginTrimOffset") / 1000;
  const trimmedEnd = clip.number("EndTrimOffset") / 1000;
  const sourceDuration = reading.sources.get(source)?.seconds ?? trimmedEnd;
  return [
    {
      ...empty,
      source: readSource(reading, source),
      beginTrim,
      endTrim: trimmedEnd - sourceDuration,
      sourceDuration,
      automation: [...readCurves(clip, beginTrim), ...readFades(clip, (end - start) / 1000)],
    },
  ];
}

function readSwitching(track: Authored): MusicTrack["switching"] {
  const [rule] = readRules(track);
  if (!rule) return ignore(track, "its switch, which has no transition");
  return {
    group: syncGroup(track.reference("SwitchGroupOrStateGroup")),
    defaultValue: track.reference("DefaultSwitchOrState")?.id ?? 0,
    values: subTracksOf(track).map((each) => each.reference("TrackSequenceSwitch")?.id ?? 0),
    exitAt: rule.exitAt,
    cueFilter: rule.exitCueFilter,
    fadeOut: rule.fadeOut,
    fadeIn: rule.fadeIn,
  };
}

export function readMusicTrack(reading: Reading, track: Authored): MusicTrack {
  const mode = track.choice("MusicTrackType", MODES);
  const origin = track.parent ? spanOf(track.parent).start : 0;
  const subTracks = subTracksOf(track);
  const clips = subTracks.flatMap((subTrack, index) =>
    clipsOf(subTrack).flatMap((clip) => readClip(reading, clip, index, origin)),
  );
  return {
    kind: "musicTrack",
    ...readNodeBase(reading, track),
    mode,
    subTracks: clips.length > 0 ? subTracks.length : 1,
    clips,
    ...(mode === "switch" && { switching: readSwitching(track) }),
    lookAhead: track.flag("IsStreamingEnabled") ? track.number("LookAheadTime") / 1000 : 0,
  };
}

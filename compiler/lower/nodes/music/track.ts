import type { Clip, MusicTrack } from "../../../model/music.ts";
import { placeOf } from "../../analysis/survey.ts";
import { call, type Code, type Literal } from "../../code/call.ts";
import type { Call } from "../../code/expression.ts";
import type { Kernel } from "../../code/kernel.ts";
import { ifSet, listOf } from "../../code/values.ts";
import { lowerGainCurve, lowerPoints } from "../../controls/curves.ts";
import { valueName } from "../../controls/ids.ts";
import { lowerGroup } from "../../controls/syncs.ts";
import type { Lowering } from "../../lowering.ts";
import { lowerSource } from "../../sources/source.ts";
import { leafFields } from "../sounds.ts";
import { lowerFade, timing } from "./fields.ts";
import { lowerMidiSource } from "./midi-clip.ts";

/** Trims are sums of milliseconds, and one that passes the source by less than this is rounding. */
const ROUNDING_SECONDS = 1e-5;

function lowerAutomation({ automation }: Clip): Call<Kernel.MusicOption> | undefined {
  const curves = (...kinds: string[]): Code<Kernel.Curve>[] =>
    automation
      .filter(({ kind, points }) => kinds.includes(kind) && points.length)
      .map(({ kind, points }) =>
        kind === "volume" ? lowerGainCurve(points) : { points: lowerPoints(points) },
      );
  const gains = listOf(curves("volume", "fadeIn", "fadeOut"));
  const [lowPass] = curves("lowPass");
  const [highPass] = curves("highPass");
  return gains || lowPass || highPass
    ? call("clipAutomation", { gains, lowPass, highPass })
    : undefined;
}

function lowerEventClip(
  lowering: Lowering,
  track: MusicTrack,
  { event: id = 0, playAt, subTrack }: Clip,
): Literal<Kernel.MusicClip> | undefined {
  const event = lowering.title.events.get(id);
  if (!event) {
    const predicate = `posts ${lowering.label({ kind: "event", id })}, which no bank holds.`;
    return lowering.silenced("WARN_MISSING_OBJECT", placeOf("node", track), predicate);
  }
  const action = call("postEvent", { event: lowering.lazy(() => lowering.event(event)) });
  return { subTrack: ifSet(subTrack), start: playAt, action };
}

/** A clip keeps its place and its length at any tempo, and its notes repeat to fill it. */
function lowerMidiClip(
  lowering: Lowering,
  track: MusicTrack,
  { source: given, subTrack, playAt, beginTrim, endTrim, sourceDuration }: Clip,
): Literal<Kernel.MusicClip> | undefined {
  const midi = given?.kind === "midi" && lowerMidiSource(lowering, track, given);
  if (!midi) return undefined;
  const { source, seconds } = midi;
  const until = sourceDuration + endTrim;
  const overruns = beginTrim < -ROUNDING_SECONDS || until > seconds + ROUNDING_SECONDS;
  const repeats = overruns && seconds < Infinity;
  return {
    subTrack: ifSet(subTrack),
    source,
    start: playAt + beginTrim,
    end: playAt + until,
    offset: ifSet(repeats ? beginTrim - Math.floor(beginTrim / seconds) * seconds : beginTrim),
    period: repeats ? seconds : undefined,
  };
}

function lowerClip(
  lowering: Lowering,
  track: MusicTrack,
  clip: Clip,
): Literal<Kernel.MusicClip> | undefined {
  if (clip.event) return lowerEventClip(lowering, track, clip);
  if (clip.source?.kind === "midi") return lowerMidiClip(lowering, track, clip);
  const { playAt, beginTrim, endTrim, sourceDuration: length } = clip;
  const source = clip.source && lowerSource(lowering, clip.source, placeOf("node", track));
  if (!source || length <= 0) return undefined;
  const repeats = beginTrim < -ROUNDING_SECONDS || endTrim > ROUNDING_SECONDS;
  return {
    subTrack: ifSet(clip.subTrack),
    source,
    start: playAt + beginTrim,
    end: playAt + length + endTrim,
    offset: ifSet(repeats ? beginTrim - Math.floor(beginTrim / length) * length : beginTrim),
    period: repeats ? length : undefined,
    automation: lowerAutomation(clip),
  };
}

function lowerSwitching(
  lowering: Lowering,
  switching: NonNullable<MusicTrack["switching"]>,
): Call<Kernel.MusicOption> {
  return call("trackSwitch", {
    group: lowerGroup(lowering, switching.group),
    defaultValue: ifSet(valueName(lowering, switching.group, switching.defaultValue)),
    values: switching.values.map((value) => valueName(lowering, switching.group, value)),
    exit: timing(lowering, switching.exitAt, switching.cueFilter),
    fadeOut: lowerFade(switching.fadeOut),
    fadeIn: lowerFade(switching.fadeIn),
  });
}

/** Undefined where it has nothing to play. */
export function lowerTrack(
  lowering: Lowering,
  track: MusicTrack,
): Call<Kernel.MusicTrack> | undefined {
  const startOf = ({ playAt, beginTrim, event }: Clip): number => playAt + (event ? 0 : beginTrim);
  const clips = listOf(
    track.clips
      .toSorted((a, b) => startOf(a) - startOf(b))
      .map((clip) => lowerClip(lowering, track, clip)),
  );
  if (!clips) return undefined;
  const order = track.mode === "random" || track.mode === "sequence" ? track.mode : undefined;
  return call("musicTrack", {
    ...leafFields(lowering, track),
    // A delay would put it off the beat.
    initialDelay: undefined,
    release: track.release,
    order,
    subTracks: order ? Math.max(track.subTracks, 1) : undefined,
    switching: track.switching && lowerSwitching(lowering, track.switching),
    clips,
  });
}

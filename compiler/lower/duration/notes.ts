import type { MusicTrack } from "../../model/music.ts";
import { isContainer, type Node, type Sound } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import { inputsOf, takesNotes, targetOf } from "../analysis/midi.ts";
import type { Survey } from "../analysis/survey.ts";
import { secondsAfterNoteOff } from "./modulators.ts";
import { rangeOf } from "./ranges.ts";
import { BLOCK_SECONDS, RELEASE_SECONDS, soundSpan } from "./sounds.ts";
import type { Span } from "./span.ts";
import { withEffects } from "./tails.ts";

interface Played {
  survey: Survey;
  lowestKey: number;
  spanOf(node: Id): Span;
}

/** The most by which note tracking can lengthen the sounds at or under a node. */
function slowdownOf(played: Played, node: Node | undefined): number {
  const { survey, lowestKey } = played;
  if (!node) return 1;
  if (isContainer(node))
    return Math.max(
      1,
      ...node.children.map((id) => slowdownOf(played, survey.title.nodes.get(id))),
    );
  const tracking = survey.overrider(node, "noteTracking")?.noteTracking;
  if (!tracking?.enabled) return 1;
  const key = survey
    .lineage(node)
    .reduce(
      (total, at) => total + Math.min(Math.floor(rangeOf(at, "transposition").min), 0),
      lowestKey,
    );
  return 2 ** (Math.max(tracking.rootNote - Math.max(key, 0), 0) / 12);
}

/** For a sound that its note-on started. One that could not end is stopped, with its envelopes. */
function soundTail(played: Played, sound: Sound): number {
  const { survey } = played;
  const envelopes = survey
    .lineage(sound)
    .flatMap((node) => inputsOf(survey, node))
    .flatMap(({ kind, id }) => (kind === "modulator" && survey.title.modulators.get(id)) || [])
    .filter(({ kind }) => kind === "envelope");
  const breaks = survey.overrider(sound, "noteEvents")?.noteEvents?.breaksOnNoteOff;
  const mayPlayOut = breaks || envelopes.some(({ stopsPlayback }) => !stopsPlayback);
  const { seconds, endless } = soundSpan(
    survey,
    breaks ? { ...sound, loops: { value: 1 } } : sound,
  );
  const playedOut = mayPlayOut && !endless ? seconds * slowdownOf(played, sound) : 0;
  const release = Math.max(sound.release ?? 0, RELEASE_SECONDS) + BLOCK_SECONDS;
  return (
    Math.max(withEffects(survey, sound, playedOut), ...envelopes.map(secondsAfterNoteOff)) + release
  );
}

function tailOf(played: Played, id: Id): number {
  const { survey } = played;
  const node = survey.title.nodes.get(id);
  if (!node || !takesNotes(node)) return 0;
  const startsThen = survey.overrider(node, "noteEvents")?.noteEvents?.playsOnNoteOff;
  const own = startsThen ? played.spanOf(id).seconds * slowdownOf(played, node) : 0;
  const delay = Math.max(rangeOf(node, "initialDelay").max, 0);
  if (node.kind === "sound") return startsThen ? own : delay + soundTail(played, node);
  const children = isContainer(node) ? node.children : [];
  return Math.max(own, delay + Math.max(0, ...children.map((child) => tailOf(played, child))));
}

/** An upper bound on how long a track's notes sound after their note-offs. */
export function noteTailOf(survey: Survey, track: MusicTrack, spanOf: Played["spanOf"]): number {
  const notes = track.clips.flatMap(({ source }) =>
    source?.kind === "midi" ? (survey.title.midi?.get(source.media)?.notes ?? []) : [],
  );
  if (!notes.length) return 0;
  const lowestKey = notes.reduce((lowest, { key }) => Math.min(lowest, key), Infinity);
  return tailOf({ survey, lowestKey, spanOf }, targetOf(survey, track));
}

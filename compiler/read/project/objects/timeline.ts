// Times here are the editor's, in milliseconds.
import type { Authored } from "../document/authored.ts";

/** By cue type: the entry cue is first and the exit cue last, wherever the others are. */
const CUE_RANKS = [0, 2, 1];

export function cuesOf(segment: Authored): Authored[] {
  const rank = (cue: Authored): number => cue.choice("CueType", CUE_RANKS);
  return segment
    .list("Cues", "CueList/MusicCue")
    .sort((a, b) => rank(a) - rank(b) || a.number("TimeMs") - b.number("TimeMs"));
}

export function subTracksOf(track: Authored): Authored[] {
  return track.list("Sequences", "SequenceList/MusicTrackSequence");
}

export function clipsOf(subTrack: Authored): Authored[] {
  return subTrack.list("Clips", "ClipList/*");
}

export function clipSource(clip: Authored): Authored | undefined {
  return clip.reference("AudioSource", "AudioSourceRef") ?? clip.targets("MidiSourceRef")[0];
}

export function clipSpan(clip: Authored): { start: number; end: number } {
  const playAt = clip.number("PlayAt");
  return {
    start: playAt + clip.number("BeginTrimOffset"),
    end: playAt + clip.number("EndTrimOffset"),
  };
}

/** A segment runs to its last cue or clip. If any lies before 0, its times count from there. */
export function spanOf(segment: Authored): { start: number; end: number } {
  const clips = segment.children().flatMap(subTracksOf).flatMap(clipsOf).map(clipSpan);
  const times = [
    0,
    ...cuesOf(segment).map((cue) => cue.number("TimeMs")),
    ...clips.flatMap(({ start, end }) => [start, end]),
  ].sort((a, b) => a - b);
  return { start: times[0], end: times.at(-1)! };
}

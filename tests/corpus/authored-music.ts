import { FADE_CURVES } from "./authored-curves.ts";

const EXITS = ["immediate", "nextGrid", "nextBar", "nextBeat", "nextCue", "nextCustomCue"];
const exitAt = (code) => EXITS[code] ?? (code === 7 ? "exitCue" : code);

export function compareMeter(check, typed, { meter, parent }) {
  const own = parent === undefined || typed.value("OverrideClockSettings", false);
  const signature = [typed.value("TimeSignatureUpper", 4), typed.value("TimeSignatureLower", 4)];
  check("Tempo", own ? typed.value("Tempo", 120) : undefined, meter?.tempo);
  if (own) check("time signature", signature, [meter?.beatsPerBar, meter?.beatValue]);
}

export function compareSegment(check, typed, { cues }) {
  const times = typed.list("Cues", "CueList/MusicCue").map((cue) => cue.value("TimeMs", 0) / 1000);
  check(
    "cue times",
    times.toSorted((a, b) => a - b),
    cues.map(({ time }) => time),
  );
}

export function compareTrack(check, typed, track) {
  const modes = ["normal", "random", "sequence", "switch"];
  check("track mode", modes[typed.value("MusicTrackType", 0)], track.mode);
  const spans = typed
    .list("Sequences", "SequenceList/MusicTrackSequence")
    .flatMap((subTrack) => subTrack.list("Clips", "ClipList/MusicClip"))
    .filter(({ tag }) => tag === "MusicClip")
    .map((clip) =>
      ["BeginTrimOffset", "EndTrimOffset"].map(
        (edge) => (clip.value("PlayAt", 0) + clip.value(edge, 0)) / 1000,
      ),
    );
  const read = track.clips
    .filter(({ source }) => source && source.kind !== "midi")
    .map((clip) => [
      clip.playAt + clip.beginTrim,
      clip.playAt + clip.sourceDuration + clip.endTrim,
    ]);
  const inOrder = (list) => list.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  check("clip spans", inOrder(spans), inOrder(read));
}

function compareFade(check, what, enabled, typed, read) {
  const time = (enabled && typed?.value("FadeTime", 0)) || 0;
  check(`fade ${what}`, time, read.time);
  if (time === 0) return;
  check(`fade ${what} offset`, typed.value("FadeOffset", 0), read.offset);
  check(`fade ${what} curve`, FADE_CURVES[typed.value("FadeCurve", 4)], read.curve);
}

export function compareRules(check, typed, { kind, rules }) {
  const root = typed.reference("TransitionRoot") ?? typed.first("TransitionList/MusicTransition");
  const typedRules = (root?.descendants() ?? []).filter(
    (rule) => rule.tag === "MusicTransition" && !rule.value("IsFolder", false),
  );
  check("rule count", typedRules.length, rules.length);
  if (typedRules.length !== rules.length) return;
  typedRules.forEach((rule, index) => {
    const read = rules[index];
    if (kind === "musicSwitch")
      check(`rule ${index} exit`, exitAt(rule.value("ExitSourceAt", 7)), read.exitAt);
    check(`rule ${index} post-exit`, rule.value("PlaySourcePostExit", true), read.playsPostExit);
    check(
      `rule ${index} pre-entry`,
      rule.value("PlayDestinationPreEntry", true),
      read.playsPreEntry,
    );
    check(
      `rule ${index} bridge`,
      rule.value("UseTransitionObject", false),
      read.bridge !== undefined,
    );
    const fadeOut = rule.first("TransitionInfo/SourceFadeOut/MusicFade");
    const fadeIn = rule.first("TransitionInfo/DestinationFadeIn/MusicFade");
    compareFade(
      check,
      `out ${index}`,
      rule.value("EnableSourceFadeOut", false),
      fadeOut,
      read.fadeOut,
    );
    compareFade(
      check,
      `in ${index}`,
      rule.value("EnableDestinationFadeIn", false),
      fadeIn,
      read.fadeIn,
    );
  });
}

export function comparePlaylist(check, typed, { root }) {
  const flatten = (item) => [item, ...item.items.flatMap(flatten)];
  const items = root ? flatten(root) : [];
  const modes = ["sequenceContinuous", "sequenceStep", "randomContinuous", "randomStep"];
  for (const item of typed.descendants().filter(({ tag }) => tag === "MusicPlaylistItem")) {
    const read = items.find(({ id }) => id === item.id);
    if (!read) continue;
    check(`loops of ${item.id}`, item.value("LoopCount", 1), read.loops.value);
    check(`Weight of ${item.id}`, item.value("Weight", 50), read.weight);
    const segment = item.reference("Segment") ?? item.first("SegmentRef");
    if (segment) check(`segment of ${item.id}`, segment.id, read.segment);
    else check(`mode of ${item.id}`, modes[item.value("PlayMode", 0)], read.mode);
  }
}

import type { Clip, MusicNode, MusicTrack, PlaylistItem, TransitionRule } from "../model/music.ts";
import type { DecisionTree } from "../model/nodes.ts";
import type { Title } from "../model/title.ts";
import type { Id } from "../model/values.ts";
import { groupLabel, label, valueLabel } from "./labels.ts";
import { ancestorsOf } from "./mixing.ts";
import { line, phrase, prefixed, type Contents, type Outline } from "./outline.ts";
import { sourceLines } from "./sources.ts";
import { looping, rounded, seconds, words } from "./units.ts";

/** Outlines what lies under a music node. */
interface Below {
  node(id: Id): Outline;
  instrument(id: Id): Outline;
  tree(tree: DecisionTree): Outline[];
}

function clipLines(title: Title, track: MusicTrack, clip: Clip): Outline[] {
  const { switching, subTracks } = track;
  const { source, event = 0, playAt, beginTrim, subTrack } = clip;
  const lane = switching
    ? valueLabel(title, switching.group, switching.values[subTrack] ?? 0)
    : `sub-track ${subTrack + 1}`;
  const prefix = phrase(subTracks > 1 && lane, `at ${seconds(playAt + beginTrim)}: `);
  const lines = source
    ? sourceLines(title, source)
    : [line(`post ${label(title, "event", event)}`)];
  return lines.map((each) => prefixed(prefix, each));
}

function targetLines(title: Title, track: MusicTrack, below: Below): Outline[] {
  if (!track.clips.some(({ source }) => source?.kind === "midi")) return [];
  const owner = [track, ...ancestorsOf(title, track)].find((at) => at.midiTarget !== undefined);
  return [prefixed("MIDI target: ", below.instrument(owner?.midiTarget ?? 0))];
}

function ruleLine(title: Title, rule: TransitionRule): Outline {
  const ends = (ids: TransitionRule["sources"]): string =>
    ids.map((id) => (typeof id === "string" ? id : label(title, "node", id))).join(" or ");
  const facts = phrase(
    `exit at ${words(rule.exitAt)}`,
    `sync to ${words(rule.syncTo)}`,
    rule.fadeOut.time > 0 && `fade out ${seconds(rule.fadeOut.time)}`,
    rule.fadeIn.time > 0 && `fade in ${seconds(rule.fadeIn.time)}`,
    rule.bridge && `through ${label(title, "node", rule.bridge.segment)}`,
  );
  return line(`transition ${ends(rule.sources)} → ${ends(rule.destinations)}: ${facts}`);
}

function playlistLine({ segment, mode, items, loops }: PlaylistItem, below: Below): Outline {
  const { text, children } =
    mode === undefined
      ? below.node(segment ?? 0)
      : line(
          words(mode),
          items.map((item) => playlistLine(item, below)),
        );
  return line(phrase(text, looping(loops)), children);
}

export function musicContents(title: Title, node: MusicNode, below: Below): Contents {
  if (node.kind === "musicTrack") {
    const { mode, switching, clips } = node;
    const choice = switching
      ? `on ${switching.group.kind} ${groupLabel(title, switching.group)}`
      : mode;
    return {
      facts: [mode !== "normal" && choice],
      lines: [
        ...clips.flatMap((clip) => clipLines(title, node, clip)),
        ...targetLines(title, node, below),
      ],
    };
  }
  const { meter } = node;
  const facts = [meter && `${rounded(meter.tempo)} BPM in ${meter.beatsPerBar}/${meter.beatValue}`];
  const lines: Outline[] = [];
  if (node.kind === "musicSegment") {
    const last = node.cues.length - 1;
    const cues = node.cues.map(
      ({ time, name }, index) =>
        `${index === 0 ? "entry" : index === last ? "exit" : (name ?? "cue")} ${seconds(time)}`,
    );
    facts.push(seconds(node.duration));
    lines.push(line(`cues: ${cues.join(", ")}`), ...node.children.map(below.node));
  } else {
    if (node.kind === "musicSwitch") lines.push(...below.tree(node.tree));
    else if (node.root) lines.push(playlistLine(node.root, below));
    lines.push(...node.rules.map((rule) => ruleLine(title, rule)));
  }
  for (const { trigger, playAt, segment } of node.stingers) {
    lines.push(
      prefixed(
        `stinger ${label(title, "trigger", trigger)}, ${words(playAt)}: `,
        line(segment ? `music segment ${label(title, "node", segment)}` : "nothing"),
      ),
    );
  }
  return { facts, lines };
}

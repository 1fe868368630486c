import type { Node, RandomSequenceContainer } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import type { Lowering } from "../lowering.ts";
import { musicDuration } from "./music.ts";
import { mostPasses, rangeOf, rangeOfDraw } from "./ranges.ts";
import { soundSpan } from "./sounds.ts";
import { delayed, ENDLESS, INSTANT, JOIN_SECONDS, longest, type Span } from "./span.ts";

function longestTrackRelease(lowering: Lowering): number {
  return lowering.memo("longestTrackRelease", () =>
    [...lowering.title.nodes.values()].reduce(
      (most, node) => Math.max(most, (node.kind === "musicTrack" && node.release) || 0),
      0,
    ),
  );
}

function longestTransition(container: RandomSequenceContainer): number {
  const { min, max } = rangeOfDraw(container.transitionDuration);
  const ends = [min, max].map((base) => rangeOf(container, "transitionDuration", base).max);
  return Math.max(...ends, 0);
}

function playlistSpan(lowering: Lowering, container: RandomSequenceContainer): Span {
  const { playlist, transition } = container;
  const spans = playlist.map(({ node }) => nodeSpan(lowering, node));
  const item = longest(spans);
  if (!container.continuous || !spans.length) return item;
  const passes = mostPasses(container.loops);
  if (passes === Infinity) return longest([item, ENDLESS]);

  const joins = spans.length * passes - 1;
  if (transition === "triggerRate") {
    const period = longestTransition(container) + item.delay + JOIN_SECONDS;
    return { ...item, seconds: joins * period + item.seconds };
  }
  // Only a sequence that runs one way is sure to play each item once a pass, wherever it starts.
  const pass =
    container.order === "sequence" && !container.reversesAtEnd
      ? spans.reduce((total, { seconds }) => total + seconds, 0)
      : item.seconds * spans.length;
  const gap = (transition === "delay" ? longestTransition(container) : 0) + JOIN_SECONDS;
  return { ...item, seconds: pass * passes + joins * gap };
}

function ownSpan(lowering: Lowering, node: Node): Span {
  const anyOf = (ids: readonly Id[], continuous: boolean): Span =>
    longest([continuous ? ENDLESS : INSTANT, ...ids.map((id) => nodeSpan(lowering, id))]);
  switch (node.kind) {
    case "sound":
      return soundSpan(lowering, node);
    case "randomSequence":
      return playlistSpan(lowering, node);
    case "switch":
      return anyOf(
        node.cases.flatMap(({ nodes }) => nodes),
        node.continuous,
      );
    case "blend":
      return anyOf(
        [...node.children, ...node.tracks.flatMap((track) => track.children.map((c) => c.node))],
        node.continuous,
      );
    case "actorMixer":
      return INSTANT;
    default: {
      const seconds = musicDuration(lowering, node);
      const release = longestTrackRelease(lowering);
      return seconds === null ? { ...ENDLESS, release } : { ...INSTANT, seconds, release };
    }
  }
}

/** From when a node is played, so with its initial delay. One that is missing takes no time. */
export function nodeSpan(lowering: Lowering, id: Id): Span {
  const node = lowering.title.nodes.get(id);
  if (!node) return INSTANT;
  return lowering.memo(`span:${id}`, () =>
    delayed(ownSpan(lowering, node), Math.max(rangeOf(node, "initialDelay").max, 0)),
  );
}

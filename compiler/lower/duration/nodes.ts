import type { Node, RandomSequenceContainer } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import type { Survey } from "../analysis/survey.ts";
import { musicDuration } from "./music.ts";
import { mostPasses, rangeOf, rangeOfDraw } from "./ranges.ts";
import { soundSpan } from "./sounds.ts";
import {
  delayed,
  ENDLESS,
  INSTANT,
  JOIN_SECONDS,
  longest,
  type EventSeconds,
  type Span,
} from "./span.ts";

function longestTrackRelease(survey: Survey): number {
  return survey.memo("longestTrackRelease", () =>
    [...survey.title.nodes.values()].reduce(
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

function playlistSpan(container: RandomSequenceContainer, childSpan: (id: Id) => Span): Span {
  const { playlist, transition } = container;
  const spans = playlist.map(({ node }) => childSpan(node));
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

function ownSpan(survey: Survey, node: Node, eventSeconds: EventSeconds): Span {
  const childSpan = (id: Id): Span => nodeSpan(survey, id, eventSeconds);
  const anyOf = (ids: readonly Id[], continuous: boolean): Span =>
    longest([continuous ? ENDLESS : INSTANT, ...ids.map(childSpan)]);
  switch (node.kind) {
    case "sound":
      return soundSpan(survey, node);
    case "randomSequence":
      return playlistSpan(node, childSpan);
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
      const seconds = musicDuration(survey, node, eventSeconds, childSpan);
      const release = longestTrackRelease(survey);
      return seconds === null ? { ...ENDLESS, release } : { ...INSTANT, seconds, release };
    }
  }
}

/** From when a node is played, so with its initial delay. One that is missing takes no time. */
export function nodeSpan(survey: Survey, id: Id, eventSeconds: EventSeconds): Span {
  const node = survey.title.nodes.get(id);
  if (!node) return INSTANT;
  return survey.memo(`span:${id}`, () =>
    delayed(ownSpan(survey, node, eventSeconds), Math.max(rangeOf(node, "initialDelay").max, 0)),
  );
}

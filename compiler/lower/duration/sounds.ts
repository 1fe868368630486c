import type { MediaShape } from "../../model/media.ts";
import type { Node, Sound, Source } from "../../model/nodes.ts";
import { traitsOf } from "../../model/properties.ts";
import type { Survey } from "../analysis/survey.ts";
import { stopsAfter } from "./modulators.ts";
import { lowestSpeed } from "./pitch.ts";
import { mostPasses } from "./ranges.ts";
import { ENDLESS, INSTANT, JOIN_SECONDS, longest, UNPROVED, type Span } from "./span.ts";
import { withEffects } from "./tails.ts";

/** The kernel's shortest fade. */
export const RELEASE_SECONDS = 0.01;

/** A modulator is looked at once a block: 128 frames at 22,050 Hz. */
export const BLOCK_SECONDS = 128 / 22_050;

function lasting(seconds: number): Span {
  return seconds === Infinity ? ENDLESS : { ...INSTANT, seconds };
}

function secondsOf({ frames, loop, sampleRate }: MediaShape, passes: number): number {
  const looped = loop ? loop.end - loop.start : frames;
  return (frames + (looped > 0 ? (passes - 1) * looped : 0)) / sampleRate;
}

function sourceSpan({ title }: Survey, source: Source, passes: number, speed: number): Span {
  switch (source.kind) {
    case "media": {
      const copies = title.media.get(source.media) ?? [];
      return longest(copies.map(({ audio }) => lasting(secondsOf(audio.shape, passes) / speed)));
    }
    case "plugin": {
      const known = title.plugins.get(source.plugin)?.known;
      if (!known) return INSTANT;
      const pass = (known.seconds ?? Infinity) + (passes > 1 ? JOIN_SECONDS : 0);
      return lasting((pass * passes) / (known.name === "silence" ? 1 : speed));
    }
    case "external":
      return passes === Infinity ? ENDLESS : UNPROVED;
    case "midi":
      return INSTANT;
  }
}

/** The soonest that a modulator on a node, or above it, is certain to stop its voices. */
function stoppedAfter(survey: Survey, node: Node | undefined): number {
  if (!node) return Infinity;
  return survey.memo(`stoppedAfter:${node.id}`, () =>
    node.rtpcs
      .filter(({ input, curve }) => input.kind === "modulator" && curve.points.length)
      // A voice reads these from every ancestor; it may never read any other.
      .filter(({ property }) => traitsOf(property)?.reach === "voice")
      .reduce(
        (soonest, { input }) => Math.min(soonest, stopsAfter(survey, input.id) ?? Infinity),
        stoppedAfter(survey, survey.title.nodes.get(node.parent ?? 0)),
      ),
  );
}

/** From when its initial delay has passed. */
export function soundSpan(survey: Survey, sound: Sound): Span {
  const passes = mostPasses(sound.loops);
  const speed = lowestSpeed(survey, sound);
  const sources = [sound.source, ...Object.values(sound.sourceByLanguage ?? {})];
  const played = longest(sources.map((source) => sourceSpan(survey, source, passes, speed)));

  // A virtual voice that starts again, or holds its place, can do so any number of times.
  const virtual = survey.overrider(sound, "virtual")?.virtual;
  const holds = virtual?.belowThreshold === "virtual" && virtual.onReturn !== "fromElapsed";
  const seconds = holds ? Infinity : withEffects(survey, sound, played.seconds);

  const release = Math.max(sound.release ?? 0, RELEASE_SECONDS);
  const stopped = stoppedAfter(survey, sound) + BLOCK_SECONDS + release;
  return {
    seconds: Math.min(seconds, stopped),
    endless: played.endless && stopped === Infinity,
    delay: 0,
    release,
  };
}

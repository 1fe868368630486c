import { isObject, type Rule } from "../checks.ts";
import { AUDIO_NODE } from "../option-rules.ts";

export type FeedSource = AudioNode | HTMLMediaElement | MediaStream;

export const FEED_SOURCE: Rule = {
  expects: "an AudioNode, a media element or a MediaStream",
  isType: (value) =>
    AUDIO_NODE.isType(value) ||
    (isObject(value) && ("currentSrc" in value || "getTracks" in value)),
};

/** An element can be given a node only once. */
const elementNodes = /* @__PURE__ */ new WeakMap<HTMLMediaElement, AudioNode>();

/** A browser gives only silence for such an element, for good, and no longer plays it itself. */
function isOpaque({ crossOrigin, src, currentSrc }: HTMLMediaElement): boolean {
  const url = src || currentSrc;
  return crossOrigin === null && /^https?:/.test(url) && new URL(url).origin !== location.origin;
}

export function nodeOf(context: AudioContext, source: FeedSource): AudioNode {
  if ("context" in source) return source;
  if (!context.createMediaStreamSource) {
    throw new TypeError("feed(): on an offline context, source must be an AudioNode.");
  }
  if ("getTracks" in source) return context.createMediaStreamSource(source);
  if (isOpaque(source)) {
    throw new TypeError(
      'feed(): source is from another origin, so it needs crossOrigin = "anonymous" before its src.',
    );
  }
  if (!elementNodes.has(source)) elementNodes.set(source, context.createMediaElementSource(source));
  return elementNodes.get(source)!;
}

import type { Rule } from "./checks.ts";
import { DEVELOPMENT } from "./development.ts";
import { Audio, Emitter, Playing, Poster } from "./handles.ts";

export const AUDIO: Rule = {
  expects: DEVELOPMENT && "the Audio object",
  isType: (value) => value instanceof Audio,
};
export const WEB_AUDIO: Rule = {
  expects: DEVELOPMENT && "the Audio object of createAudio()",
  isType: (value) => value instanceof Audio && "context" in value,
};
/** A headless engine has no node. */
export const AUDIO_WITH_NODE: Rule = {
  expects: DEVELOPMENT && "an Audio object with a Web Audio context",
  isType: (value) => value instanceof Audio && "node" in value,
};
export const EMITTER: Rule = {
  expects: DEVELOPMENT && "an emitter",
  isType: (value) => value instanceof Emitter,
};
export const LISTENER: Rule = {
  expects: DEVELOPMENT && "the Audio object or a listener",
  isType: (value) => value instanceof Poster && !(value instanceof Emitter),
};
export const PLAYING: Rule = {
  expects: DEVELOPMENT && "a playing event",
  isType: (value) => value instanceof Playing,
};
export const POSTER: Rule = {
  expects: DEVELOPMENT && "the Audio object or an emitter",
  isType: (value) => value instanceof Poster,
};
export const TARGET: Rule = {
  expects: DEVELOPMENT && "the Audio object, an emitter or a playing event",
  isType: (value) => value instanceof Poster || value instanceof Playing,
};

/** Each engine numbers its own handles, so another's would reach the wrong thing. */
export function ofSameEngine({ session }: Poster, rule: Rule): Rule {
  return {
    expects: DEVELOPMENT && `${rule.expects} of the same engine`,
    isType: (value) => rule.isType(value) && (value as Poster).session === session,
  };
}

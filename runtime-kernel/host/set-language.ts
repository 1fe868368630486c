import unit from "#unit/language";
import { check, STRING } from "./checks.ts";
import { AUDIO } from "./handle-rules.ts";
import type { Audio } from "./handles.ts";
import { keep, mark } from "./loading/keeping.ts";
import { neededBy } from "./loading/reach.ts";

/** Chooses, by its Wwise name, the language of localised sounds from now on, and of those loaded. */
export function setLanguage(audio: Audio, language: string): void {
  check("setLanguage", "audio", audio, AUDIO);
  check("setLanguage", "language", language, STRING);
  const { session } = audio;
  const loaded = [...session.media.loaded];
  const before = neededBy(session, loaded);
  session.options.language = language;
  session.send([unit, language]);

  // What is loaded stays loaded, now in this language. A failure has been reported.
  const needed = new Set(neededBy(session, loaded));
  for (const media of before) if (!needed.has(media)) mark(session, media, false);
  void Promise.allSettled(keep(session, loaded));
}

import unit from "#unit/language";
import { check, STRING } from "./checks.ts";
import { AUDIO } from "./handle-rules.ts";
import type { Audio } from "./handles.ts";

/** Chooses, by its Wwise name, the language of localised sounds that start or load from now on. */
export function setLanguage(audio: Audio, language: string): void {
  check("setLanguage", "audio", audio, AUDIO);
  check("setLanguage", "language", language, STRING);
  const { session } = audio;
  session.options.language = language;
  session.send([unit, language]);
}

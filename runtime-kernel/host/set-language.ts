import unit from "#unit/language";
import type { Audio } from "./handles.ts";

/** Chooses, by its Wwise name, the language of localised sounds that start or load from now on. */
export function setLanguage(audio: Audio, language: string): void {
  const { session } = audio;
  session.options.language = language;
  session.send([unit, language]);
}

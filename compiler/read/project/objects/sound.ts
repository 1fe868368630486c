import { isDeepStrictEqual } from "node:util";
import type { Sound, Source } from "../../../model/nodes.ts";
import { ignore } from "../audit.ts";
import type { Authored } from "../document/authored.ts";
import { first } from "../document/element.ts";
import { pluginTypeOf } from "../document/ids.ts";
import type { Reading } from "../reading.ts";
import { readNodeBase } from "./mixing.ts";
import { readPlugin } from "./plugin.ts";

const SHARED = "SFX";

export function languageOf({ element }: Authored): string | undefined {
  const language = first(element, "Language")?.text ?? SHARED;
  return language === SHARED ? undefined : language;
}

/**
 * What a sound plays in each of `languages`, or under `undefined` what it plays in all. The
 * project's reference language stands in for one that has no recording, if the project says so.
 */
export function activeSources(
  sound: Authored,
  languages: string[],
): Map<string | undefined, Authored> {
  const { settings } = sound.project;
  const active = [...sound.targets("ActiveSourceList/ActiveSource"), ...sound.children()];
  const inLanguage = (language?: string): Authored | undefined =>
    active.find((source) => languageOf(source) === language);
  const shared = inLanguage(undefined);
  if (shared) return new Map([[undefined, shared]]);
  const standIn = settings.flag("UseDefaultLanguage")
    ? inLanguage(referenceLanguage(sound))
    : undefined;
  const found = languages.map((language) => [language, inLanguage(language) ?? standIn] as const);
  return new Map(found.filter((entry): entry is [string, Authored] => entry[1] !== undefined));
}

export function referenceLanguage({ project }: Authored): string {
  return project.settings.text("DefaultLanguage") || "English(US)";
}

export function readSource(reading: Reading, source: Authored | undefined): Source {
  if (source?.tag === "SourcePlugin") {
    const plugin = reading.use(reading.objects.plugins, source, readPlugin);
    return { kind: "plugin", plugin, pluginType: pluginTypeOf(source.element) };
  }
  if (source?.tag === "ExternalSource") return { kind: "external", cookie: source.id };
  const media = source && reading.sources.get(source);
  if (source && !media)
    ignore(source.parent ?? source, `${source.label}, which is of a kind that is not known`);
  return media?.source ?? { kind: "media", media: 0, streamed: false };
}

export function readSound(reading: Reading, node: Authored): Sound {
  const active = activeSources(node, reading.languages);
  const [main] = active.values();
  const isEndless = node.flag("IsLoopingInfinite");
  const repeats = isEndless ? { value: 0 } : node.randomised("LoopCount");
  const sound: Sound = {
    kind: "sound",
    ...readNodeBase(reading, node),
    source: readSource(reading, main),
    loops: node.flag("IsLoopingEnabled") ? repeats : { value: 1 },
  };
  const gain = main?.tag === "AudioFileSource" ? main.number("VolumeOffset") : 0;
  if (gain) sound.properties.makeUpGain = (sound.properties.makeUpGain ?? 0) + gain;
  const localised = [...active].map(([language, source]) => [
    language,
    readSource(reading, source),
  ]);
  if (localised.some(([, source]) => !isDeepStrictEqual(source, sound.source))) {
    sound.sourceByLanguage = Object.fromEntries(localised);
  }
  return sound;
}

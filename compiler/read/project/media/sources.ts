import type { Media } from "../../../model/media.ts";
import type { Title } from "../../../model/title.ts";
import type { Id } from "../../../model/values.ts";
import type { Catalogue } from "../../metadata/catalogue.ts";
import type { Authored } from "../document/authored.ts";
import { first } from "../document/element.ts";
import { idFromGuid } from "../document/ids.ts";
import { activeSources, languageOf } from "../objects/sound.ts";
import { clipSource, clipsOf, subTracksOf } from "../objects/timeline.ts";
import type { Reading } from "../reading.ts";
import { mediaIdsOf } from "./media-ids.ts";
import type { Originals } from "./originals.ts";

/** What a sound or a music track plays, each with its language. */
export function sourcesOf(node: Authored, languages: string[]): [string | undefined, Authored][] {
  if (node.tag === "Sound") return [...activeSources(node, languages)];
  const clips = node.tag === "MusicTrack" ? subTracksOf(node).flatMap(clipsOf) : [];
  return [...new Set(clips.flatMap((clip) => clipSource(clip) ?? []))].map((source) => [
    undefined,
    source,
  ]);
}

/** The project's languages, if any of these nodes is a voice. */
export function languagesIn(nodes: Authored[]): string[] {
  const voice = nodes.find((node) => node.tag === "Sound" && node.children().some(languageOf));
  return voice?.project.languages ?? [];
}

/** The gains of a source and its language, less what its sound has as make-up gain: its main source's. */
function offsetOf(source: Authored, main: Authored): number {
  const language = source.project.settings
    .inner("LanguageList/Language")
    .find(({ name }) => name === languageOf(source));
  const folded = source.parent?.tag === "Sound" ? main.number("VolumeOffset") : 0;
  return source.number("VolumeOffset") + (language?.number("VolumeOffset") ?? 0) - folded;
}

/** Such a source is never chosen, so its sound would be silent with no cause given. */
function reportUnlistedLanguages(sound: Authored): void {
  const { project } = sound;
  for (const language of sound.children().flatMap((source) => languageOf(source) ?? [])) {
    if (project.languages.includes(language)) continue;
    const problem = `has its source in "${language}", which is not one of the project's languages.`;
    project.warn("WARN_BROKEN_REFERENCE", sound, problem);
  }
}

type Found = Pick<Title, "media" | "midi" | "unusableMedia">;

async function addMidi(source: Authored, originals: Originals, found: Found): Promise<Id> {
  const [id] = mediaIdsOf(source);
  const sequence = found.midi?.get(id) ?? (await originals.midiOf(source));
  if (sequence) (found.midi ??= new Map()).set(id, sequence);
  else found.unusableMedia.push({ id, code: "WARN_MISSING_ORIGINAL" });
  return id;
}

/** Settles what each source plays, and returns the media of them all. */
export async function readSources(
  reading: Reading,
  originals: Originals,
  catalogue: Catalogue,
): Promise<Found> {
  const found: Found = { media: new Map(), unusableMedia: [] };
  const contents = new Map<Id, string | undefined>();
  for (const node of reading.nodes.keys()) {
    const sources = sourcesOf(node, reading.languages);
    if (node.tag === "Sound" && sources.length === 0) reportUnlistedLanguages(node);
    for (const [language, source] of sources) {
      if (source.tag === "MidiFileSource") {
        const id = await addMidi(source, originals, found);
        catalogue.describe(
          { kind: "media", id },
          { name: first(source.element, "MidiFile")?.text },
        );
        reading.sources.set(source, { source: { kind: "midi", media: id } });
      }
      if (source.tag !== "AudioFileSource") continue;
      let [id] = mediaIdsOf(source);
      const made = await originals.audioOf(source, offsetOf(source, sources[0][1]));
      // Wwise gives sources that are converted differently their own IDs only when it makes banks.
      const content = made?.audio.fingerprint();
      if (contents.has(id) && contents.get(id) !== content) id = idFromGuid(source.element);
      contents.set(id, content);
      catalogue.describe({ kind: "media", id }, { name: first(source.element, "AudioFile")?.text });

      const shape = made?.audio.shape;
      reading.sources.set(source, {
        source: { kind: "media", media: id, streamed: node.flag("IsStreamingEnabled") },
        seconds: shape && shape.frames / shape.sampleRate,
      });
      const key = language === undefined ? { id } : { id, language };
      const copies: Media[] = found.media.get(id) ?? [];
      if (!made) found.unusableMedia.push({ ...key, code: "WARN_MISSING_ORIGINAL" });
      else if (!copies.some((copy) => copy.language === language))
        found.media.set(id, [...copies, { ...key, ...made }]);
    }
  }
  return found;
}

import { type Bank, NO_LANGUAGE, type StoredMedia } from "../bank.ts";
import { type Bytes, flags, u32, u8 } from "../bytes.ts";
import { idOf } from "../project.ts";
import type { AudioSpec, SourceSpec } from "../spec/common.ts";
import { channelsOf, DEFAULT_SAMPLE_RATE, writeWem } from "../wem.ts";
import { addCustomPlugin } from "./plugins.ts";

const PCM = 0x00010001;
const EXTERNAL = 0x00080001;
const MIDI = 0x00100001;
const STREAM_TYPES = { bank: 0, missing: 0, prefetched: 1, streamed: 2 };

export interface EncodedSource {
  id: number;
  bytes: Bytes;
  /** Known for audio only. */
  seconds?: number;
  streamed?: boolean;
}

function media(
  bank: Bank,
  codec: number,
  stored: Omit<StoredMedia, "id" | "inBank">,
): EncodedSource {
  const { file, language, storage, bytes } = stored;
  const id = idOf(file);
  const size = storage === "prefetched" ? Math.ceil(bytes.length / 2) : bytes.length;
  const localised = language !== NO_LANGUAGE;
  if (localised) bank.languages.add(language);
  if (!localised || language === bank.language) {
    bank.media.set(id, {
      ...stored,
      id,
      inBank: storage === "bank" || storage === "prefetched" ? size : 0,
    });
  }
  const streamType = STREAM_TYPES[storage];
  return {
    id,
    bytes: [u32(codec), u8(streamType), u32(id, size), flags(localised)],
    streamed: streamType > 0,
  };
}

function audio(bank: Bank, owner: string, spec: AudioSpec): EncodedSource {
  const { file = `${owner}.wav`, language = NO_LANGUAGE, storage = "bank" } = spec;
  return {
    ...media(bank, PCM, { file, language, storage, bytes: writeWem(spec) }),
    seconds: channelsOf(spec)[0].length / (spec.sampleRate ?? DEFAULT_SAMPLE_RATE),
  };
}

export function source(bank: Bank, owner: string, spec: SourceSpec): EncodedSource {
  if ("samples" in spec) return audio(bank, owner, spec);
  if ("localised" in spec) {
    const languages = Object.keys(spec.localised);
    for (const language of languages) bank.languages.add(language);
    const language = languages.includes(bank.language) ? bank.language : languages[0];
    return audio(bank, owner, { ...spec.localised[language], language });
  }
  if ("midi" in spec) {
    return media(bank, MIDI, {
      file: `${owner}.mid`,
      language: NO_LANGUAGE,
      storage: "bank",
      bytes: spec.midi,
    });
  }
  if ("external" in spec) {
    bank.project.externalSources.add(spec.external);
    const id = idOf(spec.external);
    return { id, bytes: [u32(EXTERNAL), u8(STREAM_TYPES.streamed), u32(id, 0), flags()] };
  }
  if (!spec.plugin) throw new Error(`"${owner}" has no source, and no kind that needs none.`);
  // The settings are in an object of their own, so the block here is empty.
  const id = addCustomPlugin(bank, `${owner}_source`, spec.plugin);
  return { id, bytes: [u32(spec.plugin.pluginType), u8(0), u32(id, 0), flags(), u32(0)] };
}

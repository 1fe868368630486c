import { riffChunks } from "../../../../runtime-kernel/codecs/wav.ts";
import { inputError } from "../../../model/diagnostics.ts";
import type { MediaShape } from "../../../model/media.ts";
import { causeOf, contentOf, readPart, type InputFile } from "../../input/file.ts";
import type { ChannelLayout } from "../../media/channels.ts";
import { createAudio, type OpenRecording } from "../../media/index.ts";
import { openLongPcm } from "../../media/long-pcm.ts";
import { changedUnderUs } from "../../media/origin.ts";
import type { SampleWindows } from "../../media/sample-windows.ts";
import { readWav } from "../../media/standard-wav.ts";
import { remembered, type FileMemory } from "../file-memory.ts";

const REMEDY = "Export it again as a PCM WAV file.";

/** What is kept of an original, whose samples are read only when they are converted. */
export interface OriginalFacts {
  shape: MediaShape;
  layout: ChannelLayout;
  hash: string;
}

export interface Original extends OriginalFacts {
  file: InputFile;
  windows(): Promise<SampleWindows>;
}

async function open(file: InputFile): Promise<OpenRecording> {
  const content = await contentOf(file);
  const long = openLongPcm({ kind: "standard", file: file.shown, content }, REMEDY);
  if (long) return long;
  const bytes = readPart(content, file.shown);
  if ([...riffChunks(bytes.subarray(12))].some(({ id }) => id === "irmd")) {
    const cause = "is one of Audiokinetic's factory impulse responses, which only Wwise can read.";
    throw inputError("ERR_BAD_IMPULSE", file.path, cause);
  }
  try {
    const [container, source] = readWav(bytes);
    return createAudio(bytes, file.shown, container, source, REMEDY);
  } catch (error) {
    throw inputError("ERR_BAD_MEDIA", file.shown, `${causeOf(error)}.`, REMEDY);
  }
}

export async function readOriginal(file: InputFile, memory?: FileMemory): Promise<Original> {
  const facts = await remembered(memory, file, async (): Promise<OriginalFacts> => {
    const { shape, layout, fingerprint } = await open(file);
    return { shape, layout, hash: fingerprint() };
  });
  return originalOf(file, facts);
}

/** Results are kept by the hash, so a file that no longer has it is refused. */
export function originalOf(file: InputFile, facts: OriginalFacts): Original {
  async function windows(): Promise<SampleWindows> {
    const now = await open(file);
    if (now.fingerprint() === facts.hash) return now.windows();
    throw changedUnderUs(file.shown);
  }
  return { ...facts, file, windows };
}

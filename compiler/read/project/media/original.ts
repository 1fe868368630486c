import { riffChunks } from "../../../../runtime-kernel/codecs/wav.ts";
import { inputError } from "../../../model/diagnostics.ts";
import type { MediaShape } from "../../../model/media.ts";
import { causeOf, readBytes, type InputFile } from "../../input/file.ts";
import type { ChannelLayout } from "../../media/channels.ts";
import { createAudio } from "../../media/index.ts";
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
  decode(): Promise<Float32Array[]>;
}

async function open(file: InputFile): Promise<Omit<Original, "file">> {
  const bytes = await readBytes(file);
  if ([...riffChunks(bytes.subarray(12))].some(({ id }) => id === "irmd")) {
    const cause = "is one of Audiokinetic's factory impulse responses, which only Wwise can read.";
    throw inputError("ERR_BAD_IMPULSE", file.path, cause);
  }
  try {
    const [container, source] = readWav(bytes);
    const audio = createAudio(bytes, file.shown, container, source, REMEDY);
    return {
      shape: audio.shape,
      layout: container.layout,
      hash: audio.fingerprint(),
      decode: async () => (await audio.decode()).channels,
    };
  } catch (error) {
    throw inputError("ERR_BAD_MEDIA", file.shown, `${causeOf(error)}.`, REMEDY);
  }
}

export async function readOriginal(file: InputFile, memory?: FileMemory): Promise<Original> {
  const facts = await remembered(memory, file, async (): Promise<OriginalFacts> => {
    const { shape, layout, hash } = await open(file);
    return { shape, layout, hash };
  });
  return originalOf(file, facts);
}

/** Results are kept by the hash, so a file that no longer has it is refused. */
export function originalOf(file: InputFile, facts: OriginalFacts): Original {
  async function decode(): Promise<Float32Array[]> {
    const now = await open(file);
    if (now.hash === facts.hash) return now.decode();
    throw inputError(
      "ERR_UNREADABLE_INPUT",
      file.shown,
      "changed while it was being read.",
      "Try again.",
    );
  }
  return { ...facts, file, decode };
}

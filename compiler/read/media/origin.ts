import { isDeepStrictEqual } from "node:util";
import { inputError } from "../../model/diagnostics.ts";
import type { MediaShape, Recording } from "../../model/media.ts";
import { readFromDisk } from "../input/disk.ts";
import { readWem } from "./index.ts";

/** A recording that is one file's content. `file` names it in messages. */
export interface FileOrigin {
  kind: "wem" | "standard";
  file: string;
  content: Uint8Array | { disk: string };
}

async function read(
  { kind, file, content }: FileOrigin,
  shape: MediaShape,
): Promise<Recording | undefined> {
  const bytes = (): Uint8Array => ("disk" in content ? readFromDisk(content.disk) : content);
  if (kind === "wem") {
    const result = readWem(bytes(), file);
    return result.kind === "audio" ? result.audio : undefined;
  }
  const [{ openLongWav }, { readAudioFile }] = await Promise.all([
    import("./long-wav.ts"),
    import("./standard.ts"),
  ]);
  return (
    ("disk" in content && openLongWav(content.disk, file)) || readAudioFile(bytes(), file, shape)
  );
}

/** Reads a recording again. Results are kept by fingerprint, so a file that has changed is refused. */
export async function reopenFile(
  origin: FileOrigin,
  shape: MediaShape,
  fingerprint: string,
): Promise<Recording> {
  const audio = await read(origin, shape);
  if (audio?.fingerprint() === fingerprint && isDeepStrictEqual(audio.shape, shape)) return audio;
  throw inputError(
    "ERR_UNREADABLE_INPUT",
    origin.file,
    "changed while it was being read.",
    "Try again.",
  );
}

/** Keeps only the shape in memory, since media is nearly all of a large title's bytes. */
export function rereadWhenNeeded(audio: Recording, content: { disk: string }): Recording {
  const { shape } = audio;
  const hash = audio.fingerprint();
  const origin = { ...(audio.origin as FileOrigin), content };
  const open = (): Promise<Recording> => reopenFile(origin, shape, hash);
  return {
    shape,
    speakers: audio.speakers,
    origin,
    fingerprint: () => hash,
    decode: async () => (await open()).decode(),
    convert: async (options) => (await open()).convert(options),
    loudness: async () => (await open()).loudness(),
  };
}

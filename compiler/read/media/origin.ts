import { isDeepStrictEqual } from "node:util";
import type { Content } from "../../cache/content.ts";
import { inputError, type InputError } from "../../model/diagnostics.ts";
import type { MediaShape, Recording } from "../../model/media.ts";
import { readPart } from "../input/file.ts";
import { readWem, type WemResult } from "./index.ts";
import { openLongPcm } from "./long-pcm.ts";

/** A recording that is one file's content. `file` names it in messages. */
export interface FileOrigin {
  kind: "wem" | "standard";
  file: string;
  content: Content;
}

export function changedUnderUs(file: string): InputError {
  return inputError("ERR_UNREADABLE_INPUT", file, "changed while it was being read.", "Try again.");
}

function openWem(content: Content, file: string): WemResult {
  const audio = openLongPcm({ kind: "wem", file, content });
  return audio ? { kind: "audio", audio } : readWem(readPart(content, file), file);
}

async function openStandard(
  content: Content,
  file: string,
  shape?: MediaShape,
): Promise<Recording> {
  const { isWavName, readAudioFile } = await import("./standard.ts");
  const long = openLongPcm({ kind: isWavName(file) ? "standard" : "wem", file, content });
  return long ?? readAudioFile(readPart(content, file), file, shape);
}

async function read(
  { kind, file, content }: FileOrigin,
  shape: MediaShape,
): Promise<Recording | undefined> {
  if (kind === "standard") return openStandard(content, file, shape);
  const result = openWem(content, file);
  return result.kind === "audio" ? result.audio : undefined;
}

/** Reads a recording again. Results are kept by fingerprint, so a file that has changed is refused. */
export async function reopenFile(
  origin: FileOrigin,
  shape: MediaShape,
  fingerprint: string,
): Promise<Recording> {
  const audio = await read(origin, shape);
  if (audio?.fingerprint() === fingerprint && isDeepStrictEqual(audio.shape, shape)) return audio;
  throw changedUnderUs(origin.file);
}

/** Keeps only the shape in memory, since media is nearly all of a large title's bytes. */
function rereadWhenNeeded(audio: Recording, content: Content): Recording {
  if (content instanceof Uint8Array) return audio;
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

/** As `readWem`, but what is on disk stays there. */
export function findWem(content: Content, file: string): WemResult {
  const result = openWem(content, file);
  if (result.kind === "audio") result.audio = rereadWhenNeeded(result.audio, content);
  return result;
}

/** As `readAudioFile`, but what is on disk stays there. */
export async function findAudioFile(content: Content, file: string): Promise<Recording> {
  return rereadWhenNeeded(await openStandard(content, file), content);
}

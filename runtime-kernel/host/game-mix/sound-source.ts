import { check, checkList, isObject, LOCATION, type Rule } from "../checks.ts";
import { codedError } from "../diagnostics.ts";
import { fetchOwnFile } from "../loading/own-files.ts";
import { retrying } from "../loading/retrying.ts";
import type { Session, Transport } from "../session.ts";
import { DECODED, playable, type Samples } from "./samples.ts";

/** A URL, URLs to try in turn, the bytes of a file, or decoded samples. */
export type SoundSource =
  string | URL | readonly (string | URL)[] | ArrayBuffer | AudioBuffer | Samples;

/** A headless engine reads and decodes files itself. @internal */
export interface SoundTransport extends Transport {
  decodeSound?(file: string | ArrayBuffer): Promise<Samples>;
}

const ONE_SOURCE: Rule = {
  expects: "a URL, an ArrayBuffer, an AudioBuffer or { sampleRate, channels }",
  isType: (value) =>
    LOCATION.isType(value) || DECODED.isType(value) || (isObject(value) && "byteLength" in value),
};

/** @internal */
export function checkSource(call: string, source: SoundSource): void {
  if (Array.isArray(source)) checkList(call, "source", source, ONE_SOURCE);
  else check(call, "source", source, ONE_SOURCE);
}

async function decode(
  session: Session,
  file: string | ArrayBuffer,
  failures: number,
): Promise<Samples | AudioBuffer> {
  const { transport } = session;
  const { decodeSound } = transport as SoundTransport;
  if (decodeSound) return decodeSound(file);
  const context = session.context!;
  if (typeof file !== "string") return context.decodeAudioData(file);
  return context.decodeAudioData(await fetchOwnFile(session, file, failures));
}

/** The first of the alternatives that loads, and its URL if it has one. @internal */
export function loadSource(
  session: Session,
  source: SoundSource,
): Promise<Samples & { url?: string }> {
  const { transport, media } = session;
  const attempt = (failed: number): ReturnType<typeof loadSource> =>
    firstOf(session, source, failed);
  const isRemote = transport.download && [source].flat().some(LOCATION.isType);
  return isRemote ? retrying(attempt, media.lifetime) : attempt(0);
}

async function firstOf(
  session: Session,
  source: SoundSource,
  failed: number,
): ReturnType<typeof loadSource> {
  const failures = [];
  for (const choice of [source].flat()) {
    const url = LOCATION.isType(choice) ? `${choice}` : undefined;
    try {
      if (DECODED.isType(choice)) return playable(choice as Samples);
      // A copy, since decoding takes the bytes away from their owner.
      const file = url ?? new Uint8Array(choice as ArrayBuffer).slice().buffer;
      return { url, ...playable(await decode(session, file, failed)) };
    } catch (error) {
      failures.push(`${url ?? "the sound"}: ${(error as Error | null)?.message ?? error}`);
    }
  }
  throw codedError("ERR_MEDIA_LOAD", `Cannot load ${failures.join("; nor ") || "an empty list"}`);
}

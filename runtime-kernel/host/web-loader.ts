import { joinBytes, tagAt } from "../codecs/bytes.ts";
import { FIRST_PACKET } from "../codecs/decoder-files.ts";
import type { Media } from "../link/records.ts";
import type { UnitCode } from "../link/unit.ts";
import type { AudioOptions } from "./create-audio.ts";
import { mediaDownloads } from "./defaults.ts";
import { LINKED } from "./development.ts";
import { codedError } from "./diagnostics.ts";
import { addUnits } from "./loading/add-units.ts";
import { retryUrl, uncached, type Downloads } from "./loading/downloads.ts";
import { retrying } from "./loading/retrying.ts";
import { urlOf } from "./loading/url-of.ts";
import type { Transport } from "./session.ts";

/** Decoders can be a little off; a file that is shorter than this allows was cut off. */
const SLACK_FRAMES = 128;

/** The parts of a browser's transport that fetch: the audio thread's code, and media. */
export interface WebLoader extends Required<Pick<Transport, "addUnits" | "download" | "decode">> {
  downloads: Downloads;
  /** By how their first packets start, the Ogg codecs that the browser has decoded. */
  readonly nativeCodecs: Set<string>;
  /** Decodes a file that the browser has refused, or throws that refusal. */
  decodeRefused?(bytes: ArrayBuffer, refusal: unknown): Promise<Float32Array[]>;
  /** Readies surround, and gives the number of channels that the output is to have. */
  openSpeakers?(): Promise<number>;
  /** Resolves once `rest.ts` is installed. */
  complete?(): Promise<unknown>;
  /** One attempt at a file of code. `run` adds it to the engine's worklet by default. */
  runFile<Result>(file: string, run?: (url: string) => Promise<Result>): Promise<Result>;
  /** Counts the attempts in a row at a file that fail. */
  counted<Result>(file: string, attempt: Promise<Result>): Promise<Result>;
  mediaUrlOf(file: string): string;
}

/** A folder's absolute URL, or a router's `pushState` would move a relative one. */
function pinned(folder: string | URL = ""): string | URL {
  try {
    return new URL(urlOf(folder, "."), document.baseURI);
  } catch {
    return folder;
  }
}

export function webLoader(
  context: BaseAudioContext,
  options: AudioOptions,
  signal: AbortSignal,
): WebLoader {
  const workletUrl = pinned(options.workletUrl);
  // The game's own `fetch` is given the URL as the game wrote it.
  const mediaUrl = options.fetch ? (options.mediaUrl ?? "") : pinned(options.mediaUrl);
  const failures = new Map<string, number>();
  const headers = new Map<string | undefined, Promise<Uint8Array>>();
  const mediaUrlOf = (file: string): string => urlOf(mediaUrl, file);

  async function counted<Result>(file: string, attempt: Promise<Result>): Promise<Result> {
    try {
      const result = await attempt;
      failures.delete(file);
      return result;
    } catch (error) {
      failures.set(file, (failures.get(file) ?? 0) + 1);
      throw error;
    }
  }

  async function bytesOf(file: string, failed: number): Promise<Uint8Array> {
    const url = retryUrl(mediaUrlOf(file), failed);
    const bytes = new Uint8Array(await loader.downloads.bytesOf(url, failed));
    if (tagAt(bytes, 0, 1) === "<") throw new Error("a page came in its place");
    return bytes;
  }

  /** A header is fetched once, beside the first file that needs it. */
  async function download({ file, header }: Pick<Media, "file" | "header">): Promise<ArrayBuffer> {
    const failed = failures.get(file) ?? 0;
    if (header && !headers.has(header)) {
      const fetching = bytesOf(header, failed).catch((error) => {
        headers.delete(header);
        throw new Error(`its header, ${header}: ${error.message}`);
      });
      headers.set(header, fetching);
    }
    const parts = [headers.get(header) ?? [], bytesOf(file, failed)].flat();
    return joinBytes(await Promise.all(parts)).buffer;
  }

  /** A browser remembers a script's URL that has failed, so a retry needs a new one. */
  function runFile<Result>(
    file: string,
    run = (url: string): Promise<Result> => context.audioWorklet.addModule(url) as never,
  ): Promise<Result> {
    const url = urlOf(workletUrl, file);
    const failed = failures.get(file) ?? 0;
    const attempt = loader.downloads.watch(failed, () => run(failed ? uncached(url) : url));
    return counted(file, attempt).catch((error) => {
      throw codedError("ERR_WORKLET_LOAD", `Cannot load ${url}: ${error}`);
    });
  }

  async function channelsOf(media: Media, bytes: ArrayBuffer): Promise<Float32Array[]> {
    let channels: Float32Array[];
    try {
      // At the file's own rate, so that the browser resamples nothing. It takes the bytes away.
      const decoder = new OfflineAudioContext(1, 1, media.fileRate ?? media.sampleRate);
      const buffer = await decoder.decodeAudioData(bytes.slice(0));
      channels = Array.from({ length: media.channels }, (_, index) => buffer.getChannelData(index));
      loader.nativeCodecs.add(tagAt(new Uint8Array(bytes), FIRST_PACKET));
    } catch (refusal) {
      await loader.complete?.();
      channels = await loader.decodeRefused!(bytes, refusal);
    }
    if (channels[0].length + SLACK_FRAMES < media.frames + (media.skip ?? 0)) {
      throw new Error("cut short");
    }
    return channels;
  }

  function decode(media: Media, downloading = download(media)): Promise<Float32Array[]> {
    const decoding = downloading.then((bytes) => channelsOf(media, bytes));
    return counted(media.file, decoding).catch((error) => {
      // The header may be what is wrong.
      headers.delete(media.header);
      throw codedError("ERR_MEDIA_LOAD", `Cannot load ${mediaUrlOf(media.file)}: ${error}`);
    });
  }

  const addFile = (name: string): Promise<void> => retrying(() => runFile(`${name}.js`), signal);
  const loader: WebLoader = {
    downloads: mediaDownloads(options, signal),
    nativeCodecs: new Set(),
    // Linked units are added one at a time.
    addUnits: LINKED
      ? ([unit]: UnitCode[]) => unit.addTo?.(context as never) ?? addFile(unit.name)
      : (units: UnitCode[]) => addUnits(context, units, addFile),
    download,
    decode,
    runFile,
    counted,
    mediaUrlOf,
  };
  return loader;
}

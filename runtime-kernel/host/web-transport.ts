import worklet from "#unit/worklet";
import { joinBytes, tagAt } from "../codecs/bytes.ts";
import type { Media } from "../link/records.ts";
import type { AudioOptions } from "./create-audio.ts";
import { mediaDownloads } from "./defaults.ts";
import { codedError } from "./diagnostics.ts";
import { addScript, addUnits } from "./loading/add-units.ts";
import { retryUrl, uncached } from "./loading/downloads.ts";
import { oggDecoding } from "./loading/ogg-decoder.ts";
import { retrying } from "./loading/retrying.ts";
import { urlOf } from "./loading/url-of.ts";
import type { Transport } from "./session.ts";

/** Decoders can be a little off; a file that is shorter than this allows was cut off. */
const SLACK_FRAMES = 128;

/** A folder's absolute URL, or a router's `pushState` would move a relative one. */
function pinned(folder: string | URL = ""): string | URL {
  try {
    return new URL(urlOf(folder, "."), document.baseURI);
  } catch {
    return folder;
  }
}

/** The parts of a browser's transport that fetch: the audio thread's code, and media. */
export function webLoading(
  context: BaseAudioContext,
  options: AudioOptions,
  signal: AbortSignal,
): Pick<Transport, "addUnits" | "download" | "decode"> {
  const workletUrl = pinned(options.workletUrl);
  // The game's own `fetch` is given the URL as the game wrote it.
  const mediaUrl = options.fetch ? (options.mediaUrl ?? "") : pinned(options.mediaUrl);
  const downloads = mediaDownloads(options, signal);
  /** By file, how many attempts in a row have failed. */
  const failures = new Map<string, number>();
  const headers = new Map<string | undefined, Promise<Uint8Array>>();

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
    const url = retryUrl(urlOf(mediaUrl, file), failed);
    const bytes = new Uint8Array(await downloads.bytesOf(url, failed));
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

  /** A worklet remembers a URL that has failed, so a retry needs a new one. */
  function addFile(target: BaseAudioContext, file: string): Promise<void> {
    const url = urlOf(workletUrl, file);
    const failed = failures.get(file) ?? 0;
    const add = (): Promise<void> => target.audioWorklet.addModule(failed ? uncached(url) : url);
    return counted(file, downloads.watch(failed, add)).catch((error) => {
      throw codedError("ERR_WORKLET_LOAD", `Cannot load ${url}: ${error}`);
    });
  }

  // A decoder comes as units do, from a Blob or a file, so the page's policy allows it.
  const decodeOgg = oggDecoding(signal, (target, file) => {
    if (!worklet.text) return addFile(target, file);
    const adding = download({ file }).then((bytes) => addScript(target, bytes));
    return counted(file, adding).catch((error) => {
      throw new Error(`Cannot load ${urlOf(mediaUrl, file)}: ${error}`);
    });
  });

  async function channelsOf(media: Media, bytes: ArrayBuffer): Promise<Float32Array[]> {
    const channels = await decodeOgg(bytes, async (given) => {
      // At the file's own rate, so that the browser resamples nothing.
      const decoder = new OfflineAudioContext(1, 1, media.fileRate ?? media.sampleRate);
      const buffer = await decoder.decodeAudioData(given);
      return Array.from({ length: media.channels }, (_, channel) => buffer.getChannelData(channel));
    });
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
      throw codedError("ERR_MEDIA_LOAD", `Cannot load ${urlOf(mediaUrl, media.file)}: ${error}`);
    });
  }

  return {
    addUnits: (units) =>
      addUnits(context, units, (file) => retrying(() => addFile(context, file), signal)),
    download,
    decode,
  };
}

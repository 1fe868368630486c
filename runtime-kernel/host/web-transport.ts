import type { Media } from "../link/records.ts";
import { scriptOf, type UnitCode } from "../link/unit.ts";
import type { AudioOptions } from "./create-audio.ts";
import { codedError } from "./diagnostics.ts";
import type { Transport } from "./session.ts";

/** Evaluating a module stalls the audio thread, by a few milliseconds for this much. */
const MODULE_CHARACTERS = 20_000;

/** Decoders can be a little off; a file that is shorter than this allows was cut off. */
const SLACK_FRAMES = 128;

/** The "O" of "OggS". */
const OGG_FIRST_BYTE = 79;

/** Resolves a file against the URL of a folder, with or without its closing slash. */
export function urlOf(folder: string | URL, file: string): string {
  return `${folder}`.replace(/[^/]$/, "$&/") + file;
}

export async function addUnits(
  context: BaseAudioContext,
  units: UnitCode[],
  workletUrl: string | URL = "",
): Promise<void> {
  while (units.length) {
    const { name } = units[0];
    let text = "";
    while (units[0]?.text && text.length < MODULE_CHARACTERS) text += scriptOf(units.shift()!);
    const url = text
      ? URL.createObjectURL(new Blob([text], { type: "text/javascript" }))
      : urlOf(workletUrl, `${units.shift()!.name}.js`);
    try {
      await context.audioWorklet.addModule(url);
    } catch (error) {
      throw codedError("ERR_WORKLET_LOAD", `Cannot load ${text ? name : url}: ${error}`);
    } finally {
      // WebKit rejects addModule if the URL is revoked any sooner.
      URL.revokeObjectURL(url);
    }
  }
}

export function mediaLoader(
  { mediaUrl = "", fetch: get = fetch }: AudioOptions,
  signal: AbortSignal,
): Pick<Transport, "download" | "decode"> {
  /** Only the first Ogg file can show that the browser decodes none. */
  let oggHint = " (no Ogg here? Compile with --fallback flac.)";

  async function download(media: Media): Promise<ArrayBuffer> {
    const response = await get(urlOf(mediaUrl, media.file), { signal });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return response.arrayBuffer();
  }

  async function decode(media: Media, downloading = download(media)): Promise<Float32Array[]> {
    let hint = "";
    try {
      const bytes = await downloading;
      if (new Uint8Array(bytes)[0] === OGG_FIRST_BYTE) [hint, oggHint] = [oggHint, ""];
      // At the file's own rate, so that the browser resamples nothing.
      const decoder = new OfflineAudioContext(1, 1, media.fileRate ?? media.sampleRate);
      const buffer = await decoder.decodeAudioData(bytes);
      if (buffer.length + SLACK_FRAMES < media.frames + (media.skip ?? 0)) {
        throw new Error("cut short");
      }
      return Array.from({ length: media.channels }, (_, channel) => buffer.getChannelData(channel));
    } catch (error) {
      const url = urlOf(mediaUrl, media.file);
      throw codedError("ERR_MEDIA_LOAD", `Cannot load ${url}: ${error}${hint}`);
    }
  }

  return { download, decode };
}

import type { Media } from "../link/records.ts";
import type { UnitCode } from "../link/unit.ts";
import { codedError } from "./diagnostics.ts";

/** Evaluating a module stalls the audio thread, by a few milliseconds for this much. */
const MODULE_CHARACTERS = 20_000;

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
    while (units[0]?.text && text.length < MODULE_CHARACTERS) text += units.shift()!.text;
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

/** Decodes at the file's own rate, so that the browser resamples nothing. */
export async function fetchAndDecode(
  media: Media,
  mediaUrl: string | URL = "",
): Promise<Float32Array[]> {
  const url = urlOf(mediaUrl, media.file);
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const decoder = new OfflineAudioContext(1, 1, media.fileRate ?? media.sampleRate);
    const buffer = await decoder.decodeAudioData(await response.arrayBuffer());
    return Array.from({ length: buffer.numberOfChannels }, (_, index) =>
      buffer.getChannelData(index),
    );
  } catch (error) {
    throw codedError("ERR_MEDIA_LOAD", `Cannot load ${url}: ${error}`);
  }
}

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { codedError } from "../host/diagnostics.ts";
import { decodeMedia } from "../codecs/decode.ts";

export type MediaFolder = string | URL | ((file: string) => Uint8Array | Promise<Uint8Array>);

export async function decodeFile(folder: MediaFolder, file: string): Promise<Float32Array[]> {
  let place = file;
  try {
    if (typeof folder === "function") return (await decodeMedia(await folder(file))).channels;
    place = join(typeof folder === "string" ? folder : fileURLToPath(folder.href), file);
    return (await decodeMedia(await readFile(place))).channels;
  } catch (error) {
    throw codedError("ERR_MEDIA_LOAD", `Cannot load ${place}: ${error}`);
  }
}

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { codedError } from "../host/diagnostics.ts";
import { joinBytes } from "../codecs/bytes.ts";
import { decodeMedia } from "../codecs/decode.ts";
import type { Media } from "../link/records.ts";

export type MediaFolder = string | URL | ((file: string) => Uint8Array | Promise<Uint8Array>);

export async function decodeFile(
  folder: MediaFolder,
  { header, file }: Media,
): Promise<Float32Array[]> {
  let place = file;
  const read = async (name: string): Promise<Uint8Array> => {
    if (typeof folder === "function") return folder((place = name));
    place = join(typeof folder === "string" ? folder : fileURLToPath(folder.href), name);
    return readFile(place);
  };
  try {
    const bytes = header ? joinBytes([await read(header), await read(file)]) : await read(file);
    return (await decodeMedia(bytes)).channels;
  } catch (error) {
    throw codedError("ERR_MEDIA_LOAD", `Cannot load ${place}: ${error}`);
  }
}

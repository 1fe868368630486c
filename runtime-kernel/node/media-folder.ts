import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { placeOf } from "../host/bundled/places.ts";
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
  const readWhole = async (name: string): Promise<Uint8Array> => {
    if (typeof folder === "function") return folder((place = name));
    place = join(typeof folder === "string" ? folder : fileURLToPath(folder.href), name);
    return readFile(place);
  };
  // A bundle that also has the browser's engine names places in packs.
  const read = async (name: string): Promise<Uint8Array> => {
    const { pack = name, start, end } = placeOf(name) ?? {};
    return (await readWhole(pack)).subarray(start, end);
  };
  try {
    const bytes = header ? joinBytes([await read(header), await read(file)]) : await read(file);
    return (await decodeMedia(bytes)).channels;
  } catch (error) {
    throw codedError("ERR_MEDIA_LOAD", `Cannot load ${place}: ${error}`);
  }
}

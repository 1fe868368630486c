import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { decoderFileFor } from "../../runtime-kernel/codecs/decoder-files.ts";

/** The scripts that must lie beside this media, for browsers that cannot decode Ogg. */
export async function decodersFor(
  media: Map<string, Uint8Array>,
): Promise<[name: string, bytes: Uint8Array][]> {
  const manifest = createRequire(import.meta.url).resolve("bankroll/package.json");
  const folder = join(dirname(manifest), "dist/decoders");
  const names = new Set(
    Array.from(media.values(), decoderFileFor).filter((name) => name !== undefined),
  );
  return Promise.all(
    [...names].sort().map(async (name) => [name, await readFile(join(folder, name))]),
  );
}

import { createHash } from "node:crypto";
import { PACK_INDEX, type PackIndex } from "../../runtime-kernel/host/bundled/packed-fetch.ts";

/** Small, since a server that ignores ranges sends a whole pack for one sound. */
const PACK_BYTES = 2_000_000;
/** A large title gets larger packs, not more of them. */
const MOST_PACKS = 50;

/** Joins files, in their order, into packs that are named by content, and adds their index. */
export function packMedia(media: Map<string, Uint8Array>): Map<string, Uint8Array> {
  const total = [...media.values()].reduce((sum, bytes) => sum + bytes.length, 0);
  const target = Math.max(PACK_BYTES, total / MOST_PACKS);
  const groups: [string, Uint8Array][][] = [];
  let filled = target;
  for (const entry of media) {
    if (filled >= target) {
      groups.push([]);
      filled = 0;
    }
    groups.at(-1)!.push(entry);
    filled += entry[1].length;
  }

  const files = new Map<string, Uint8Array>();
  const index: PackIndex = {};
  for (const group of groups) {
    const bytes = Buffer.concat(group.map(([, content]) => content));
    const name = `${createHash("sha256").update(bytes).digest("hex").slice(0, 16)}.bin`;
    files.set(name, bytes);
    index[name] = Object.fromEntries(group.map(([file, { length }]) => [file, length]));
  }
  return files.set(PACK_INDEX, Buffer.from(JSON.stringify(index)));
}

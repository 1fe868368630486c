// Which media is left is known only once a bundle is made, and by then its scripts are named by
// their content. So the names of media are marked on the way in, with a digest of all that decides
// their place, and each script's marks are replaced with places that follow from that script alone.
// A script that keeps its name thus keeps its packs.
import { createHash } from "node:crypto";
import { checksumOf, PLACE_MARK, placeText } from "../../runtime-kernel/host/bundled/places.ts";
import { layOutPacks } from "./pack-layout.ts";
import type { Shelf } from "./shelves.ts";
import { MEDIA_NAME } from "./surviving.ts";

export interface MediaSource {
  bytesOf(name: string): Uint8Array | undefined;
  shelfOf(name: string): Shelf | undefined;
}

export interface PackedCode {
  code: string[];
  packs: Map<string, Uint8Array>;
  /** The media that is in them. */
  packed: Set<string>;
}

/** Raise it when the same marks would give other places. */
const LAYOUT_VERSION = 1;
/** A marked name has room for any place, so that nothing moves under a source map. */
const MARK_DIGITS = 24;
const PACK_DIGITS = 12;
/** With its closing quote, which webpack's `eval` escapes. */
const MARKED = new RegExp(
  String.raw`(${MEDIA_NAME.source})#[\da-f]{${MARK_DIGITS}}(\\*["'\x60])`,
  "g",
);

const digest = (content: string | Uint8Array, digits: number): string =>
  createHash("sha256").update(content).digest("hex").slice(0, digits);

/** Marks the media that a generated module names. As a URL, a marked name is still the file's. */
export function markMedia(code: string, { shelfOf }: MediaSource): string {
  return code.replace(MEDIA_NAME, (name) => {
    const shelf = shelfOf(name);
    return shelf ? `${name}#${digest(JSON.stringify([LAYOUT_VERSION, shelf]), MARK_DIGITS)}` : name;
  });
}

type Replace = (script: string, textFor: (name: string) => string) => string;

const replacing =
  (keepsPositions: boolean): Replace =>
  (script, textFor) =>
    script.replace(MARKED, (marked, name, quote) =>
      (textFor(name) + quote).padEnd(keepsPositions ? marked.length : 0),
    );

function packScript(
  script: string,
  media: MediaSource,
  { packs, packed }: PackedCode,
  replaceMarked: Replace,
): string {
  const names = new Set(Array.from(script.matchAll(MARKED), ([, name]) => name));
  const files = [...names].flatMap((name) => {
    const [bytes, shelf] = [media.bytesOf(name), media.shelfOf(name)];
    return bytes && shelf ? [{ name, bytes, shelf }] : [];
  });
  const places = new Map<string, string>();
  for (const { files: held, whole } of layOutPacks(files)) {
    const parts = held.map((name) => media.bytesOf(name)!);
    const bytes = Buffer.concat(parts);
    const pack = `${digest(bytes, PACK_DIGITS)}.bin`;
    packs.set(pack, bytes);
    let end = 0;
    for (const [index, part] of parts.entries()) {
      const range = { start: end, end: (end += part.length), checksum: checksumOf(part) };
      places.set(held[index], placeText({ pack, packBytes: bytes.length, whole, ...range }));
      packed.add(held[index]);
    }
  }
  return replaceMarked(script, (name) => places.get(name) ?? name);
}

/** Packs the marked media of a bundle's scripts. Code that cannot read packs gets its names back. */
export function packCode(
  code: string[],
  media: MediaSource,
  isWanted = true,
  hasSourceMaps = true,
): PackedCode {
  const replaceMarked = replacing(hasSourceMaps);
  const result: PackedCode = { code, packs: new Map(), packed: new Set() };
  const readsPacks = isWanted && code.some((script) => script.includes(PLACE_MARK));
  result.code = code.map((script) =>
    readsPacks
      ? packScript(script, media, result, replaceMarked)
      : replaceMarked(script, (name) => name),
  );
  return result;
}

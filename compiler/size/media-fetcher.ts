import type { Place } from "../../runtime-kernel/host/bundled/places.ts";
import { spansFor } from "../../runtime-kernel/host/bundled/spans.ts";
import { layOutPacks } from "../bundlers/pack-layout.ts";
import { shelvesOf } from "../bundlers/shelves.ts";
import type { Program } from "../lower/program/program.ts";
import { sumOf, type Fetched } from "./fetches.ts";

/** Returns what fetching some files together takes, in a build that holds the files `shipped`. */
export function mediaFetcher(
  program: Program,
  shipped: Set<string>,
  pack: boolean,
): (files: string[]) => Fetched {
  const bytesOf = (name: string): Uint8Array => program.mediaFiles.get(name)!;
  const shelved = [...shelvesOf(program)]
    .filter(([name]) => shipped.has(name))
    .map(([name, shelf]) => ({ name, shelf, bytes: bytesOf(name) }));
  const packs = pack
    ? layOutPacks(shelved)
    : [...shipped].map((name) => ({ files: [name], whole: true }));

  const places = new Map<string, Place>();
  for (const [index, { files, whole }] of packs.entries()) {
    const packBytes = files.reduce((sum, name) => sum + bytesOf(name).length, 0);
    let end = 0;
    for (const name of files) {
      const range = { start: end, end: (end += bytesOf(name).length) };
      places.set(name, { pack: `${index}`, packBytes, whole, checksum: 0, ...range });
    }
  }
  return (files) => {
    const spans = spansFor([...new Set(files)].map((name) => places.get(name)!));
    return sumOf(spans.map(({ start, end }) => ({ bytes: end - start, requests: 1 })));
  };
}

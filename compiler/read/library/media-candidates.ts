import type { Id } from "../../model/values.ts";
import type { Library } from "./library.ts";
import type { JsonPath } from "./problems.ts";
import type { FileJson } from "./schema.ts";

/** One place where a piece of media may be. */
export interface Candidate {
  id: Id;
  key: string;
  path: JsonPath;
  language?: string;
  record: FileJson;
  range?: { offset: number; byteLength: number };
}

export function languageOf(given: string | null | undefined): string | undefined {
  return !given || given.toLowerCase() === "sfx" ? undefined : given;
}

/** Where the library gives a copy, which may be alone or in a list. */
export function pathOf(path: JsonPath, given: unknown, index: number): JsonPath {
  return Array.isArray(given) ? [...path, index] : path;
}

export function listedCandidates(library: Library): Candidate[] {
  return [...library.index(library.json.media, ["media"])].flatMap(
    ([id, { key, json: given, path }]) => {
      library.listedMedia.add(id);
      return [given].flat().map((record, index) => ({
        id,
        key,
        path: pathOf(path, given, index),
        language: languageOf(record.language),
        record,
      }));
    },
  );
}

import type { Emission } from "../compile.ts";
import type { ConvertedChunk, ConvertedMedia } from "../model/media.ts";
import { FileMap } from "./file-map.ts";
import type { Store } from "./store.ts";

// Entries name their media by hash, so that a conversion and each result that has it share one copy.

export interface Shelf<Value> {
  get(key: string): Value | undefined;
  set(key: string, value: Value): unknown;
}

type StoredChunk = Omit<ConvertedChunk, "bytes"> & { bytes: string };
type StoredMedia = Omit<ConvertedMedia, "chunks"> & { chunks: StoredChunk[] };

export function conversionsIn(store: Store): Shelf<ConvertedMedia> {
  return {
    get(key) {
      const stored = store.get<StoredMedia>(key);
      const chunks = stored?.chunks.map((chunk) => ({ ...chunk, bytes: store.kept(chunk.bytes)! }));
      return chunks?.every(({ bytes }) => bytes) ? { ...stored!, chunks } : undefined;
    },
    set(key, media) {
      const chunks = media.chunks.map((chunk) => ({ ...chunk, bytes: store.keep(chunk.bytes) }));
      store.set(key, { ...media, chunks });
    },
  };
}

type StoredFiles = Map<string, string | { hash: string }>;

export function emissionsIn(store: Store): Shelf<Emission> {
  return {
    get(key) {
      const stored = store.get<Omit<Emission, "files"> & { files: StoredFiles }>(key);
      if (!stored) return undefined;
      // The store's own copies may be dropped before they are wanted.
      const files = new FileMap();
      for (const [path, content] of stored.files) {
        const found = typeof content === "string" ? content : store.kept(content.hash);
        if (found === undefined) return undefined;
        files.set(path, found);
      }
      return { ...stored, files };
    },
    set(key, emission) {
      const files: StoredFiles = new Map();
      for (const [path, content] of emission.files) {
        files.set(path, typeof content === "string" ? content : { hash: store.keep(content) });
      }
      store.set(key, { ...emission, files });
    },
  };
}

import type { Diagnostic } from "../../model/diagnostics.ts";
import type { Settings } from "../../model/syncs.ts";
import type { Objects } from "../../model/title.ts";
import type { Id } from "../../model/values.ts";

/** What a sound or a music track says of the media that it plays. */
export interface MediaUse {
  /** "prefetched" is streamed, with only its start in a bank. */
  storage: "inBank" | "prefetched" | "streamed";
  languageSpecific: boolean;
  /** Bytes that a bank holds: all of it, or the prefetched start. */
  inMemorySize: number;
  /** The codec's plug-in ID: number << 16 | company << 4 | type. */
  codec: number;
  midi: boolean;
}

/** Groups have empty `values`, and references may point into other banks. */
export interface BankContents extends Objects {
  id: Id;
  version: number;
  /** The ID of the language's name; that of "SFX" in a bank that all languages share. */
  languageId: Id;
  /** Only the Init bank has any. */
  settings?: Partial<Settings>;
  /** Views of the bank's bytes. Each may be whole audio, a prefetched start or plug-in media. */
  media: { id: Id; bytes: Uint8Array }[];
  /** Stored IDs by kind, those of skipped objects included. */
  objectIds: Record<string, Id[]>;
  sources: Map<Id, MediaUse>;
  /** Media that belongs to a plug-in, and is not audio. */
  pluginMedia: Id[];
  /** Acoustic textures, which only the Reflect plug-in uses. */
  textures: Id[];
  /** The channel configuration of each Sidechain Mix. */
  sidechainMixes: Map<Id, number>;
  bankNames: Map<Id, string>;
  /** The library that holds each kind of plug-in. Only the Init bank has any. */
  pluginLibraries: Map<number, string>;
  diagnostics: Diagnostic[];
}

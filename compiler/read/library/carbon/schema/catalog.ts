import { z } from "zod";
import { eventKind, flag, list, object, ref, table, unused, whole } from "../../schema/values.ts";

/** What Carbon says of a file, beside its path and language. */
export const locatorFields = {
  ...unused("sourceID mediaType mimeType byteLength checksum essential url bankID languageID"),
  logicalPath: z.string().optional(),
  storagePath: z.string().optional(),
  resPath: z.string().optional(),
  prepared: flag.default(false),
};

const byteRange = object({
  ...unused("sourceID mediaType"),
  bank: z.string(),
  offset: whole(0, 2 ** 32),
  byteLength: whole(1, 2 ** 32),
  language: z.string().nullish(),
});

export const catalogFields = {
  ...unused(`generator generatedAt hasOptionalEnrichment
    sourceTarget sourceGame sourceProvider sourceBuild`),
  schema: z.literal("carbonenginejs.audioLibrary").optional(),
  schemaVersion: z.literal([1, 2]).optional(),
  metadata: object({
    ...unused("SoundBanks WemFileIDs"),
    Events: table(
      object({
        ...unused("maxRadiusAttenuation isVital"),
        eventID: ref.optional(),
        soundbanks: list(z.string().min(1)),
        isLoop: flag.default(false),
        is2D: flag.default(false),
        eventsStoppedBy: list(z.string()),
        kind: eventKind,
      }),
    ),
  }).prefault({}),
  embeddedMedia: table(z.union([byteRange, z.array(byteRange)])),
  eventMedia: table(z.array(ref)),
  eventMediaLanguage: z.string().default(""),
};

/** Whether Carbon's tools wrote it, so that it may hold keys of theirs that are not known here. */
export function isFromCarbon(json: unknown): boolean {
  const { schema, metadata, generator } = json as Record<string, unknown>;
  return !!((schema && metadata) || generator);
}

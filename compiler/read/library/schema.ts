import { z } from "zod";
import { programs } from "./schema/actions.ts";
import { busCatalogs, namedBus, stateTransitions } from "./schema/buses.ts";
import { attenuation } from "./schema/mixing.ts";
import { music } from "./schema/music.ts";
import { edge, edgeTo, node } from "./schema/nodes.ts";
import { duration, flag, list, object, ref, table, unused, whole } from "./schema/values.ts";

const kind = z
  .enum(["oneshot", "continuous"])
  .optional()
  .describe('A "oneshot" whose end cannot be proved is an error.');

const eventDetails = object({
  kind,
  play: z.union([ref.transform((nodeId) => [edgeTo(nodeId)]), z.array(edge)]).optional(),
  limit: object({
    maxInstances: whole(0, 65_535).default(0).describe("0 is no limit."),
    cooldownMs: duration.default(0),
    scope: z.enum(["game-object", "global"]).default("global"),
  }).optional(),
});

const event = z
  .union([ref, z.array(edge), eventDetails])
  .transform((given): z.output<typeof eventDetails> => {
    if (typeof given === "string") return { play: [edgeTo(given)] };
    return Array.isArray(given) ? { play: given } : given;
  });

const sfxFields = { events: table(event), programs, nodes: table(node), stateTransitions };

const fileFields = {
  ...unused("sourceID mediaType mimeType byteLength checksum essential url bankID languageID"),
  path: z.string().min(1).optional().describe("Relative to the library."),
  logicalPath: z.string().optional(),
  storagePath: z.string().optional(),
  resPath: z.string().optional(),
  language: z.string().nullish(),
  prepared: flag.default(false),
};

const fileRecord = object(fileFields);
const file = z
  .union([z.string().min(1), fileRecord])
  .transform((given) => (typeof given === "string" ? fileRecord.parse({ path: given }) : given));

const byteRange = object({
  ...unused("sourceID mediaType"),
  bank: z.string(),
  offset: whole(0, 2 ** 32),
  byteLength: whole(1, 2 ** 32),
  language: z.string().nullish(),
});

export const librarySchema = object({
  ...unused(`$schema $comment generator generatedAt hasOptionalEnrichment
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
        kind,
      }),
    ),
  }).prefault({}),
  media: table(z.union([file, z.array(file)])).describe("WAV, FLAC, Ogg, MP3 or WEM files."),
  banks: table(file),
  embeddedMedia: table(z.union([byteRange, z.array(byteRange)])),
  eventMedia: table(z.array(ref)),
  eventMediaLanguage: z.string().default(""),
  sfx: object({
    ...unused("generator"),
    schemaVersion: z.literal([1, 2]).optional(),
    ...sfxFields,
  }).optional(),
  // A bare program holds these itself.
  ...sfxFields,
  music: music.prefault({}),
  buses: table(namedBus),
  attenuations: table(attenuation),
  parameters: table(
    object({
      defaultValue: z.number().optional(),
      min: z.number().optional(),
      max: z.number().optional(),
    }),
  ),
  ...busCatalogs,
});

export type LibraryJson = z.output<typeof librarySchema>;
export type SfxJson = Pick<LibraryJson, keyof typeof sfxFields>;
export type FileJson = z.output<typeof fileRecord>;

/** The JSON Schema that editors complete a library from. */
export function libraryJsonSchema(): object {
  const schema = z.toJSONSchema(librarySchema, { io: "input", target: "draft-7", reused: "ref" });
  return { title: "Bankroll library", ...schema };
}

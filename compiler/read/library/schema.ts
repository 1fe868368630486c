import { z } from "zod";
import { busCatalogs } from "./carbon/schema/buses.ts";
import { catalogFields, locatorFields } from "./carbon/schema/catalog.ts";
import { programs } from "./schema/actions.ts";
import { namedBus, stateTransitions } from "./schema/buses.ts";
import { music } from "./schema/music.ts";
import { edge, edgeTo, node } from "./schema/nodes.ts";
import { attenuation } from "./schema/placing.ts";
import { projectFields } from "./schema/project.ts";
import { duration, eventKind, object, ref, table, unused, whole } from "./schema/values.ts";

const eventDetails = object({
  kind: eventKind,
  banks: z
    .array(z.string().min(1))
    .min(1)
    .optional()
    .describe("By default one, named after the file."),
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

const fileRecord = object({
  path: z.string().min(1).optional().describe("Relative to the library."),
  language: z.string().nullish(),
  ...locatorFields,
});
const file = z
  .union([z.string().min(1), fileRecord])
  .transform((given) => (typeof given === "string" ? fileRecord.parse({ path: given }) : given));

export const librarySchema = object({
  ...unused("$schema $comment"),
  media: table(z.union([file, z.array(file)])).describe("WAV, FLAC, Ogg, MP3 or WEM files."),
  banks: table(file),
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
  ...projectFields,
  ...catalogFields,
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

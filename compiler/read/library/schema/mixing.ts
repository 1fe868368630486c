import { z } from "zod";
import { SYNC_POINTS } from "../codes.ts";
import { effect } from "./effects.ts";
import { anyInput } from "./inputs.ts";
import { positioning } from "./placing.ts";
import { properties, propertyChanges, propertyName, propertyRanges } from "./properties.ts";
import {
  between,
  cents,
  curve,
  curveInput,
  curveShape,
  decibels,
  filter,
  list,
  object,
  percent,
  range,
  ref,
  rising,
  table,
  unused,
  whole,
} from "./values.ts";

const gainPoints = rising(
  object({
    x: z.number(),
    gain: between(0, 1).optional(),
    gainDb: z.number().max(200).optional(),
    interpolation: curveShape,
  }),
).refine(
  (items) => {
    const units = items.map(({ gain, gainDb }) => [gain !== undefined, gainDb !== undefined]);
    return units.every(([linear, logarithmic]) => linear !== logarithmic && linear === units[0][0]);
  },
  { error: "needs gain on every point, or gainDb on every point" },
);

const ranges = list(range);

/** What nodes and edges share. */
export const gainFields = {
  gainDb: decibels.default(0),
  gainDbRanges: ranges,
  gainCurves: list(object({ ...curveInput, ...anyInput, points: gainPoints })),
  rtpcCurves: list(
    object({
      ...curve,
      ...anyInput,
      ...unused("curveId"),
      property: propertyName.default("volume"),
    }),
  ),
};

export const stateValues = {
  gainDb: decibels.optional(),
  pitchCents: cents.optional(),
  lowPass: filter.optional(),
  highPass: filter.optional(),
  properties: propertyChanges,
};

export const send = object({
  ...unused("slotIndex"),
  targetBusId: ref,
  gainDb: decibels.default(0),
  lowPass: percent.default(0),
  highPass: percent.default(0),
  dynamic: z.boolean().default(false),
});

/** What nodes, music and named buses share. */
export const mixFields = {
  ...gainFields,
  pitchCents: cents.default(0),
  lowPass: filter.default(0),
  highPass: filter.default(0),
  stateProperties: list(
    object({
      group: ref,
      changeAt: z.enum(SYNC_POINTS).optional().describe("While music plays."),
      cases: table(object(stateValues)),
    }),
  ),
  properties,
  effects: z.array(effect).optional().describe("In order. On a node, each voice has its own."),
  sends: z.array(send).max(4).optional(),
  gameSends: z.boolean().optional().describe("Follows the sends that the game sets on an emitter."),
  limit: object({
    maxInstances: whole(1, 65_535),
    scope: z.enum(["game-object", "global"]).default("global"),
    behavior: z.enum(["stop-oldest", "reject-newest"]).default("stop-oldest"),
    overLimit: z.enum(["kill", "virtual"]).optional().describe('"virtual" follows `virtual`.'),
    ignoresParent: z.boolean().optional(),
  }).optional(),
  reflectionsBus: ref.optional(),
  spatial: z.boolean().optional(),
  centerPercent: between(0, 100).optional().describe("Its share in a centre speaker."),
  attenuation: ref.optional().describe("A key of `attenuations`."),
  positioning: positioning.optional(),
};

export const nodeFields = {
  ...mixFields,
  pitchCentsRanges: ranges,
  lowPassRanges: ranges,
  highPassRanges: ranges,
  bus: ref.optional().describe("A key of `buses`, or a bus of the banks."),
  priority: percent.optional().describe("Under a limit, the lowest goes first. 50 by default."),
  priorityDistanceOffset: between(-100, 100).optional().describe("Added at the max distance."),
  propertyRanges,
  virtual: object({
    belowThreshold: z.enum(["continue", "kill", "virtual", "killIfFinite"]).default("virtual"),
    onReturn: z.enum(["fromStart", "fromElapsed", "resume"]).default("fromElapsed"),
  })
    .optional()
    .describe("What a voice does while it is too quiet to hear."),
  normalisesLoudness: z.boolean().optional(),
  hdrEnvelope: z.boolean().optional(),
};

type Output<Fields extends z.ZodRawShape> = z.output<z.ZodObject<Fields>>;
export type GainJson = Output<typeof gainFields>;
export type MixJson = Output<typeof mixFields>;
export type NodeMixJson = Output<typeof nodeFields>;
export type StateValuesJson = Output<typeof stateValues>;
export type SendJson = z.output<typeof send>;

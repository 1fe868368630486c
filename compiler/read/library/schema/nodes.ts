import { z } from "zod";
import { leafFields } from "../carbon/schema/routes.ts";
import { effect, source } from "./effects.ts";
import { anyInput } from "./inputs.ts";
import { noteRules } from "./midi.ts";
import { gainFields, nodeFields } from "./mixing.ts";
import { distanceCurve } from "./placing.ts";
import { propertyName } from "./properties.ts";
import {
  between,
  curve,
  curveShape,
  duration,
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

const SHORTEST_TRIGGER_MS = 21;
const DEFAULT_RELEASE = 0.05;

const fullEdge = object({
  nodeId: ref,
  weight: z.number().positive().optional().describe("Under a random node; 1 by default."),
  ...gainFields,
  delayMs: duration.default(0),
  delayRangeMs: range.optional(),
  probability: percent.default(100),
  fadeInMs: duration.default(0),
  fadeInRangeMs: range.optional(),
  fadeCurve: curveShape,
});

export function edgeTo(nodeId: string): EdgeJson {
  return fullEdge.parse({ nodeId });
}

export const edge = z
  .union([ref, fullEdge])
  .transform((given) => (typeof given === "string" ? edgeTo(given) : given));

export const release = z
  .union([
    between(0, 10),
    z
      .string()
      .regex(/^\d*\.?\d+ ?m?s$/, {
        error: 'must be a number of seconds, or such as "50ms" or "2s"',
      })
      .transform((text) => parseFloat(text) / (text.endsWith("ms") ? 1000 : 1))
      .pipe(between(0, 10)),
  ])
  .default(DEFAULT_RELEASE)
  .describe('How long a stop with no fade takes: seconds, or such as "50ms".');

const common = {
  ...nodeFields,
  initialDelayMs: duration.default(0),
  initialDelayRangesMs: list(range),
  midi: noteRules.optional(),
  mixer: ref.optional().describe("A node of the type mixer, whose settings it inherits."),
};

const voiceFields = {
  ...common,
  ...leafFields,
  voiceLimit: object({
    ...unused("counterId"),
    scope: z.literal("game-object"),
    maxInstances: z.literal(1),
    behavior: z.literal("reject-newest"),
  }).optional(),
};

export const sound = object({
  type: z.literal("sound"),
  mediaId: ref.optional().describe("A key of `media`."),
  source: source.optional().describe("A generator, in place of media."),
  external: ref.optional().describe("An external source, in place of media."),
  streamed: z.boolean().optional(),
  loop: z.boolean().optional(),
  playCount: whole(1, 32_767).optional(),
  playCountRange: range.optional(),
  playbackRate: between(0.25, 4).default(1),
  dryVolumeCurve: distanceCurve.optional(),
  sourceEffects: z.array(effect).optional(),
  release,
  ...voiceFields,
});

const playlistFields = {
  ...common,
  children: z.array(edge).min(1),
  scope: z.enum(["object", "global"]).default("object"),
  continuous: object({
    loopCount: whole(0, 32_767).default(1).describe("0 is endless."),
    loopCountRange: range.optional(),
    transition: z
      .enum([
        "disabled",
        "delay",
        "trigger-rate",
        "crossfade-amplitude",
        "crossfade-power",
        "sample-accurate",
      ])
      .default("disabled"),
    transitionMs: duration.default(0),
    transitionRangeMs: range.optional(),
    resetPlaylistEachPlay: z.boolean().default(true),
  })
    .refine(
      (given) => given.transition !== "trigger-rate" || given.transitionMs >= SHORTEST_TRIGGER_MS,
      {
        error: `needs a transitionMs of at least ${SHORTEST_TRIGGER_MS} for a trigger rate`,
      },
    )
    .refine(
      ({ transition, transitionMs, transitionRangeMs }) =>
        !["disabled", "sample-accurate"].includes(transition) ||
        !(transitionMs || transitionRangeMs),
      {
        error: 'has a time that its transition does not use. For a gap, set transition to "delay"',
      },
    )
    .optional(),
};

const crossfade = rising(object({ x: z.number(), gain: between(0, 1), interpolation: curveShape }));

const blendTrack = object({
  crossfade: object(anyInput).optional().describe("What its children's gains follow."),
  children: table(crossfade.nullable()).describe("Each with its gains, or null."),
  rtpcCurves: list(object({ ...curve, ...anyInput, property: propertyName.default("volume") })),
});

export const node = z.discriminatedUnion("type", [
  sound,
  object({ type: z.literal("silence"), ...common }),
  object({ type: z.literal("timed-silence"), durationMs: duration.positive(), ...voiceFields }),
  object({
    type: z.literal("random"),
    mode: z.enum(["random", "shuffle"]).default("random"),
    avoidRepeat: whole(0, 65_535).default(0),
    ...playlistFields,
  }),
  object({
    type: z.literal("sequence"),
    loop: z.boolean().default(true),
    reversesAtEnd: z.boolean().default(false),
    ...playlistFields,
  }),
  object({
    type: z.literal("switch"),
    scope: z.enum(["switch", "state"]).default("switch"),
    group: ref,
    cases: z
      .record(z.string().min(1), z.union([edge, z.array(edge)]))
      .refine((cases) => Object.keys(cases).length > 0, { error: "needs at least one case" }),
    default: edge.optional(),
    continuous: object({
      transitions: table(object({ fadeOutMs: duration.default(0), fadeInMs: duration.default(0) })),
    }).optional(),
    childSettings: table(
      object({
        firstOnly: z.boolean().default(false).describe("Plays only after the value has changed."),
        continuesAcrossChanges: z.boolean().default(false),
        playsToEnd: z.boolean().default(false),
      }),
    ),
    ...common,
  }),
  object({
    type: z.literal(["parallel", "blend"]),
    children: z.array(edge),
    tracks: list(blendTrack),
    continuous: z.boolean().default(false).describe("A child plays only while its gain is up."),
    ...common,
  }),
  object({ type: z.literal("mixer"), ...common }),
]);

export type EdgeJson = z.output<typeof fullEdge>;
export type NodeJson = z.output<typeof node>;
export type NodeOf<Type> = Extract<NodeJson, { type: Type }>;

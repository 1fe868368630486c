import { z } from "zod";
import type { ObstacleCurve } from "../../../model/nodes.ts";
import { propertiesReaching } from "../../../model/properties.ts";
import { anyInput } from "./inputs.ts";
import {
  between,
  curve,
  duration,
  list,
  object,
  percent,
  points,
  scaling,
  shapeOf,
} from "./values.ts";

export const distanceCurve = object({ scaling: scaling.default(0), points });

export const OBSTACLE_CURVES = (
  ["obstruction", "occlusion", "diffraction", "transmission"] as const
).flatMap((obstacle) =>
  (["Volume", "LowPass", "HighPass", "Shelf"] as const).map(
    (aspect) => `${obstacle}${aspect}` as const,
  ),
);

/** One for each of the model's, over 0 to 100. */
export function obstacleCurves<Curve extends z.ZodType>(
  each: Curve,
): Record<ObstacleCurve, z.ZodOptional<Curve>> {
  return shapeOf(OBSTACLE_CURVES, () => each.optional());
}

export const attenuation = object({
  maxDistance: z
    .number()
    .positive()
    .default(100)
    .describe("Where the default volume curve is silent."),
  volume: distanceCurve.optional().describe("dB over distance."),
  sendVolume: distanceCurve.optional().describe("dB over distance; `volume` by default."),
  gameSendVolume: distanceCurve.optional().describe("`sendVolume` by default."),
  lowPass: distanceCurve.optional(),
  highPass: distanceCurve.optional(),
  shelf: distanceCurve.optional().describe("The dual-shelf filter's dB over distance."),
  spread: distanceCurve.optional(),
  focus: distanceCurve.optional(),
  heightSpread: z.boolean().optional().describe("True by default."),
  ...obstacleCurves(z.union([z.literal("project"), distanceCurve])),
  cone: object({
    innerDegrees: between(0, 360).default(90),
    outerDegrees: between(0, 360).default(245),
    gainDb: between(-200, 0).default(-6),
    lowPass: percent.default(0),
    highPass: percent.default(0),
    rtpcCurves: list(
      object({ ...curve, ...anyInput, property: z.enum(propertiesReaching("cone")) }),
    ),
  }).optional(),
});

const vector = { x: z.number().default(0), y: z.number().default(0), z: z.number().default(0) };

const automation = object({
  relativeTo: z.enum(["emitter", "listener"]).default("listener"),
  order: z.enum(["sequence", "random"]).default("sequence"),
  continuous: z.boolean().default(false),
  newPathForEachSound: z.boolean().default(false),
  loop: z.boolean().default(false),
  transitionMs: duration.default(0),
  paths: z
    .array(
      object({
        points: z
          .array(object({ ...vector, durationMs: duration.default(0) }))
          .min(1)
          .describe("x is right, y up and z ahead. Each has the time to the next."),
        randomRange: object(vector).prefault({}),
      }),
    )
    .min(1),
});

export const positioning = object({
  panner: z
    .enum(["direct", "balanceFade", "steering"])
    .default("direct")
    .describe("The last two follow the properties panX, panY and panZ."),
  spatialisation: z
    .enum(["none", "position", "positionAndOrientation"])
    .optional()
    .describe('"position" by default, where it is spatial.'),
  attenuationEnabled: z.boolean().default(true),
  holdEmitter: z.boolean().default(false),
  holdListenerOrientation: z.boolean().default(false),
  diffraction: z.boolean().default(false),
  automation: automation.optional().describe("Paths that it follows. It makes the sound spatial."),
});

export type AttenuationJson = z.output<typeof attenuation>;
export type DistanceCurveJson = z.output<typeof distanceCurve>;
export type PositioningJson = z.output<typeof positioning>;

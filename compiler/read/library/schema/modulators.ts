import { z } from "zod";
import { LFO_WAVEFORMS } from "../../../../runtime-kernel/link/syncs/modulator.ts";
import type { ModulatorProperty } from "../../../model/plugins.ts";
import { anyInput, envelopeFields } from "./inputs.ts";
import {
  between,
  curve,
  duration,
  list,
  object,
  percent,
  range,
  ref,
  shapeOf,
  table,
  whole,
} from "./values.ts";

/** The library's key for each of the model's properties. Those in `Ms` are seconds there. */
export const MODULATOR_KEYS = {
  depth: "depth",
  frequency: "frequency",
  waveform: "waveform",
  smoothing: "smoothing",
  pulseWidth: "pulseWidth",
  initialPhase: "initialPhase",
  attack: "attackMs",
  attackCurve: "attackCurve",
  decay: "decayMs",
  sustainLevel: "sustainLevel",
  sustainTime: "sustainMs",
  release: "releaseMs",
  duration: "durationMs",
  loops: "loopCount",
  playbackRate: "playbackRate",
  initialDelay: "initialDelayMs",
} as const satisfies Record<ModulatorProperty, string>;

export type ModulatorKey = (typeof MODULATOR_KEYS)[ModulatorProperty];

const lfoFields = {
  depth: percent.default(100),
  frequency: between(0, 20_000).default(1).describe("In Hz."),
  waveform: z
    .enum(LFO_WAVEFORMS)
    .default("sine")
    .transform((name) => LFO_WAVEFORMS.indexOf(name)),
  smoothing: percent.default(0),
  pulseWidth: percent.default(50),
  initialPhase: between(-180, 180).default(0).describe("In degrees."),
  attackMs: duration.default(0),
};

const timeFields = {
  durationMs: duration.positive().default(1000),
  loopCount: whole(0, 32_767).default(1).describe("0 is endless."),
  playbackRate: between(0.25, 4).default(1),
  initialDelayMs: duration.default(0),
  stopsPlayback: z.boolean().default(true),
};

/** What can vary the settings among `fields`. */
function controlsOf(fields: object) {
  const keys = Object.values(MODULATOR_KEYS).filter((key) => key in fields);
  const changes = object(shapeOf(keys, () => z.number().optional()));
  return {
    scope: z.enum(["voice", "event", "game-object", "global"]).default("voice"),
    ranges: object(shapeOf(keys, () => range.optional())).optional(),
    rtpcCurves: list(object({ ...curve, ...anyInput, property: z.enum(keys) })),
    stateProperties: list(object({ group: ref, cases: table(changes) })),
  };
}

export const modulator = z.discriminatedUnion("type", [
  object({ type: z.literal("lfo"), ...lfoFields, ...controlsOf(lfoFields) }),
  object({ type: z.literal("envelope"), ...envelopeFields, ...controlsOf(envelopeFields) }),
  object({ type: z.literal("time"), ...timeFields, ...controlsOf(timeFields) }),
]);

export type ModulatorJson = z.output<typeof modulator>;

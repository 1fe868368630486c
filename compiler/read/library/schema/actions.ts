import { z } from "zod";
import { effect } from "./effects.ts";
import { edge } from "./nodes.ts";
import { EFFECT_SLOTS } from "./properties.ts";
import {
  cents,
  curveShape,
  decibels,
  duration,
  filter,
  list,
  object,
  percent,
  range,
  ref,
  whole,
} from "./values.ts";

const delayed = {
  delayMs: duration.default(0),
  delayRangeMs: range.optional(),
  probability: percent.default(100),
};

const timing = {
  ...delayed,
  transitionMs: duration.default(0),
  transitionRangeMs: range.optional(),
  curve: curveShape,
};

const scope = z.enum(["game-object", "global"]).optional();
const targetFlags = whole(0, 1).optional().describe("1 where the target is a bus.");

const reach = {
  ...timing,
  targetId: ref.optional().describe("A node or a bus."),
  targetFlags,
  scope: scope.describe('By default "global" for a bus, and otherwise "game-object".'),
  mode: z.enum(["element", "all", "all-except"]).default("element"),
  exceptions: list(z.union([ref, object({ targetId: ref, targetFlags })])),
};

const valueMode = z.enum(["absolute", "relative"]).default("absolute");
const setting = { ...reach, valueMode };
const parameter = {
  ...timing,
  rtpc: ref,
  scope,
  bypassTransition: z.boolean().default(false),
  defaultValue: z.number().optional(),
};

const slot = whole(0, EFFECT_SLOTS - 1);
const slots = z
  .array(z.union([slot, z.literal("all")]))
  .min(1)
  .default(["all"])
  .describe('"all" is a flag of its own, over the slots\' flags.');
const onDevice = z.boolean().default(false).describe('With the mode "all": on deviceEffects.');

export const action = z.discriminatedUnion("kind", [
  object({ kind: z.literal("play"), child: edge }),
  object({ kind: z.literal(["switch", "state"]), group: ref, value: ref, ...delayed }),
  object({ kind: z.literal("trigger"), trigger: ref, scope, ...delayed }),
  object({
    kind: z.literal(["stop", "pause", "resume"]),
    actionFlags: whole(0, 7).optional(),
    ...reach,
  }),
  object({
    kind: z.literal(["set-voice-volume", "set-bus-voice-volume"]),
    volumeDb: decibels,
    volumeRangeDb: range.optional(),
    ...setting,
  }),
  object({
    kind: z.literal("set-bus-volume"),
    busVolumeDb: decibels,
    busVolumeRangeDb: range.optional(),
    ...setting,
  }),
  object({
    kind: z.literal("set-voice-pitch"),
    pitchCents: cents,
    pitchRangeCents: range.optional(),
    ...setting,
  }),
  object({
    kind: z.literal("set-voice-low-pass"),
    lowPass: filter,
    lowPassRange: range.optional(),
    ...setting,
  }),
  object({
    kind: z.literal("set-voice-high-pass"),
    highPass: filter,
    highPassRange: range.optional(),
    ...setting,
  }),
  object({
    kind: z.literal([
      "reset-voice-volume",
      "reset-bus-volume",
      "reset-voice-pitch",
      "reset-voice-low-pass",
      "reset-voice-high-pass",
    ]),
    ...reach,
  }),
  object({
    kind: z.literal("set-game-parameter"),
    gameParameterValue: z.number(),
    gameParameterRange: range.optional(),
    valueMode,
    ...parameter,
  }),
  object({ kind: z.literal("reset-game-parameter"), ...parameter }),
  object({ kind: z.literal("post-event"), event: ref, ...delayed }),
  object({
    kind: z.literal([
      "break",
      "mute",
      "unmute",
      "release-envelope",
      "reset-playlist",
      "enable-states",
      "disable-states",
    ]),
    ...reach,
  }),
  object({
    kind: z.literal("seek"),
    positionMs: duration.optional(),
    positionPercent: percent.optional(),
    positionRange: range.optional().describe("In the position's own unit."),
    snapsToMarker: z.boolean().default(false),
    ...reach,
  }).refine((given) => (given.positionMs === undefined) !== (given.positionPercent === undefined), {
    error: "needs one of positionMs and positionPercent",
  }),
  object({
    kind: z.literal("bypass-effect"),
    slots,
    bypassed: z.boolean().default(true),
    ...reach,
  }),
  object({ kind: z.literal("reset-bypass-effect"), slots, ...reach }),
  object({
    kind: z.literal("set-effect"),
    slot: slot.default(0),
    effect: effect.nullable().describe("null empties the slot."),
    onDevice,
    ...reach,
  }),
  object({
    kind: z.literal("reset-effect"),
    slot: z.union([slot, z.literal("all")]).default("all"),
    onDevice,
    ...reach,
  }),
]);

export const programs = z.record(z.string().min(1), z.array(action)).default({});

export type ActionJson = z.output<typeof action>;

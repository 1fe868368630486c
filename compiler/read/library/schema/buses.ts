import { z } from "zod";
import { mixFields } from "./mixing.ts";
import { between, curveShape, duration, list, object, ref } from "./values.ts";

export const busType = z.enum(["audio-bus", "auxiliary-bus"]).default("audio-bus");
export const volumeKind = z.enum(["voice-volume", "bus-volume"]);

export const stateTransitions = list(
  object({
    groupId: ref.optional(),
    group: ref.optional(),
    defaultTransitionMs: duration.default(0),
    states: list(object({ stateId: ref.optional(), state: ref.optional() })),
    transitions: list(
      object({
        fromId: ref.optional(),
        from: ref.optional(),
        toId: ref.optional(),
        to: ref.optional(),
        transitionMs: duration,
      }),
    ),
  }),
);

export const ducks = list(
  object({
    targetBusId: ref,
    volumeDb: between(-200, 0).default(-6),
    fadeOutMs: duration.default(250),
    fadeInMs: duration.default(500),
    curve: curveShape,
    targetProperty: volumeKind.default("voice-volume"),
  }),
).describe("The buses to turn down while this one plays.");

const { gainDbRanges: _, ...busMixFields } = mixFields;

export const namedBus = object({
  type: busType,
  parent: ref.optional().describe("The master bus by default."),
  channels: z
    .literal([1, 2, 4, 6, 8])
    .optional()
    .describe("The most that it mixes in. Its parent's by default."),
  ducks,
  recoveryMs: duration.default(0).describe("From its last sound until ducked buses fade in."),
  maxDuckVolumeDb: between(-200, 0).optional().describe("The most that its ducks take together."),
  hdr: object({
    thresholdDb: between(-200, 200).default(0),
    ratio: between(1, 100).default(100),
    releaseMs: duration.default(0),
    exponentialRelease: z.boolean().default(true),
    output: object({ rtpc: ref, min: z.number().default(0), max: z.number().default(100) })
      .optional()
      .describe("A game parameter that follows the top of the window."),
  }).optional(),
  ...busMixFields,
});

export type DucksJson = z.output<typeof ducks>;
export type BusJson = z.output<typeof namedBus>;

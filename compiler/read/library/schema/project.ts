import { z } from "zod";
import { GROUP_KINDS, TREE_MODES } from "../codes.ts";
import { effect } from "./effects.ts";
import { midiInput } from "./inputs.ts";
import { modulator } from "./modulators.ts";
import { distanceCurve, obstacleCurves } from "./placing.ts";
import { between, duration, object, percent, ref, rising, table, whole } from "./values.ts";

const rate = z.number().positive().describe("In units a second.");

const parameter = object({
  defaultValue: z.number().optional(),
  min: z.number().optional(),
  max: z.number().optional(),
  ramp: z
    .discriminatedUnion("type", [
      object({ type: z.literal("slew"), up: rate, down: rate }),
      object({ type: z.literal("filter"), upMs: duration, downMs: duration }),
    ])
    .optional(),
  builtIn: z
    .enum([
      "distance",
      "azimuth",
      "elevation",
      "emitterCone",
      "obstruction",
      "occlusion",
      "listenerCone",
      "diffraction",
      "transmission",
    ])
    .optional()
    .describe("The engine sets it on each emitter."),
});

const drivenSwitch = object({
  rtpc: ref.optional().describe("The game parameter that sets it."),
  midi: midiInput,
  steps: rising(object({ x: z.number(), value: ref })).describe("Each holds up to the next."),
});

const dialoguePath = object({
  nodeId: ref.nullable().describe("null plays nothing."),
  weight: percent.default(50),
  probability: percent.default(100),
});

const dialogueEvent = object({
  argumentGroups: z
    .array(object({ groupId: ref, groupType: z.enum(GROUP_KINDS).default("switch") }))
    .min(1)
    .max(32),
  mode: z.enum(TREE_MODES).default("bestMatch"),
  probability: percent.default(100),
  cases: table(
    z
      .union([ref, dialoguePath])
      .transform((given) =>
        typeof given === "string" ? dialoguePath.parse({ nodeId: given }) : given,
      ),
  ).describe('A node for each value, as "calm", "calm/day" or "*".'),
});

/** What a Wwise project holds beside its sounds, buses and events. */
export const projectFields = {
  parameters: table(parameter),
  drivenSwitches: table(drivenSwitch).describe("Switch groups that follow a value."),
  modulators: table(modulator),
  dialogueEvents: table(dialogueEvent),
  deviceEffects: z.array(effect).optional().describe("On the output, after the master bus."),
  projectSettings: object({
    volumeThresholdDb: between(-200, 0).optional().describe("-80 by default."),
    maxVoices: whole(0, 65_535).optional().describe("256 by default; 0 is no limit."),
    filters: z.enum(["sum", "highest"]).optional(),
    shelfEmphasis: between(-1, 1).optional().describe("Of every dual-shelf filter; 0 by default."),
    ...obstacleCurves(distanceCurve),
  }).prefault({}),
};

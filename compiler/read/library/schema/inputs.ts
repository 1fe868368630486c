import { z } from "zod";
import { note } from "./midi.ts";
import { between, duration, object, percent, ref } from "./values.ts";

export const envelopeFields = {
  attackMs: duration.default(0),
  attackCurve: percent.default(50),
  decayMs: duration.default(0),
  sustainLevel: between(0, 100).default(100),
  sustainMs: duration.optional().describe("Without it, it sustains until its note-off."),
  releaseMs: duration.default(0),
  trigger: z.enum(["play", "note-off"]).default("play"),
  stopsPlayback: z.boolean().default(true),
};
const envelope = object(envelopeFields);

export const midiInput = z
  .union([z.enum(["key", "velocity", "frequency", "aftertouch", "pitchBend"]), note])
  .optional()
  .describe("In place of rtpc. A number is a controller, and a bend is -1 to 1.");

/** A curve has one of these. */
export const anyInput = {
  rtpc: ref.optional().describe("The game parameter."),
  midi: midiInput,
  envelope: envelope.optional().describe("In place of rtpc: each voice's own, from 0 to 1."),
  modulator: ref.optional().describe("In place of rtpc: a key of `modulators`."),
  switchGroup: ref.optional().describe("In place of rtpc: x is its value's ID."),
  stateGroup: ref.optional().describe("In place of rtpc: x is its value's ID."),
};

export type EnvelopeJson = z.output<typeof envelope>;
export type AnyInputJson = z.output<z.ZodObject<typeof anyInput>>;

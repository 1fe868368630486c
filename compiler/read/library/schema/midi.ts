import { z } from "zod";
import { between, duration, object, percent, ref, whole } from "./values.ts";

const note = whole(0, 127);
const span = object({ min: note.default(0), max: note.default(127) }).refine(
  ({ min, max }) => min <= max,
  { error: "has a min above its max" },
);

export const noteRules = object({
  keys: span.optional(),
  velocities: span.optional(),
  channels: z.array(whole(1, 16)).optional(),
  transposition: whole(-127, 127).default(0).describe("In semitones, before the filters."),
  velocityOffset: whole(-127, 127).default(0),
  rootNote: note.nullish().describe("The key that plays it unchanged; null turns tracking off."),
  playOn: z.enum(["note-on", "note-off"]).optional(),
  breakOnNoteOff: z.boolean().optional().describe("A loop plays to its end, and is not cut."),
}).describe("How it takes MIDI notes.");

export const clipFields = {
  midiTarget: ref.optional().describe("The node that MIDI clips play."),
  midiTempo: z.enum(["hierarchy", "file"]).optional().describe('"hierarchy" by default.'),
};

const envelope = object({
  attackMs: duration.default(0),
  attackCurve: percent.default(50),
  decayMs: duration.default(0),
  sustainLevel: between(0, 100).default(100),
  sustainMs: duration.optional().describe("Without it, it sustains until its note-off."),
  releaseMs: duration.default(0),
  trigger: z.enum(["play", "note-off"]).default("play"),
  stopsPlayback: z.boolean().default(true),
});

/** A curve has one of these three. */
export const anyInput = {
  rtpc: ref.optional().describe("The game parameter."),
  midi: z
    .union([z.enum(["key", "velocity", "frequency", "aftertouch", "pitchBend"]), note])
    .optional()
    .describe("In place of rtpc. A number is a controller, and a bend is -1 to 1."),
  envelope: envelope.optional().describe("In place of rtpc: each voice's own, from 0 to 1."),
};

export type NoteRulesJson = z.output<typeof noteRules>;
export type EnvelopeJson = z.output<typeof envelope>;
export type AnyInputJson = z.output<z.ZodObject<typeof anyInput>>;

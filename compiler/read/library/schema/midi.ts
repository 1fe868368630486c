import { z } from "zod";
import { object, ref, whole } from "./values.ts";

export const note = whole(0, 127);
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

export type NoteRulesJson = z.output<typeof noteRules>;

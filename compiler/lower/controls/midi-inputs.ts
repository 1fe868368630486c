import type { MidiInput } from "../../model/midi.ts";
import type { KnownPlugin } from "../../model/plugins.ts";
import type { Curve, Id, Rtpc } from "../../model/values.ts";
import { midiInputFor } from "../analysis/midi.ts";
import type { Place } from "../analysis/survey.ts";
import { call } from "../code/call.ts";
import type { Call, Declaration } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import type { Lowering } from "../lowering.ts";

/** Where none has been sent: a full middle C, and General MIDI's volume, pan and expression. */
const RESTING: Partial<Record<MidiInput, number>> = {
  key: 60,
  velocity: 127,
  frequency: 261.6256,
  7: 100,
  10: 64,
  11: 127,
};

/** Above the highest key. */
const TOP_FREQUENCY = 20_000;

export function lowerMidiInput(
  lowering: Lowering,
  id: Id,
  owner: Place,
): Declaration<Kernel.Sync> | undefined {
  const reads = midiInputFor(lowering, id);
  if (reads === undefined) {
    const predicate = `has a curve driven by MIDI input ${id}, which is unknown, so it is left out.`;
    return lowering.cannot("WARN_UNKNOWN_PARAMETER", owner, predicate);
  }
  const name = typeof reads === "number" ? `controller${reads}` : reads;
  return lowering.declare({ role: "midiInput", type: "Sync", id: name, name }, () =>
    call("midiInput", { reads, defaultValue: RESTING[reads] }),
  );
}

/** Wwise draws a curve over its input's whole range, and the kernel's bend is −1 to 1. */
export function inKernelRange(lowering: Lowering, { input, curve }: Rtpc): Curve {
  if (input.kind !== "midi" || midiInputFor(lowering, input.id) !== "pitchBend") return curve;
  const [low, high] = [curve.points[0].x, curve.points.at(-1)!.x];
  if ((low >= -1 && high <= 1) || low === high) return curve;
  const points = curve.points.map((at) => ({ ...at, x: (2 * (at.x - low)) / (high - low) - 1 }));
  return { ...curve, points };
}

/** Gives Synth One its note's frequency, if it is or can be in the mode that follows notes. */
export function noteFrequencyModifiers(
  { name, settings, from }: KnownPlugin,
  varied: Set<string>,
): Call<Kernel.Modifier>[] {
  const follows = settings.frequencyMode === "midiNote" || varied.has("frequencyMode");
  if (from || name !== "synthOne" || !follows) return [];
  const input = call("midiInput", { reads: "frequency" });
  const points = [0, TOP_FREQUENCY].map((hertz) => [hertz, hertz] as const);
  return [call("rtpc", { property: "noteFrequency", input, points })];
}

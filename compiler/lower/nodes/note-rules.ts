import type { Node } from "../../model/nodes.ts";
import type { Range } from "../../model/values.ts";
import { hasNoteRules, NOTE_OFFSETS } from "../analysis/midi.ts";
import { placeOf } from "../analysis/survey.ts";
import { call } from "../code/call.ts";
import type { Declaration } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet, listOf, valuesOf } from "../code/values.ts";
import { lowerModifiers } from "../controls/modifiers.ts";
import type { Lowering } from "../lowering.ts";

function boundsOf(range: Range | undefined): readonly [number, number] | undefined {
  return range && [range.min, range.max];
}

/** How a node takes MIDI notes: its own rules, or else those of the nearest above that has any. */
export function lowerNoteRules(
  lowering: Lowering,
  node: Node | undefined,
): Declaration<Kernel.NoteRules> | undefined {
  const owner = node && lowering.lineage(node).find(hasNoteRules);
  if (!owner) return undefined;
  const place = placeOf("node", owner);
  return lowering.declare(lowering.headOf("notes", "NoteRules", place), () => {
    const events = lowering.overrider(owner, "noteEvents")?.noteEvents;
    const tracking = lowering.overrider(owner, "noteTracking")?.noteTracking;
    const { keys, velocities, channels } = owner.noteFilter ?? {};
    return call("noteRules", {
      id: owner.id,
      parent: lowerNoteRules(lowering, lowering.title.nodes.get(owner.parent ?? 0)),
      ...valuesOf(owner, NOTE_OFFSETS),
      modifiers: listOf(lowerModifiers(lowering, owner, NOTE_OFFSETS, place)),
      keys: boundsOf(keys),
      velocities: boundsOf(velocities),
      channels,
      rootNote: tracking?.enabled ? tracking.rootNote : undefined,
      playsOnNoteOff: ifSet(events?.playsOnNoteOff),
      breaksOnNoteOff: ifSet(events?.breaksOnNoteOff),
    });
  });
}

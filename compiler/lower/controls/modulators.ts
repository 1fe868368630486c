import type { Modulator } from "../../model/plugins.ts";
import type { Id } from "../../model/values.ts";
import { propertiesOf, stopsPlayback } from "../analysis/modulators.ts";
import { placeOf, type Place } from "../analysis/survey.ts";
import { call, ifSet, listOf, unless, type Declaration } from "../code.ts";
import type { Lowering } from "../lowering.ts";
import { lowerModifiers, reportUnknownControls } from "./modifiers.ts";

/** The modulator that a curve of `owner` reads. On a bus it is global, whatever its scope. */
export function lowerModulator(lowering: Lowering, id: Id, owner: Place): Declaration | undefined {
  const authored = lowering.title.modulators.get(id);
  if (!authored) {
    const predicate = `uses ${lowering.label({ kind: "modulator", id })}, which no bank holds. Add its bank to the input.`;
    return lowering.cannot("WARN_MISSING_OBJECT", owner, predicate);
  }
  if (authored.kind === "envelope" && authored.trigger === "noteOff") {
    const predicate = "has an envelope that only a MIDI note-off starts, which is not played.";
    return lowering.cannot("WARN_MIDI", owner, predicate);
  }
  const modulator: Modulator = owner.kind === "bus" ? { ...authored, scope: "global" } : authored;
  const place = placeOf("modulator", modulator);
  const role = modulator.scope === authored.scope ? "modulator" : "busModulator";
  const declaration = lowering.declare(lowering.headOf(role, "Sync", place), () => {
    reportUnknownControls(lowering, modulator, place);
    const properties = propertiesOf(modulator);
    return call(`${modulator.kind}Modulator`, {
      id,
      scope: unless(modulator.scope, "voice"),
      stopsPlayback: ifSet(stopsPlayback(modulator)),
      ...properties,
      modifiers: listOf(lowerModifiers(lowering, modulator, Object.keys(properties), place)),
    });
  });
  // It has no value yet only while its own curves are being lowered.
  if (declaration.value) return declaration;
  const predicate = `is driven by ${lowering.label(place)}, which it drives in turn, so that curve is left out.`;
  return lowering.cannot("WARN_MODULATOR_CYCLE", owner, predicate);
}

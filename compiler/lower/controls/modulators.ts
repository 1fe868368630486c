import { LFO_WAVEFORMS } from "../../../runtime-kernel/link/syncs/modulator.ts";
import type { Modulator, ModulatorProperty } from "../../model/plugins.ts";
import type { Id } from "../../model/values.ts";
import { MODULATOR_DEFAULTS, propertiesOf, stopsPlayback } from "../analysis/modulators.ts";
import { placeOf, type Place } from "../analysis/survey.ts";
import { call, constant } from "../code/call.ts";
import type { Call, Declaration } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet, listOf, unless } from "../code/values.ts";
import type { Lowering } from "../lowering.ts";
import { lowerModifiers, reportUnknownControls } from "./modifiers.ts";

function modulatorOf(lowering: Lowering, modulator: Modulator, place: Place): Call<Kernel.Sync> {
  const { id, kind, properties } = modulator;
  const keys = Object.keys(propertiesOf(modulator));
  const shared = {
    id,
    scope: unless(modulator.scope, "voice"),
    stopsPlayback: ifSet(stopsPlayback(modulator)),
  };
  const modifiers = listOf(lowerModifiers(lowering, modulator, keys, place));
  const valuesFor = <Values extends Modulator["properties"]>(defaults: Values): Values => {
    const names = Object.keys(defaults) as ModulatorProperty[];
    return Object.fromEntries(
      names.map((name) => [name, properties[name] ?? defaults[name]]),
    ) as Values;
  };

  if (kind === "lfo") {
    const values = valuesFor(MODULATOR_DEFAULTS.lfo);
    const waveform = LFO_WAVEFORMS[values.waveform] ?? "sine";
    return call("lfoModulator", { ...shared, ...values, waveform, modifiers });
  }
  if (kind === "envelope") {
    const { sustainTime } = properties;
    return call(modulator.trigger === "play" ? "envelopeModulator" : "noteOffEnvelope", {
      ...shared,
      ...valuesFor(MODULATOR_DEFAULTS.envelope),
      sustainTime,
      modifiers,
    });
  }
  const values = valuesFor(MODULATOR_DEFAULTS.time);
  return call("timeModulator", {
    ...shared,
    ...values,
    loops: values.loops || constant("endless"),
    modifiers,
  });
}

/** The modulator that a curve of `owner` reads. On a bus it is global, whatever its scope. */
export function lowerModulator(
  lowering: Lowering,
  id: Id,
  owner: Place,
): Declaration<Kernel.Sync> | undefined {
  const authored = lowering.title.modulators.get(id);
  if (!authored) {
    const predicate = `uses ${lowering.label({ kind: "modulator", id })}, which no bank holds.`;
    return lowering.cannot("WARN_MISSING_OBJECT", owner, predicate);
  }
  const modulator: Modulator = owner.kind === "bus" ? { ...authored, scope: "global" } : authored;
  const place = placeOf("modulator", modulator);
  const role = modulator.scope === authored.scope ? "modulator" : "busModulator";
  const declaration = lowering.declare(lowering.headOf(role, "Sync", place), () => {
    reportUnknownControls(lowering, modulator, place);
    return modulatorOf(lowering, modulator, place);
  });
  // It has no value yet only while its own curves are being lowered.
  if (declaration.value) return declaration;
  const predicate = `is driven by ${lowering.label(place)}, which it drives in turn, so that curve is left out.`;
  return lowering.cannot("WARN_MODULATOR_CYCLE", owner, predicate);
}

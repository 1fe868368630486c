import type { Modulator, ModulatorProperty } from "../../model/plugins.ts";
import type { Id } from "../../model/values.ts";
import { call, ifSet, listOf, unless, type Declaration } from "../code.ts";
import { highestOf } from "./curves.ts";
import { placeOf, type Lowering, type Place } from "../lowering.ts";
import { lowerModifiers, reportUnknownControls } from "./modifiers.ts";

/** Each kind's properties, with the value of one that a bank leaves out. */
const DEFAULTS: Record<Modulator["kind"], Modulator["properties"]> = {
  lfo: {
    depth: 100,
    frequency: 1,
    waveform: 0,
    smoothing: 0,
    pulseWidth: 50,
    attack: 0,
    initialPhase: 0,
  },
  envelope: { attack: 0.2, attackCurve: 50, decay: 0.2, sustainLevel: 100, release: 0.5 },
  time: { duration: 1, loops: 1, playbackRate: 1, initialDelay: 0 },
};

/** The kernel holds a time modulator's rate and duration to at least these. */
const SLOWEST_RATE = 0.25;
const SHORTEST_DURATION = 0.001;

function propertiesOf(modulator: Modulator): Modulator["properties"] {
  return { ...DEFAULTS[modulator.kind], ...modulator.properties };
}

function upperBound(modulator: Modulator, property: ModulatorProperty): number {
  let base = propertiesOf(modulator)[property] ?? 0;
  let added = Math.max(modulator.randomisers[property]?.max ?? 0, 0);
  let factor = 1;
  for (const { accumulation, curve } of modulator.rtpcs.filter(
    (rtpc) => rtpc.property === property,
  )) {
    const highest = highestOf(curve);
    if (accumulation === "replace") base = Math.max(base, highest);
    else if (accumulation === "multiply") factor *= Math.max(highest, 1);
    else added += Math.max(highest, 0);
  }
  return Math.max(base + added, 0) * factor;
}

/** Where a curve drives the property, nothing above 0 is promised. */
function lowerBound(modulator: Modulator, property: ModulatorProperty): number {
  if (modulator.rtpcs.some((rtpc) => rtpc.property === property)) return 0;
  return (propertiesOf(modulator)[property] ?? 0) + (modulator.randomisers[property]?.min ?? 0);
}

/**
 * The seconds, from the start of a voice that it modulates, by which an envelope or time modulator
 * is certain to have stopped that voice; the voice's release follows. On a bus it stops nothing.
 */
export function stopsAfter(lowering: Lowering, modulatorId: Id): number | undefined {
  const modulator = lowering.title.modulators.get(modulatorId);
  if (!modulator || !stopsPlayback(modulator) || modulator.states.length) return undefined;
  const most = (property: ModulatorProperty): number => upperBound(modulator, property);

  if (modulator.kind === "envelope") {
    if (modulator.properties.sustainTime === undefined) return undefined;
    return most("attack") + most("decay") + most("sustainTime") + most("release");
  }
  if (Math.round(lowerBound(modulator, "loops")) < 1) return undefined;
  const rate = Math.min(Math.max(lowerBound(modulator, "playbackRate"), SLOWEST_RATE), 4);
  const length = Math.max(most("duration"), SHORTEST_DURATION) * Math.round(most("loops"));
  return most("initialDelay") + length / rate;
}

function stopsPlayback({ kind, scope, trigger, stopsPlayback: stops }: Modulator): boolean {
  return stops && kind !== "lfo" && trigger === "play" && (scope === "voice" || scope === "event");
}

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

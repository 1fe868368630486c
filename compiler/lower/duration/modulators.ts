import type { Modulator, ModulatorProperty } from "../../model/plugins.ts";
import type { Id } from "../../model/values.ts";
import { propertiesOf, stopsPlayback } from "../analysis/modulators.ts";
import type { Survey } from "../analysis/survey.ts";
import { highestOf } from "./curves.ts";

/** The kernel holds a time modulator's rate and duration to at least these. */
const SLOWEST_RATE = 0.25;
const SHORTEST_DURATION = 0.001;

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

/** The longest that an envelope can keep a sound going after its note's end. */
export function secondsAfterNoteOff(envelope: Modulator): number {
  const stages: ModulatorProperty[] = ["attack", "decay", "sustainTime", "release"];
  const ahead = envelope.trigger === "noteOff" ? stages : stages.slice(-1);
  return ahead.reduce((total, stage) => total + upperBound(envelope, stage), 0);
}

/**
 * The seconds, from the start of a voice that it modulates, by which an envelope or time modulator
 * is certain to have stopped that voice; the voice's release follows. On a bus it stops nothing.
 */
export function stopsAfter(survey: Survey, modulatorId: Id): number | undefined {
  const modulator = survey.title.modulators.get(modulatorId);
  if (!modulator || !stopsPlayback(modulator) || modulator.states.length) return undefined;
  const most = (property: ModulatorProperty): number => upperBound(modulator, property);

  if (modulator.kind === "envelope") {
    const { properties, trigger } = modulator;
    if (properties.sustainTime === undefined || trigger === "noteOff") return undefined;
    return most("attack") + most("decay") + most("sustainTime") + most("release");
  }
  if (Math.round(lowerBound(modulator, "loops")) < 1) return undefined;
  const rate = Math.min(Math.max(lowerBound(modulator, "playbackRate"), SLOWEST_RATE), 4);
  const length = Math.max(most("duration"), SHORTEST_DURATION) * Math.round(most("loops"));
  return most("initialDelay") + length / rate;
}

import { SYSTEM_OUTPUT } from "../../model/buses.ts";
import { idOfMidiInput } from "../../model/midi.ts";
import type { Library } from "./library.ts";
import { readEffects } from "./plugins.ts";
import { OBSTACLE_CURVES } from "./schema/placing.ts";
import { curveOf } from "./units.ts";

function readSettings({ json, title: { settings } }: Library): void {
  const given = json.projectSettings;
  settings.volumeThreshold = given.volumeThresholdDb ?? settings.volumeThreshold;
  settings.maxVoices = given.maxVoices ?? settings.maxVoices;
  settings.filters = given.filters ?? settings.filters;
  if (given.shelfEmphasis !== undefined) settings.shelfEmphasis = given.shelfEmphasis;
  for (const name of OBSTACLE_CURVES) {
    if (given[name]) settings.obstacleCurves[name] = curveOf(given[name]);
  }
}

function readDrivenSwitches(library: Library): void {
  const { json, syncs, title, problems } = library;
  for (const { key, json: given, path } of library
    .index(json.drivenSwitches, ["drivenSwitches"])
    .values()) {
    const { rtpc, midi } = given;
    if ((rtpc === undefined) === (midi === undefined)) {
      if (!problems.isDamaged(path))
        problems.error("ERR_BAD_VALUE", path, "needs one of rtpc and midi.");
      continue;
    }
    const group = syncs.group("switch", key);
    const steps = given.steps.map(({ x, value }) => ({ x, value: syncs.value(group, value) }));
    const input = rtpc
      ? { parameter: syncs.parameter({ rtpc }, path).id }
      : { parameter: idOfMidiInput(midi!), midi: true };
    title.switchGroups.set(group.id, { id: group.id, values: [], drivenBy: { ...input, steps } });
  }
}

function readDevice(library: Library): void {
  const { json, title, banks } = library;
  if (!json.deviceEffects) return;
  const id = library.deviceId();
  const effects = readEffects(library, json.deviceEffects, ["deviceEffects"]);
  title.devices.set(id, {
    id,
    banks,
    pluginType: SYSTEM_OUTPUT,
    ...title.devices.get(id),
    effects,
  });
}

/** What a library says of the title as a whole. It replaces what earlier inputs said. */
export function readProjectParts(library: Library): void {
  readSettings(library);
  readDrivenSwitches(library);
  readDevice(library);
}

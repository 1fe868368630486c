import type { Modulator, ModulatorProperty } from "../../model/plugins.ts";
import type { Id, Rtpc } from "../../model/values.ts";
import { rtpcOf } from "./inputs.ts";
import type { Library } from "./library.ts";
import { modulatorOf, propertiesOf, unitOf } from "./modulator-settings.ts";
import type { JsonPath } from "./problems.ts";
import { MODULATOR_KEYS, type ModulatorJson } from "./schema/modulators.ts";
import { bindingOf } from "./states.ts";
import { curveOf, randomised } from "./units.ts";

const KEYS = Object.entries(MODULATOR_KEYS) as [
  ModulatorProperty,
  (typeof MODULATOR_KEYS)[ModulatorProperty],
][];

function readModulator(library: Library, id: Id, json: ModulatorJson, at: JsonPath): Modulator {
  const rtpcs = json.rtpcCurves.flatMap((given, index): Rtpc<ModulatorProperty>[] => {
    const [property] = KEYS.find(([, key]) => key === given.property)!;
    const curve = curveOf(given);
    for (const point of curve.points) point.y /= unitOf(given.property);
    return rtpcOf(library, given, { property, accumulation: "replace", curve }, [
      ...at,
      "rtpcCurves",
      index,
    ]);
  });
  const ranges = KEYS.flatMap(([property, key]) => {
    const range = json.ranges?.[key];
    return range ? [[property, randomised(0, range, unitOf(key)).random]] : [];
  });
  return {
    ...modulatorOf(id, library.banks, json.type, json),
    scope: json.scope === "game-object" ? "object" : json.scope,
    randomisers: Object.fromEntries(ranges),
    rtpcs,
    states: json.stateProperties.map((given) => bindingOf(library, given, propertiesOf)),
  };
}

export function readModulators(library: Library): void {
  const { json, title, problems } = library;
  for (const [id, { key, json: given, path }] of library.index(json.modulators, ["modulators"])) {
    if (title.modulators.has(id)) {
      problems.error(
        "ERR_DUPLICATE",
        path,
        "is a modulator that the title already has.",
        "Rename it.",
      );
    }
    title.modulators.set(id, readModulator(library, id, given, path));
    library.describe("modulator", id, key, path, given.notes);
  }
}

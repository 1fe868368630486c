import type { Bus } from "../../model/buses.ts";
import { nameToId } from "../../model/names.ts";
import { LIMITS } from "../input/limits.ts";
import { findFault } from "../title/hierarchy.ts";
import { blankBus } from "./blanks.ts";
import { readGraphBus, readGraphEffects } from "./carbon/bus-graph.ts";
import { addRoutedBuses, readCatalogs } from "./carbon/buses.ts";
import { addDucks } from "./ducks.ts";
import { MASTER_BUS, type Library } from "./library.ts";
import { addMix } from "./mixing.ts";
import { addPlacing } from "./placing.ts";
import type { JsonPath } from "./problems.ts";
import { checkProperties } from "./properties.ts";
import type { BusJson } from "./schema/buses.ts";

function addSettings(library: Library, bus: Bus, json: BusJson, at: JsonPath): void {
  const mix = { ...json, gainDbRanges: [] };
  if (json.channels) bus.channels = json.channels;
  bus.duckRecovery = json.recoveryMs / 1000;
  bus.maxDuck = json.maxDuckVolumeDb ?? bus.maxDuck;
  if (json.hdr) {
    const { thresholdDb, ratio, releaseMs, exponentialRelease, output } = json.hdr;
    Object.assign(bus.properties, {
      hdrThreshold: thresholdDb,
      hdrRatio: ratio,
      hdrRelease: releaseMs / 1000,
    });
    const parameter = output && library.syncs.parameter(output, [...at, "hdr", "output"]).id;
    bus.hdr = {
      exponentialRelease,
      output: output && { parameter: parameter!, min: output.min, max: output.max },
    };
  }
  addMix(library, bus, mix, at);
  addPlacing(library, bus, mix, at, {});
  addDucks(library, bus, json.ducks, [...at, "ducks"]);
  checkProperties(library, bus, at);
}

export function readBuses(library: Library): void {
  const { json, title, problems } = library;
  const named = library.index(json.buses, ["buses"]);
  const graphed = library.index(json.busGraph.buses, ["busGraph", "buses"]);
  const master = nameToId(MASTER_BUS);
  const isFirst = title.buses.size === 0;
  for (const [id, { key, json: bus, path }] of [...named, ...graphed]) {
    if (title.buses.has(id)) {
      problems.error(
        "ERR_DUPLICATE",
        path,
        'is a bus that the title already has. Route to it with "bus", without declaring it.',
      );
    }
    title.buses.set(id, {
      ...blankBus(id, library.banks),
      kind: bus.type === "audio-bus" ? "bus" : "auxBus",
    });
    library.describe("bus", id, key, undefined, bus.notes);
  }
  if (isFirst && !title.buses.has(master)) {
    title.buses.set(master, blankBus(master, library.banks));
    library.describe("bus", master, MASTER_BUS);
  }
  const root = library.masterId();
  addRoutedBuses(library);

  for (const [id, { json: given, path }] of named) {
    const bus = title.buses.get(id)!;
    if (given.parent) bus.parent = library.bus(given.parent, [...path, "parent"])?.id;
    else if (id !== root) bus.parent = root;
    addSettings(library, bus, given, path);
  }
  const effects = readGraphEffects(library);
  for (const [id, entry] of graphed) readGraphBus(library, title.buses.get(id)!, entry, effects);
  readCatalogs(library);

  const fault = findFault(title.buses, () => []);
  if (!fault) return;
  const ids = "cycle" in fault ? fault.cycle : [fault.tooDeep];
  const { path = ["buses"] } = named.get(ids[0]) ?? graphed.get(ids[0]) ?? {};
  const names = [...ids, ids[0]].map((id) => library.nameOf("bus", id) ?? id).join(" → ");
  if ("cycle" in fault)
    problems.error("ERR_HIERARCHY_CYCLE", path, `is its own parent, in a cycle: ${names}.`);
  else
    problems.error(
      "ERR_INPUT_LIMIT",
      path,
      `is nested deeper than the limit of ${LIMITS.nesting} levels.`,
    );
}

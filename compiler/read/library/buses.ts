import type { Bus } from "../../model/buses.ts";
import { nameToId } from "../../model/names.ts";
import { LIMITS } from "../input/limits.ts";
import { findFault } from "../title/hierarchy.ts";
import { blankBus } from "./blanks.ts";
import { readGraphBus, readGraphEffects } from "./bus-graph.ts";
import { idOf } from "./ids.ts";
import { entriesOf, MASTER_BUS, type Library } from "./library.ts";
import { addCurve, addMix, stateValuesOf } from "./mixing.ts";
import { readEffects } from "./plugins.ts";
import type { JsonPath } from "./problems.ts";
import type { DucksJson } from "./schema/buses.ts";
import { curveOf } from "./units.ts";

function addDucks(library: Library, bus: Bus, ducks: DucksJson, at: JsonPath): void {
  for (const [index, duck] of ducks.entries()) {
    bus.ducks.push({
      bus: library.bus(duck.targetBusId, [...at, index, "targetBusId"], true)?.id ?? 0,
      volume: duck.volumeDb,
      fadeOut: duck.fadeOutMs / 1000,
      fadeIn: duck.fadeInMs / 1000,
      curve: duck.curve,
      property: duck.targetProperty === "bus-volume" ? "busVolume" : "volume",
    });
  }
}

/** Carbon gives each leaf the buses that it goes through, the root last. */
function addRoutedBuses(library: Library): void {
  const { json, sfx, title } = library;
  const leaves = [...entriesOf(sfx.nodes), ...entriesOf(json.music.nodes)].map(([, node]) => node);
  for (const leaf of [...leaves, ...json.busGraph.routes]) {
    const route = "busPathIds" in leaf ? leaf.busPathIds : [];
    for (const [index, ref] of [...route.entries()].reverse()) {
      const id = idOf(ref);
      if (title.buses.has(id)) continue;
      const parent = route.at(index + 1);
      title.buses.set(id, blankBus(id, library.banks, parent ? idOf(parent) : undefined));
      library.impliedBuses.add(id);
      library.describe("bus", id, ref);
    }
  }
}

function readCatalogs(library: Library): void {
  const { json, syncs, problems } = library;
  const each = <Value>(
    catalog: JsonPath,
    table: Record<string, Value>,
    read: (bus: Bus, value: Value, path: JsonPath) => void,
  ): void => {
    for (const [ref, value] of entriesOf(table)) {
      const bus = library.bus(ref, [...catalog, ref], true);
      if (bus) read(bus, value, [...catalog, ref]);
    }
  };
  each(["busRtpcs", "buses"], json.busRtpcs.buses, (bus, curves, path) => {
    for (const [index, curve] of curves.entries()) {
      const property = curve.property === "bus-volume" ? "busVolume" : "volume";
      addCurve(library, bus, property, curve, curveOf(curve), [...path, index]);
    }
  });
  each(["busStates", "buses"], json.busStates.buses, (bus, bindings, path) => {
    for (const [index, binding] of bindings.entries()) {
      const group = syncs.stateGroup(binding);
      if (group.id === 0)
        problems.error("ERR_BAD_VALUE", [...path, index], "needs a group or a groupId.");
      const states = binding.states.map((values) => ({
        id: syncs.state(group, values.state, values.stateId),
        values: stateValuesOf(bus, values),
      }));
      bus.states.push({ group: group.id, changeAt: binding.effectiveSyncType, states });
    }
  });
  each(["busDucking", "sources"], json.busDucking.sources, (bus, source, path) => {
    bus.duckRecovery = source.recoveryMs / 1000;
    bus.maxDuck = source.maxDuckVolumeDb;
    addDucks(library, bus, source.targets, [...path, "targets"]);
  });
  each(["busEffects", "buses"], json.busEffects.buses, (bus, effects, path) => {
    if (!bus.effects?.slots.length) bus.effects = readEffects(library, effects, path);
    // The graph holds the whole chain, of which this catalog repeats a part.
    else if (!Object.hasOwn(json.busGraph.buses, path.at(-1)!)) {
      problems.error("ERR_DUPLICATE", path, "gives effects to a bus that already has some.");
    }
  });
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
    bus.duckRecovery = given.recoveryMs / 1000;
    addMix(library, bus, { ...given, gainDbRanges: [] }, path);
    addDucks(library, bus, given.ducks, [...path, "ducks"]);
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

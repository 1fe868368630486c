import type { Bus } from "../../../model/buses.ts";
import { blankBus } from "../blanks.ts";
import { addDucks } from "../ducks.ts";
import { idOf } from "../ids.ts";
import { entriesOf, type Library } from "../library.ts";
import { addCurve, stateValuesOf } from "../mixing.ts";
import { readEffects } from "../plugins.ts";
import type { JsonPath } from "../problems.ts";
import { curveOf } from "../units.ts";

/** Carbon gives each leaf the buses that it goes through, the root last. */
export function addRoutedBuses(library: Library): void {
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

export function readCatalogs(library: Library): void {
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

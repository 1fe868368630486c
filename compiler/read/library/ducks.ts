import type { Bus } from "../../model/buses.ts";
import type { Library } from "./library.ts";
import type { JsonPath } from "./problems.ts";
import type { DucksJson } from "./schema/buses.ts";

export function addDucks(library: Library, bus: Bus, ducks: DucksJson, at: JsonPath): void {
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

import type { Engine } from "../../engine/index.ts";
import { breakPlayback, cancelStarts } from "../actions/breaking.ts";
import { selected, type Selection } from "./selection.ts";

export function command(engine: Engine, selection: Selection): void {
  for (const event of selected(engine, selection)) {
    cancelStarts(event, event.tasks);
    breakPlayback(event);
  }
}

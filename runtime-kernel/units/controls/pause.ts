import type { Engine } from "../../engine/index.ts";
import { pausesOf, type Fade } from "../actions/pauses.ts";
import { selected, type Selection } from "./selection.ts";

export function command(engine: Engine, selection: Selection, fade: Fade): void {
  const pauses = pausesOf(engine);
  for (const event of selected(engine, selection)) {
    for (const task of event.tasks) pauses.pauseTask(task);
    pauses.pause(event, fade);
  }
}

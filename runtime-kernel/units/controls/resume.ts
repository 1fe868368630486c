import type { Engine } from "../../engine/index.ts";
import { pausesOf, type Fade } from "../actions/pauses.ts";
import { selected, type Selection } from "./selection.ts";

export function command(engine: Engine, selection: Selection, fade: Fade, all: boolean): void {
  const pauses = pausesOf(engine);
  for (const event of selected(engine, selection)) {
    pauses.resume(event, all, fade);
    for (const task of event.tasks) pauses.resumeTask(task, event, all);
  }
}

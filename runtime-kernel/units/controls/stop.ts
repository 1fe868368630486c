import type { Engine } from "../../engine/index.ts";
import type { Fade } from "../actions/pauses.ts";
import { selected, type Selection } from "./selection.ts";

export function command(engine: Engine, selection: Selection, { seconds, shape }: Fade): void {
  for (const event of selected(engine, selection)) event.stop(seconds, shape);
}

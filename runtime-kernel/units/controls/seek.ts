import type { Engine } from "../../engine/index.ts";
import { seekPlayback, type Seek } from "../actions/seeking.ts";
import { selected, type Selection } from "./selection.ts";

export function command(engine: Engine, selection: Selection, seek: Seek): void {
  for (const event of selected(engine, selection)) seekPlayback(event, seek);
}

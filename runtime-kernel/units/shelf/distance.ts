import type { Bus, Voice } from "../../engine/index.ts";
import type { Curve } from "../../link/syncs/rtpc.ts";
import { curveAt } from "../modifiers/curve.ts";
import type { Heard, Hearing } from "../spatial/hearing.ts";
import type { Spot } from "../spatial/spot.ts";
import { shelvesOf } from "./shelves.ts";

/** Filters every way out, as the low-pass curve does. */
export function shape(shaper: { curve: Curve }, heard: Heard, spot: Spot, hearing: Hearing): void {
  hearing.shelves ??= shelvesOf(hearing.subject as Voice | Bus);
  heard.dryShelf = heard.wetShelf = curveAt(shaper.curve, spot.distance / hearing.scale);
}

import unit from "#unit/spatial/scaling";
import { check, type Rule } from "../checks.ts";
import { EMITTER } from "../handle-rules.ts";
import type { Emitter } from "../handles.ts";
import { within } from "../numbers.ts";

const FACTOR: Rule = {
  expects: "a finite number above 0",
  isType: (value) => typeof value === "number",
  isInRange: (value: number) => value > 0 && value < Infinity,
};

/** Multiplies the reach of an emitter's attenuations: with 2, it is heard twice as far away. */
export function setScaling(emitter: Emitter, factor: number): void {
  check("setScaling", "emitter", emitter, EMITTER);
  check("setScaling", "factor", factor, FACTOR);
  emitter.send([unit, emitter.id, within(factor, 1e-9, 1e9)]);
}

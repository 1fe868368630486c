import unit from "#unit/containers/continuous-random";
import type { Node } from "../records.ts";
import type { ContinuousSettings } from "./continuous.ts";
import type { RandomSettings } from "./random.ts";

export type ContinuousRandomSettings = ContinuousSettings & Omit<RandomSettings, "perEmitter">;

export function continuousRandom(settings: ContinuousRandomSettings): Node {
  return { kind: "node", unit, ...settings };
}

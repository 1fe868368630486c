import unit from "#unit/rooms/zones";
import type { Bus } from "../../link/records.ts";
import type { Shape } from "../../link/spatial/shapes.ts";
import { check, checkOptions, FINITE, numberFrom } from "../checks.ts";
import { AUDIO } from "../handle-rules.ts";
import type { Audio } from "../handles.ts";
import { MAX_GAIN } from "../numbers.ts";
import { BUS } from "../record-rules.ts";
import { checkedShape, lengthRule } from "./shapes.ts";

export interface ReverbZoneOptions {
  /** One of the generated `Buses`. */
  readonly bus: Bus;
  /** The linear gain of the send inside the shape: 1 by default. */
  readonly level?: number;
  /** A higher one covers a lower, and equal ones mix. 0 by default. */
  readonly priority?: number;
  /** The distance outside the shape over which the send falls to nothing: 1 by default. */
  readonly blend?: number;
}

export interface ReverbZone {
  dispose(): void;
}

/** Sends the emitters in a shape to an aux bus, if their sounds use game-defined sends. */
export function createReverbZone(
  audio: Audio,
  shape: Shape,
  options: ReverbZoneOptions,
): ReverbZone {
  const call = "createReverbZone";
  check(call, "audio", audio, AUDIO);
  const solid = checkedShape(call, "shape", shape);
  const rules = { bus: BUS, level: numberFrom(0, MAX_GAIN), priority: FINITE, blend: lengthRule() };
  checkOptions(call, options, rules);
  const { bus, level = 1, priority = 0, blend = 1 } = options;
  check(call, "options.bus", bus, BUS);
  const { session } = audio;
  const id = ++session.lastId;
  session.send([unit, id, [solid, bus, level, priority, blend]]);
  return { dispose: () => session.send([unit, id]) };
}

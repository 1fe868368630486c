import type { Engine, Live } from "../../engine/index.ts";
import type { RampedParameter } from "../../link/syncs/ramped-parameter.ts";
import { inherited, Motions, settle, storedAt, type Level } from "./levels.ts";
import { rampStep } from "./ramping.ts";

interface Chase {
  readonly parameter: Live<RampedParameter>;
  readonly level: Level;
  /** Undefined heads for the inherited value, and then gives up the level's own. */
  target: number | undefined;
  /** The frame that the stored value belongs to. */
  frame: number;
}

function advance(engine: Engine, chase: Chase): void {
  const { parameter, level, target } = chase;
  const goal = target ?? inherited(engine, parameter, level);
  const seconds = Math.max(engine.now - chase.frame, 0) / engine.sampleRate;
  const value = rampStep(parameter.ramp, storedAt(engine, parameter, level), goal, seconds);
  chase.frame = engine.now;
  if (value === goal) engine.use(createChases).cancel(parameter, level);
  settle(engine, parameter, value === goal ? target : value, level);
}

function createChases(engine: Engine): Motions<Chase> {
  return new Motions(engine, (chase) => advance(engine, chase));
}

export function set(
  parameter: Live<RampedParameter>,
  target: number | undefined,
  level: Level,
  engine: Engine,
): void {
  const chases = engine.use(createChases);
  // The time since the last block was spent heading for the old target.
  const earlier = chases.get(parameter, level);
  if (earlier) advance(engine, earlier);

  const chase = earlier ?? { parameter, level, target, frame: engine.now };
  chase.target = target;
  if (!chases.get(parameter, level)) chases.add(chase);
  advance(engine, chase);
}

/** Sets the value at once, and ends any ramp. */
export function jump(
  parameter: Live<RampedParameter>,
  value: number | undefined,
  level: Level,
  engine: Engine,
): void {
  engine.use(createChases).cancel(parameter, level);
  settle(engine, parameter, value, level);
}

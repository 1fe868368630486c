import { Ramp, type Engine, type SyncRecord } from "../../engine/index.ts";
import type { CurveShape } from "../../link/records.ts";
import { inherited, Motions, settle, storedAt, type Level, type Motion } from "./levels.ts";
import type * as Ramped from "./ramped-parameter.ts";

export interface MoveOptions {
  /** The value is added to the present one. */
  readonly relative?: boolean;
  /** The parameter's own slew or filter is skipped. */
  readonly bypassesRamp?: boolean;
}

interface TimedSet extends Motion {
  readonly path: Ramp;
  readonly resets: boolean;
  readonly bypassesRamp?: boolean;
}

function write(engine: Engine, timed: TimedSet, value: number | undefined): void {
  const { parameter, level } = timed;
  const unit = parameter.unit as Partial<typeof Ramped> | undefined;
  if (!unit?.jump) settle(engine, parameter, value, level);
  else (timed.bypassesRamp ? unit.jump : unit.set!)(parameter as never, value, level, engine);
}

function advance(engine: Engine, timed: TimedSet): void {
  const { parameter, level, path, resets } = timed;
  const arrived = engine.now >= path.end;
  if (arrived) engine.use(createTimedSets).cancel(parameter, level);
  // What a reset returns to may itself be moving.
  if (resets) path.to = inherited(engine, parameter, level);
  write(engine, timed, arrived && resets ? undefined : path.at(engine.now));
}

function createTimedSets(engine: Engine): Motions<TimedSet> {
  const timedSets = new Motions<TimedSet>(engine, (timed) => advance(engine, timed));
  engine.observe({ setting: (sync, _, level) => timedSets.cancel(sync, level) });
  return timedSets;
}

/**
 * Takes a parameter from its present value to another over `frames`. With no value it goes to the
 * one that the level inherits, and the level then has none of its own. A plain set cancels it.
 */
export function moveParameter(
  engine: Engine,
  parameter: SyncRecord,
  level: Level,
  value: number | undefined,
  frames: number,
  shape?: CurveShape,
  { relative, bypassesRamp }: MoveOptions = {},
): void {
  const timedSets = engine.use(createTimedSets);
  const earlier = timedSets.get(parameter, level);
  if (earlier) advance(engine, earlier);

  const from = storedAt(engine, parameter, level);
  const path = new Ramp(from);
  path.move((value ?? 0) + (relative ? from : 0), engine.now, frames, shape);
  const timed = { parameter, level, path, bypassesRamp, resets: value === undefined };
  timedSets.add(timed);
  advance(engine, timed);
  if (!frames) return;
  // It arrives on its exact frame, for whatever else is due then.
  engine.scheduler.add(path.end, () => {
    if (timedSets.get(parameter, level) === timed) advance(engine, timed);
  });
}

import type { Engine, Live } from "../../engine/index.ts";
import type { BlendedStateGroup } from "../../link/syncs/states.ts";

/** A group on its way from a mixture of states to the one that is set. */
export interface Transition {
  /** The share that each state had when it began. They add up to 1. */
  readonly from: readonly (readonly [state: number, share: number])[];
  readonly frames: number;
  start: number;
  pausedAt?: number;
}

/** The ID of "None", which is also the state of a group that was never set. */
const NONE = 748895195;

function createTransitions(engine: Engine): Map<string, Transition> {
  const transitions = new Map<string, Transition>();
  const advance = (transition: Transition, key: string): void => {
    if (transition.pausedAt === undefined) engine.version++;
    if (progressOf(engine, transition) === 1) transitions.delete(key);
  };
  engine.observe({ beforeBlock: () => transitions.forEach(advance) });
  return transitions;
}

export function progressOf(engine: Engine, { start, frames, pausedAt }: Transition): number {
  return Math.min(Math.max((pausedAt ?? engine.now) - start, 0) / frames, 1);
}

export function transitionOf(engine: Engine, key: string): Transition | undefined {
  return engine.use(createTransitions).get(key);
}

export function stateOf(engine: Engine, key: string): number {
  return engine.values.get(key) || NONE;
}

/** The state changes at once, for whatever chooses by it. Only properties take time to follow. */
export function set(
  group: Live<BlendedStateGroup>,
  value: number,
  _: unknown,
  engine: Engine,
): void {
  const transitions = engine.use(createTransitions);
  const left = stateOf(engine, group.key);
  const entered = value || NONE;
  if (left !== entered) {
    const directed = group.transitions?.find(
      ([from, to]) => (from || NONE) === left && (to || NONE) === entered,
    );
    const frames = engine.frames(directed?.[2] ?? group.defaultTransition ?? 0);
    const earlier = transitions.get(group.key);
    const progress = earlier ? progressOf(engine, earlier) : 1;
    const shares = new Map(earlier?.from.map(([state, share]) => [state, share * (1 - progress)]));
    shares.set(left, (shares.get(left) ?? 0) + progress);
    if (frames) transitions.set(group.key, { from: [...shares], frames, start: engine.now });
    else transitions.delete(group.key);
  }
  engine.store(group, value);
}

/** Freezes the transitions that are under way, or lets them go on. Later ones are not held. */
export function pauseStateTransitions(engine: Engine, paused: boolean): void {
  for (const transition of engine.use(createTransitions).values()) {
    if (paused) transition.pausedAt ??= engine.now;
    else {
      transition.start += engine.now - (transition.pausedAt ?? engine.now);
      transition.pausedAt = undefined;
    }
  }
  engine.version++;
}

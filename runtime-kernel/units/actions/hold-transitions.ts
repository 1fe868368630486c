import type { Live, PlayingEvent } from "../../engine/index.ts";
import type { HoldTransitionsSettings } from "../../link/actions/hold-transitions.ts";
import { pauseStateTransitions } from "../syncs/state-transitions.ts";

const createCounter = (): { pauses: number } => ({ pauses: 0 });

export function act({ change }: Live<HoldTransitionsSettings>, { engine }: PlayingEvent): void {
  const counter = engine.use(createCounter);
  const before = counter.pauses;
  counter.pauses = { pause: before + 1, resume: Math.max(before - 1, 0), clear: 0 }[change];
  if (!before !== !counter.pauses) pauseStateTransitions(engine, !before);
}

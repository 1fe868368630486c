import type { Emitter, Engine, Live, PlayingEvent } from "../../engine/index.ts";
import type { TriggerSettings } from "../../link/music/trigger-action.ts";

export type TriggerListener = (trigger: number, emitter?: Emitter) => void;

/** Stingers listen here, so that posting a trigger ships none of their code. */
export const createTriggerListeners = (): TriggerListener[] => [];

function post(engine: Engine, trigger: number, emitter?: Emitter): void {
  for (const listen of engine.use(createTriggerListeners)) listen(trigger, emitter);
}

export function act({ trigger, global }: Live<TriggerSettings>, event: PlayingEvent): void {
  post(event.engine, trigger, global ? undefined : event.emitter);
}

/** Emitter 0 stands for all of them. */
export function command(engine: Engine, trigger: number, emitter: number): void {
  post(engine, trigger, emitter ? engine.emitter(emitter) : undefined);
}

import type { Engine } from "./engine.ts";
import { HAS_ACTION_DELAYS, HAS_ACTION_FADES } from "./features.ts";
import type { ActionRecord, Emitter, EventRecord, NodeRecord, Values } from "./interface.ts";
import { removeFrom } from "./lists.ts";
import { NOBODY } from "./observers.ts";
import { Playback } from "./playback.ts";

/** One post of an event: the root of what its actions start. */
export class PlayingEvent extends Playback {
  /** The number by which the game thread's handle knows it. */
  readonly id: number;
  readonly record: EventRecord;
  readonly values: Values = new Map();

  constructor(engine: Engine, emitter: Emitter, record: EventRecord, id: number) {
    // An event has no properties, and its `kind` keeps actions from matching its ID.
    super(engine, emitter, record as unknown as NodeRecord);
    this.id = id;
    this.record = record;
    engine.events.push(this);
    this.cleanUps.push(() => {
      removeFrom(engine.events, this);
      engine.notify(["ended", id, this.reason]);
    });
    this.announce("created");
  }

  /** Performs an event's actions in authored order: its own, or those of one that it posts. */
  perform(record: EventRecord): void {
    const { engine } = this;
    for (const observer of engine.observers.performing ?? NOBODY)
      observer.performing!(this, record);
    for (const action of record.actions) {
      if (this.closed) return;
      if (action.probability !== undefined && engine.random() * 100 >= action.probability) {
        for (const observer of engine.observers.skipped ?? NOBODY) observer.skipped!(this, action);
        continue;
      }
      if (HAS_ACTION_DELAYS) this.#actAfterDelay(action);
      else this.act(action);
    }
  }

  #actAfterDelay(action: ActionRecord): void {
    const delay = this.engine.frames(this.engine.draw(action.delay));
    if (delay) this.after(delay, () => this.act(action)).action = action;
    else this.act(action);
  }

  act(action: ActionRecord): void {
    const { engine } = this;
    for (const observer of engine.observers.acting ?? NOBODY) observer.acting!(this, action);
    if (action.unit) action.unit.act(action as never, this);
    else if (!HAS_ACTION_FADES) this.play(action.node!);
    else {
      const fade = engine.frames(engine.draw(action.fade));
      this.play(action.node!, (child) => child.fadeIn(fade, action.curve));
    }
  }
}

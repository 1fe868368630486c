import type { Live, PlayingEvent } from "../../engine/index.ts";
import type { PropertySettings } from "../../link/actions/set-property.ts";
import { offsetsOf } from "./offsets.ts";
import { reaches } from "./reach.ts";

export function act(action: Live<PropertySettings>, { engine, emitter }: PlayingEvent): void {
  const { property, relative, global } = action;
  const { now } = engine;
  const offsets = offsetsOf(engine);
  const { store } = offsets;
  const value = engine.draw(action.value);
  const frames = engine.frames(engine.draw(action.fade));
  const owner = global ? engine : emitter;

  store.sweep();
  for (const [kind, id] of Object.entries(action.target ?? {})) {
    store.ensure(owner, kind, id, property);
  }
  // An emitter's offset adds to the global one, so a global value holds for all once theirs are 0.
  for (const each of global && !relative ? store.owners() : [owner]) {
    for (const offset of store.all(each)) {
      if (offset.property !== property || !reaches(action, [offset])) continue;
      const goal = each !== owner ? 0 : relative ? offset.at(now) + value : value;
      offset.move(goal, now, frames, action.curve);
      store.moved(each, offset);
    }
  }
  offsets.update();
}

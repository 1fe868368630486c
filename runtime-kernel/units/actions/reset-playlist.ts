import type { Live, PlayingEvent } from "../../engine/index.ts";
import type { ReachSettings } from "../../link/actions/stop.ts";
import { historiesOf } from "../containers/history.ts";
import { reaches } from "./reach.ts";

export function act(action: Live<ReachSettings>, { engine, emitter }: PlayingEvent): void {
  // A container that keeps one history for all emitters has it under the engine.
  for (const owner of action.global ? [engine, ...engine.emitters.values()] : [emitter]) {
    const histories = historiesOf(engine, owner);
    for (const id of histories.keys()) {
      if (reaches(action, [{ kind: "node", id }])) histories.delete(id);
    }
  }
}

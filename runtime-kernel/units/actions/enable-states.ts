import type { Live, PlayingEvent } from "../../engine/index.ts";
import type { EnableStatesSettings } from "../../link/actions/enable-states.ts";
import { setStatesEnabled } from "../modifiers/state-switch.ts";

export function act(action: Live<EnableStatesSettings>, { engine }: PlayingEvent): void {
  setStatesEnabled(engine, action.target, action.enabled);
}

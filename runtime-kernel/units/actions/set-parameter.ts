import type { Live, PlayingEvent } from "../../engine/index.ts";
import type { GameParameterSettings } from "../../link/actions/set-parameter.ts";
import { moveParameter } from "../syncs/parameter-motion.ts";
import { levelOf } from "./level.ts";

export function act(action: Live<GameParameterSettings>, source: PlayingEvent): void {
  const { engine } = source;
  const level = levelOf(source, action.global);
  const value = action.value === undefined ? undefined : engine.draw(action.value);
  const frames = engine.frames(engine.draw(action.fade));
  moveParameter(engine, action.parameter, level, value, frames, action.curve, action);
}

import type { Engine } from "../../engine/index.ts";
import { speakersOf } from "./speakers.ts";

/** The first command of an engine whose output has more than two channels. */
export function command(engine: Engine): void {
  speakersOf(engine);
}

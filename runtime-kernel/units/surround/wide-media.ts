import type { Bus, Voice } from "../../engine/index.ts";
import { speakersOf } from "./speakers.ts";

export function attachToBus(_: object, { engine }: Bus): void {
  speakersOf(engine);
}

export function attach(_: object, voice: Voice): void {
  speakersOf(voice.engine).join(voice);
}

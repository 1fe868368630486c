import type { Engine } from "../../engine/index.ts";
import { surroundOf } from "../surround/present.ts";
import { Binaural } from "./binaural.ts";
import { sceneOf } from "./scene.ts";

function createStore(): { responses?: Float32Array } {
  return {};
}

/** Takes the responses, for each direction the left ear's and the right's; or an emitter's choice. */
export function command(engine: Engine, subject: Float32Array[] | number, enabled?: boolean): void {
  const store = engine.use(createStore);
  if (typeof subject !== "number") {
    [store.responses] = subject;
    return;
  }
  sceneOf(engine).placement(engine.emitter(subject)).createPanner = enabled
    ? (sound) => {
        // Headphones have two channels, and so must what is convolved for them.
        if (surroundOf(engine).speakers?.feedOf(sound)) return undefined;
        if (store.responses) return new Binaural(sound, store.responses);
        const message = "HRTF is not loaded, so the sound is panned. Await loadHrtf(audio) first.";
        engine.report("WARN_HRTF_NOT_LOADED", message, sound);
      }
    : undefined;
}

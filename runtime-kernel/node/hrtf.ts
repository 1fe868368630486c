import { BOOLEAN, check } from "../host/checks.ts";
import { AUDIO, EMITTER } from "../host/handle-rules.ts";
import type * as Browser from "../host/spatial/hrtf.ts";

// The head's responses are measured from a browser's panner, so headless sounds are plainly panned.
export const loadHrtf: typeof Browser.loadHrtf = async (audio) => {
  check("loadHrtf", "audio", audio, AUDIO);
};
export const setHrtf: typeof Browser.setHrtf = (emitter, enabled) => {
  check("setHrtf", "emitter", emitter, EMITTER);
  check("setHrtf", "enabled", enabled, BOOLEAN);
};

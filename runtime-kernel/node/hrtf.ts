import type * as Browser from "../host/spatial/hrtf.ts";

// The head's responses are measured from a browser's panner, so headless sounds are plainly panned.
export const loadHrtf: typeof Browser.loadHrtf = async () => {};
export const setHrtf: typeof Browser.setHrtf = () => {};

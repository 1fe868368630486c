import type { PluginContext } from "../../../engine/plugin.ts";
import type { BiquadSimd } from "../biquad.ts";
import { scratchFor } from "../scratch.ts";
import code from "./biquad.simd.ts";

/** What makes a `Biquad` quick. Only an effect that calls this ships the loop. */
export function biquadSimd(context: PluginContext): BiquadSimd | undefined {
  return scratchFor(context, code);
}

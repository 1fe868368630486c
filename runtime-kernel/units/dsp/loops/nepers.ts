import type { PluginContext } from "../../../engine/plugin.ts";
import { BLOCK } from "../mix.ts";
import { scratchFor } from "../scratch.ts";
import code from "./nepers.simd.ts";

/** Takes a block to nepers and back, which is most of the work of dynamics. */
export interface Nepers {
  /** The loops work on it in place. Effects share it, so it keeps nothing between their calls. */
  readonly block: Float32Array;
  readonly loops: {
    /** Of numbers above 0. */
    logarithms(frames: number): void;
    /** Of numbers up to 88. */
    exponentials(frames: number): void;
  };
}

function plain(): Nepers {
  const block = new Float32Array(BLOCK);
  const loops: Nepers["loops"] = {
    logarithms(frames): void {
      for (let i = 0; i < frames; i++) block[i] = Math.log(block[i]);
    },
    exponentials(frames): void {
      for (let i = 0; i < frames; i++) block[i] = block[i] ? Math.exp(block[i]) : 1;
    },
  };
  return { block, loops };
}

export function nepersFor(context: PluginContext): Nepers {
  return scratchFor(context, code) ?? plain();
}

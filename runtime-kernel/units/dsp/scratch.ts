import type { PluginContext } from "../../engine/plugin.ts";
import { instantiate, PAGE_BYTES, type SimdCode } from "../simd/instantiate.ts";
import { BLOCK } from "./mix.ts";

/** In bytes, where a scratch's numbers follow its block. */
export const NUMBERS_AT = 4 * BLOCK;

/** SIMD loops for effects that can be on every voice. They keep nothing in it between calls. */
export interface Scratch<Loops> {
  readonly loops: Loops;
  /** At address 0. */
  readonly block: Float32Array;
  readonly numbers: Float64Array;
}

/** The engine's one scratch for these loops, or nothing where WebAssembly is refused. */
export function scratchFor<Loops>(
  context: PluginContext,
  code: SimdCode<Loops>,
): Scratch<Loops> | undefined {
  return context.use?.(() => {
    const simd = instantiate(code, PAGE_BYTES);
    return (
      simd && {
        loops: simd.routines,
        block: new Float32Array(simd.memory.buffer, 0, BLOCK),
        numbers: new Float64Array(simd.memory.buffer, NUMBERS_AT),
      }
    );
  }, code);
}

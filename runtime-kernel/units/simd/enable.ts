import type { Engine } from "../../engine/index.ts";
import { SimdLoops } from "./simd-loops.ts";

export function command(engine: Engine): void {
  try {
    engine.loops = engine.use(createLoops);
  } catch (error) {
    engine.report("WARN_NO_SIMD", `Mixing in plain JavaScript, as WebAssembly failed: ${error}`);
  }
}

function createLoops(engine: Engine): SimdLoops {
  return new SimdLoops(engine);
}

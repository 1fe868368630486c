import type { Engine } from "../../engine/index.ts";
import { instantiate } from "./instantiate.ts";
import { MEMORY_BYTES } from "./layout.ts";
import { SimdLoops } from "./simd-loops.ts";
import code from "./voices.simd.ts";
import { Workspace } from "./workspace.ts";

/** `wanted` is whether the game asked for it, and so should hear of a refusal. */
export function command(engine: Engine, wanted?: boolean): void {
  const loops = engine.use(createLoops);
  if (loops) engine.innerLoops = loops;
  else if (wanted) {
    engine.report("WARN_NO_SIMD", "Mixing in plain JavaScript, as WebAssembly SIMD was refused.");
  }
}

function createLoops(): SimdLoops | undefined {
  const instance = instantiate(code, MEMORY_BYTES);
  return instance && new SimdLoops(new Workspace(instance));
}

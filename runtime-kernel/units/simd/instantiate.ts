/** The bytes of a WebAssembly module that exports `Loops`. */
export type SimdCode<Loops> = readonly number[] & { readonly loops?: Loops };

export interface SimdInstance<Loops> {
  readonly routines: Loops;
  /** It starts as zeros. Growing it empties every view of its buffer. */
  readonly memory: WebAssembly.Memory;
}

export const PAGE_BYTES = 65_536;

/** Engines share what is compiled, and what was refused: a page's policy logs each attempt. */
const modules = new WeakMap<object, WebAssembly.Module | undefined>();

/** Loops with a memory of their own, or nothing where WebAssembly SIMD or the memory is refused. */
export function instantiate<Loops>(
  code: SimdCode<Loops>,
  bytes: number,
): SimdInstance<Loops> | undefined {
  try {
    const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
    if (!modules.has(code)) {
      modules.set(code, undefined);
      modules.set(code, new WebAssembly.Module(new Uint8Array(code)));
    }
    const { exports } = new WebAssembly.Instance(modules.get(code)!, { unit: { memory } });
    return { routines: exports as Loops, memory };
  } catch {
    return undefined;
  }
}

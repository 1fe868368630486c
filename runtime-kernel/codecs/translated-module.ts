type Exports = Record<string, unknown>;
/** A WebAssembly module that the package's build has translated to JavaScript. */
type Translated = (imports: object) => Exports;

interface Instance {
  readonly exports: Exports;
  readonly heap: Uint8Array;
  /** The heap as it was at first. */
  readonly pristine: Uint8Array;
}

/**
 * Stands in for `WebAssembly`, for a library that makes an instance for each file. New functions
 * would be optimised all over again, so one instance is reset: decode one file at a time.
 */
export function translatedRuntime(): {
  instantiate(module: Translated, imports: object): Promise<{ exports: Exports }>;
} {
  let instance: Instance | undefined;

  /** A trap leaves the stack pointer astray, which no reset of the heap can mend. */
  function guarded(call: (...values: unknown[]) => unknown): typeof call {
    return (...values) => {
      try {
        return call(...values);
      } catch (error) {
        instance = undefined;
        throw error;
      }
    };
  }

  function create(module: Translated, imports: object): Instance {
    const exports = module(imports);
    const memory = Object.values(exports).find((value) => "buffer" in (value as object));
    const heap = new Uint8Array((memory as { buffer: ArrayBuffer }).buffer);
    for (const [name, value] of Object.entries(exports)) {
      if (typeof value === "function") exports[name] = guarded(value as () => unknown);
    }
    return { exports, heap, pristine: heap.slice() };
  }

  return {
    async instantiate(module, imports) {
      instance ??= create(module, imports);
      instance.heap.set(instance.pristine);
      return instance;
    },
  };
}

import { pathToFileURL } from "node:url";
import compile from "watr/compile";

/** Turns WebAssembly text into a module that exports its bytes. It suits Rollup and Vite. */
export const assemble = {
  name: "assemble",
  transform: (text: string, file: string): string | null =>
    file.endsWith(".wat") ? `export default [${compile(text)}];` : null,
};

/** Runs each description of SIMD loops, so that only the bytes that it makes are shipped. */
export const simdBytes = {
  name: "simd-bytes",
  async load(file: string): Promise<string | null> {
    if (!file.endsWith(".simd.ts")) return null;
    return `export default [${(await import(pathToFileURL(file).href)).default}];`;
  },
};

import compile from "watr/compile";

/** Turns WebAssembly text into a module that exports its bytes. It suits Rollup and Vite. */
export const assemble = {
  name: "assemble",
  transform: (text: string, file: string): string | null =>
    file.endsWith(".wat") ? `export default [${compile(text)}];` : null,
};

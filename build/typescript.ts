import { transform } from "esbuild";
import type { Plugin } from "rollup";

/**
 * Strips types. Fields must stay fields, with their initialisers: one that starts as undefined
 * makes V8 allocate for every fraction that is ever stored in it.
 */
export const typescript: Plugin = {
  name: "typescript",
  async transform(source, sourcefile) {
    return (await transform(source, { loader: "ts", target: "es2022", sourcefile })).code;
  },
};

import { transform } from "esbuild";
import type { Plugin } from "rollup";
import { minify } from "terser";
import ts from "typescript";
import { nodesOf } from "./private-names.ts";

/** Left to itself, Terser orders letters afresh for each chunk, and the chunks compress apart. */
const LETTERS = "tesinroahclufdpmgvwybxkMSETACPLRIONDFBUGHjqzJKQVWXYZ";

/** Keeps Terser from dropping a function that nothing calls. */
const EXPORT = "export default";

const shortNames = {
  get: (index: number): string =>
    LETTERS[index % LETTERS.length] +
    (index < LETTERS.length ? "" : shortNames.get(Math.floor(index / LETTERS.length) - 1)),
};

/** A public field that is only declared would ship its name once more. */
function withoutBareFields(code: string, file: string): string {
  if (!/\bclass\b/.test(code)) return code;
  const bare = nodesOf([ts.createSourceFile(file, code, ts.ScriptTarget.ES2022)])
    .filter(ts.isPropertyDeclaration)
    .filter(({ initializer, name }) => !initializer && ts.isIdentifier(name))
    .sort((a, b) => b.pos - a.pos);
  return bare.reduce((rest, { pos, end }) => rest.slice(0, pos) + rest.slice(end), code);
}

/**
 * Initialisers stay on their fields: a private field that starts as
 * undefined makes V8 allocate for every fraction that is ever stored in it.
 */
export const typescript: Plugin = {
  name: "typescript",
  async transform(source, sourcefile) {
    const options = { loader: "ts", target: "es2022", sourcefile } as const;
    return (await transform(withoutBareFields(source, sourcefile), options)).code;
  },
};

/** Shortens a private name to the same one in every chunk, and never to one that any chunk uses. */
export function minifier(chunks: string[], names: string[]): (code: string) => Promise<string> {
  const regex = new RegExp(`^(${names.join("|")})$`);
  const words = new Set(chunks.flatMap((code) => code.match(/(?<=\.)[\w$]+/g) ?? []));
  const reserved = [...words].filter((word) => !regex.test(word));
  const properties = {
    regex,
    reserved,
    builtins: true,
    undeclared: true,
    nth_identifier: shortNames,
  };
  const cache = { props: { props: {} } };
  return async (code) => {
    const { code: text } = await minify(EXPORT + code.replace(/(?<=^ *|for \()const /gm, "let "), {
      ecma: 2020,
      module: true,
      compress: {
        passes: 2,
        lhs_constants: false,
        sequences: false,
        unsafe_methods: true,
        // Moved to its one call, a function becomes a closure that is allocated each time.
        reduce_funcs: false,
      },
      mangle: { properties, nth_identifier: shortNames },
      // Variables are local to a chunk, so only the properties' names carry over.
      nameCache: Object.assign(cache, { vars: undefined }),
    });
    return text!.slice(EXPORT.length).replace(/^ |;$/g, "");
  };
}

// esbuild keeps all of a re-exported namespace, such as the `Events` of a title's index.ts. So a trial
// build, in which each namespace is an empty stand-in, shows which members the game reads, and the
// real build is given namespaces of only those.
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { BuildOptions, Plugin, PluginBuild } from "esbuild";

const INDEX = /[\\/]index\.ts$/;
const NAMESPACE = /^export \* as (\w+) from "\.\/([\w-]+)(?:\.js)?";$/gm;
const REEXPORT = /^export \{\s*(?:\S+ as )?([^\s,]+),?\s*\} from "[^"]+";$/gm;
const CONSTANT = /^export const ([^\s:]+)/gm;
/** esbuild calls a binding by its first name wherever it is used, through any alias or barrel. */
const USE = /(?<!function )\$bankroll(\d+)\$(?:\??\.([\p{ID_Continue}$]+))?/gu;
const NARROWED = "?bankroll-used";

const TRIAL: BuildOptions = {
  write: false,
  sourcemap: false,
  metafile: false,
  logLevel: "silent",
  splitting: false,
  charset: "utf8",
  minify: false,
  minifyIdentifiers: false,
  minifyWhitespace: false,
  mangleProps: undefined,
  keepNames: false,
};

/** The text of a namespace's module, with only these exports. It imports only the banks that have them. */
function narrowed(text: string, file: string, used: Set<string>): string {
  const kept = (pattern: RegExp): RegExpExecArray[] =>
    [...text.matchAll(pattern)].filter(([, name]) => used.has(name));
  const constants = kept(CONSTANT).map(([, name]) => name);
  return [
    ...kept(REEXPORT).map(([statement]) => statement),
    constants.length ? `export { ${constants} } from ${JSON.stringify(file)};` : "export {};",
  ].join("\n");
}

export class NamespaceShaker {
  readonly #isGenerated: (file: string) => boolean;
  /** By the module of each namespace whose every use names a member: those members. */
  #used = new Map<string, Set<string>>();

  constructor(isGenerated: (file: string) => boolean) {
    this.#isGenerated = isGenerated;
  }

  /** It must come before any other that loads generated modules. */
  readonly plugin: Plugin = {
    name: "bankroll:namespaces",
    setup: (build) => {
      this.#rewriteIndexes(build, (statement, name, file) =>
        this.#used.has(file)
          ? `export * as ${name} from ${JSON.stringify(file + NARROWED)};`
          : statement,
      );
      build.onResolve({ filter: /\?bankroll-used$/ }, ({ path }) => ({
        path: path.slice(0, -NARROWED.length),
        suffix: NARROWED,
        sideEffects: false,
      }));
      build.onLoad({ filter: /\.ts$/, namespace: "file" }, async ({ path, suffix }) => {
        if (suffix !== NARROWED) return undefined;
        const contents = narrowed(await readFile(path, "utf8"), path, this.#used.get(path)!);
        return { contents, loader: "ts" };
      });
    },
  };

  /** Finds what the build that is starting will use. `others` are the game's own plug-ins. */
  async survey({ esbuild, initialOptions }: PluginBuild, others: Plugin[]): Promise<void> {
    const files: string[] = [];
    const standIns: Plugin = {
      name: "bankroll:stand-ins",
      setup: (build) =>
        this.#rewriteIndexes(build, (_, name, file) => {
          const standIn = `$bankroll${files.push(file) - 1}$`;
          return `function ${standIn}() {} export { ${standIn} as ${name} };`;
        }),
    };
    const { minify, minifySyntax = minify } = initialOptions;
    const options = { ...initialOptions, ...TRIAL, minifySyntax, plugins: [standIns, ...others] };
    // The build itself reports whatever is wrong.
    const result = await esbuild.build(options).catch(() => {});
    const used = new Map(result ? files.map((file) => [file, new Set<string>()]) : []);
    for (const { text } of result?.outputFiles ?? []) {
      for (const [, number, member] of text.matchAll(USE)) {
        // One that is passed on, or indexed, stays whole.
        if (member) used.get(files[+number])?.add(member);
        else used.delete(files[+number]);
      }
    }
    this.#used = used;
  }

  #rewriteIndexes(
    build: PluginBuild,
    rewrite: (statement: string, name: string, file: string) => string,
  ): void {
    build.onLoad({ filter: INDEX, namespace: "file" }, async ({ path }) => {
      if (!this.#isGenerated(path)) return undefined;
      const contents = (await readFile(path, "utf8")).replace(NAMESPACE, (statement, name, stem) =>
        rewrite(statement, name, join(dirname(path), `${stem}.ts`)),
      );
      return { contents, loader: "ts" };
    });
  }
}

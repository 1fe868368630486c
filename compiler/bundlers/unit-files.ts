import { readdir, readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { minify } from "terser";
import type { UnitCode } from "../../runtime-kernel/link/unit.ts";
import { sha256 } from "../cache/digest.ts";
import { openStore } from "../cache/open.ts";
import { wordsIn } from "../linking/facts.ts";
import { withShortHostNames } from "../linking/host-names.ts";
import { partOf, type Part } from "../linking/parts.ts";
import { audioProgram } from "../linking/program.ts";
import { scriptsOf } from "../linking/scripts.ts";
import { shortened } from "../linking/shorten.ts";
import { packagePath } from "./package-files.ts";

/** A build's audio-thread code. Each name, less `.js`, starts with that of the engine's file. */
export type UnitFiles = Map<Part, { name: string; text: string }>;

/** Stands in bundled code for the name of the engine's file, which is known only once all is shaken. */
export const PLACEHOLDER = "bankroll-__BR_engine_";
/** Stands for `import`, around which bundlers would put code of their own. */
export const IMPORT = "_BR_IM";
const HASH_LENGTH = 12;

let unitIds: Promise<string[]> | undefined;

export function allUnitIds(): Promise<string[]> {
  return (unitIds ??= readdir(packagePath("dist/unit-texts")).then((files) =>
    files.map((file) => file.replace(/\.js$/, "")).sort(),
  ));
}

/** Gives a unit's name in a game: the registry's, a dot, and its ID or, if short, its number. */
export async function unitNames(areShort: boolean): Promise<(id: string) => string> {
  const built = await import(pathToFileURL(packagePath("dist/unit-names/engine.js")).href);
  const [registry] = (built.default as UnitCode).name.split(".");
  const ids = await allUnitIds();
  return (id) => `${registry}.${areShort ? ids.indexOf(id) : id}`;
}

async function minified(script: string, isQuick: boolean): Promise<string> {
  // Moved to its one call, a function becomes a closure that is allocated each time.
  const compress = !isQuick && {
    passes: 2,
    reduce_funcs: false,
    pure_getters: true,
    keep_fargs: false,
  };
  return (await minify(script, { ecma: 2020, module: true, compress })).code!;
}

export interface LinkSettings {
  /** All of a production build's scripts. What they cannot reach is dropped, and the rest minified. */
  game?: string[];
  /** For an estimate: it leaves out the files that every build has and no post waits for. */
  isQuick?: boolean;
}

async function link(ids: string[], gameWords?: Set<string>, isQuick = false): Promise<UnitFiles> {
  const program = audioProgram();
  const [fullName, nameOf] = [await unitNames(false), await unitNames(!!gameWords)];
  const built = await readFile(packagePath("dist/host-rest.js"), "utf8");
  const unawaited = (await allUnitIds()).filter((id) => built.includes(`"${fullName(id)}"`));
  const host = unawaited.reduce((text, id) => text.replace(fullName(id), nameOf(id)), built);
  const linked = unawaited.filter((id) => !isQuick || partOf(id) === "rest");
  const scripts = scriptsOf(program, {
    ids,
    unawaited: linked,
    gameWords,
    nameOf,
    name: PLACEHOLDER,
  });
  let texts = [...scripts.values(), host];
  if (gameWords) {
    const short = [
      ...shortened([...scripts.values()], program.privateNames),
      withShortHostNames(host),
    ];
    texts = await Promise.all(short.map((text) => minified(text, isQuick)));
  }
  const name = `bankroll-${sha256(texts.join()).slice(0, HASH_LENGTH)}`;
  return new Map(
    [...scripts.keys(), "host" as const].map((part, index) => [
      part,
      {
        name: part === "engine" ? name : `${name}-${part}`,
        text: texts[index].replaceAll(PLACEHOLDER, name),
      },
    ]),
  );
}

/** Joins the units of a build in one scope, and divides that into the engine's file and late ones. */
export async function linkUnits(
  named: Iterable<string>,
  { game, isQuick }: LinkSettings = {},
): Promise<UnitFiles> {
  const ids = [...new Set(named)].sort();
  if (!ids.includes("worklet")) return new Map();
  const words = game && wordsIn(game);
  // Most changes to a game touch none of the words that matter, and so find the same files.
  const known = words && [...audioProgram().recordNames].filter((name) => words.has(name));
  const key = JSON.stringify(["link", ids, known, isQuick]);
  const store = openStore();
  const stored = store?.get<UnitFiles>(key);
  if (stored) return stored;
  const files = await link(ids, known && new Set(known), isQuick);
  store?.set(key, files);
  return files;
}

/** Names the engine's file in bundled code. No position moves, so source maps still hold. */
export function withFileNames(code: string, files: UnitFiles): string {
  const name = files.get("engine")?.name;
  return name ? code.replaceAll(PLACEHOLDER, name).replaceAll(`${IMPORT}(`, "import(") : code;
}

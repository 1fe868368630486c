// Builds the package into dist/. With --no-types it skips the declarations, which take longest.
import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join } from "node:path";
import { pathToFileURL } from "node:url";
import { rollup } from "rollup";
import { libraryJsonSchema } from "../compiler/read/library/schema.ts";
import { audioProgram } from "./audio-program.ts";
import { buildAudition } from "./audition.ts";
import { buildDecoders } from "./decoders.ts";
import { shortHostNames } from "./host-names.ts";
import { hostRest } from "./host-rest.ts";
import { bundleInspect } from "./inspect.ts";
import { buildLibraries, libraryPath } from "./libraries.ts";
import { vocabulary } from "./private-names.ts";
import { typescript } from "./typescript.ts";
import { buildUnits } from "./units.ts";

const UNIT_PREFIX = "#unit/";

/** Every module that `package.json` exposes, as its source. */
function entryPoints(): string[] {
  const { bin, exports } = JSON.parse(readFileSync("package.json", "utf8"));
  const targets: string[] = [
    bin.bankroll,
    ...Object.values(exports).map((entry) => Object(entry).default),
  ];
  return targets
    .filter(Boolean)
    .map((target) => target.replace(/^(\.\/)?dist\/(.*)\.js$/, "$2.ts"));
}

/** Keeps one output module for each source module, and returns the units that they import. */
async function buildModules(): Promise<string[]> {
  const units = new Set<string>();
  const bundle = await rollup({
    input: entryPoints(),
    plugins: [typescript],
    treeshake: { moduleSideEffects: false },
    external(id) {
      if (id.startsWith(UNIT_PREFIX)) units.add(id.slice(UNIT_PREFIX.length));
      return !id.startsWith(".") && !isAbsolute(id) && !id.endsWith(".ts");
    },
    onwarn(warning, warn) {
      if (warning.code !== "CIRCULAR_DEPENDENCY" && warning.code !== "EMPTY_BUNDLE") warn(warning);
    },
  });
  await bundle.write({
    dir: "dist",
    preserveModules: true,
    preserveModulesRoot: ".",
    paths: (id) =>
      id.startsWith(UNIT_PREFIX)
        ? UNIT_PREFIX + id.slice(UNIT_PREFIX.length).replaceAll("/", "-")
        : (libraryPath(id) ?? id),
  });
  return [...units].sort();
}

function buildTypes(): void {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", "build/declarations.json"], { stdio: "inherit" });
}

rmSync("dist", { recursive: true, force: true });
const units = await buildModules();
const { hostNames, ...names } = vocabulary();
// A headless engine runs these texts in the game's thread, whose code may look into it.
const shortened = names.privateNames.filter((name) => !hostNames.includes(name));
for (const [file, text] of await buildUnits(units, shortened)) {
  mkdirSync(dirname(join("dist", file)), { recursive: true });
  writeFileSync(join("dist", file), text);
}
writeFileSync("dist/audio-program.json", JSON.stringify(await audioProgram(units, names)));
const { default: engine } = await import(pathToFileURL("dist/unit-names/engine.js").href);
writeFileSync("dist/host-rest.js", await hostRest(engine.name.split(".")[0]));
writeFileSync("dist/host-names.json", JSON.stringify(shortHostNames()));
writeFileSync("dist/library.schema.json", JSON.stringify(libraryJsonSchema()));
await buildLibraries();
await buildDecoders();
await buildAudition();
await bundleInspect();
chmodSync("dist/compiler/cli/main.js", 0o755);
if (!process.argv.includes("--no-types")) buildTypes();

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { CACHING, compilerIn } from "./compiling.ts";
import { figure, interleaved, ratio, type Settings } from "./figures.ts";
import { execFileSync } from "node:child_process";
import { largeTitle } from "./large-title.ts";

/** With their actions and nodes, 178,500 objects. */
const EVENTS = 51_000;

const GAMES = {
  barrel: 'import { Events } from "./title";',
  direct: 'import * as Events from "./title/events.js";',
};

const BUILD = `import { build } from ${JSON.stringify(import.meta.resolve("esbuild"))};
  import bankroll from "bankroll/esbuild";
  const start = performance.now();
  const { outputFiles } = await build({
    entryPoints: [process.argv[2]], outdir: "dist", write: false, bundle: true, minify: true, format: "esm",
    plugins: [bankroll({ input: "banks", out: "title" })],
  });
  const bytes = outputFiles.find(({ path }) => path.endsWith(process.argv[2])).contents.length;
  console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, bytes }));`;

/** A game that posts one event of a huge title, built by esbuild and the plug-in with a warm cache. */
export async function barrel({ folder, rounds }: Settings) {
  saveFiles(writeTitle(largeTitle(EVENTS, 0, 1)), join(folder, "banks"));
  writeFileSync(join(folder, "build.js"), BUILD);
  const builder = (name: string) => {
    const game = `${GAMES[name]} import { createAudio } from "bankroll";
      (await createAudio()).post(Events.event7);`;
    writeFileSync(join(folder, `${name}.js`), game);
    const options = {
      cwd: folder,
      env: CACHING,
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 1 << 28,
    } as const;
    return () => JSON.parse(execFileSync(process.execPath, ["build.js", `${name}.js`], options));
  };
  const compiler = compilerIn(folder);
  compiler.cold("banks");
  const runs = await interleaved(Math.ceil(rounds / 5), {
    compile: () => ({ seconds: compiler.again("banks").time }),
    barrel: builder("barrel"),
    direct: builder("direct"),
  });
  const [seconds, bytes] = ["seconds", "bytes"].map(
    (key) => (side: keyof typeof runs) => runs[side].map((run) => run[key]),
  );
  return [
    figure("a compile that changes nothing", "s", seconds("compile")),
    figure("a build of import { Events }, with that compile", "s", seconds("barrel")),
    ratio("time: import { Events } ÷ import * as Events", seconds("barrel"), seconds("direct")),
    ratio("bytes: import { Events } ÷ import * as Events", bytes("barrel"), bytes("direct")),
  ];
}

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { CACHING } from "./compiling.ts";
import { figure, interleaved, ratio, type Settings } from "./figures.ts";
import { largeTitle } from "./large-title.ts";

/** With their actions and nodes, 178,500 objects. */
const EVENTS = 51_000;

const GAMES = {
  barrel: 'import { Events } from "./title";',
  direct: 'import * as Events from "./title/events.js";',
};

/** The first build also reads the banks, to find that the cache holds their result. */
const BUILD = `import { context } from ${JSON.stringify(import.meta.resolve("esbuild"))};
  import bankroll from "bankroll/esbuild";
  const builder = await context({
    entryPoints: [process.argv[2]], outdir: "dist", write: false, bundle: true, minify: true, format: "esm",
    plugins: [bankroll({ input: "banks", out: "title" })],
  });
  const result = {};
  for (const key of ["first", "again"]) {
    const start = performance.now();
    const { outputFiles } = await builder.rebuild();
    result[key] = (performance.now() - start) / 1000;
    result.bytes = outputFiles.find(({ path }) => path.endsWith(process.argv[2])).contents.length;
  }
  await builder.dispose();
  console.log(JSON.stringify(result));`;

/** A game that posts one event of a huge title, built by esbuild and the plug-in. */
export async function barrel({ folder, rounds }: Settings) {
  saveFiles(writeTitle(largeTitle(EVENTS, 0, 1)), join(folder, "banks"));
  writeFileSync(join(folder, "build.js"), BUILD);
  const options = { cwd: folder, env: CACHING, stdio: "pipe", maxBuffer: 1 << 28 } as const;
  const builder = (name: string) => {
    const game = `${GAMES[name]} import { createAudio } from "bankroll";
      (await createAudio()).post(Events.event7);`;
    writeFileSync(join(folder, `${name}.js`), game);
    return () =>
      JSON.parse(`${execFileSync(process.execPath, ["build.js", `${name}.js`], options)}`);
  };
  // This one compiles the title, and fills the cache.
  builder("barrel")();
  const runs = await interleaved(Math.ceil(rounds / 5), {
    barrel: builder("barrel"),
    direct: builder("direct"),
  });
  const of = (side: keyof typeof runs, key: string) => runs[side].map((run) => run[key]);
  return [
    figure("import { Events }: first build, with a warm cache", "s", of("barrel", "first")),
    figure("import { Events }: rebuild", "s", of("barrel", "again")),
    ratio("rebuild: import { Events } ÷ import * as", of("barrel", "again"), of("direct", "again")),
    ratio("bytes: import { Events } ÷ import * as", of("barrel", "bytes"), of("direct", "bytes")),
  ];
}

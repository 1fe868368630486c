import { execFile } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";

/** A short stereo sound that holds one level. */
export function steady(value: number, more = {}) {
  const samples = new Float32Array(4800).fill(value);
  return { samples: [samples, samples], ...more };
}

/** Gives `window.heard(event)`, the level of an offline render to three places. */
export const HEARD = `
  import { createAudio } from "bankroll";
  window.heard = async (event) => {
    const context = new OfflineAudioContext(2, 2400, 48000);
    const audio = await createAudio({ context });
    audio.post(event);
    await audio.flush();
    return +(await context.startRendering()).getChannelData(0)[2000].toFixed(3);
  };`;

/** Gives `window.peak()`, the loudest recent sample that a game sent to the speakers. */
export const METER = `
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      const meter = connect.call(this, new AnalyserNode(this.context));
      window.peak = () => {
        const samples = new Float32Array(meter.fftSize);
        meter.getFloatTimeDomainData(samples);
        return Math.max(...samples.map(Math.abs));
      };
    }
    return connect.call(this, target, ...rest);
  };`;

export const PAGE = '<!doctype html><script type="module" src="./src/game.js"></script>';

/** Each bundler's recipe from the docs, as a script that builds `src/game.js` into `dist`. */
export const RECIPES = {
  vite: `import { build } from "vite";
    import bankroll from "bankroll/vite";
    await build({ base: "./", logLevel: "warn", plugins: [bankroll()] });`,
  rollup: `import { rollup } from "rollup";
    import bankroll from "bankroll/rollup";
    const bundle = await rollup({ input: "src/game.js", plugins: [bankroll()] });
    await bundle.write({ dir: "dist", entryFileNames: "src/game.js" });`,
  esbuild: `import { build } from "esbuild";
    import bankroll from "bankroll/esbuild";
    await build({ entryPoints: { "src/game": "src/game.js" }, outdir: "dist", bundle: true,
      format: "esm", splitting: true, minify: true, plugins: [bankroll()] });`,
  webpack: `import webpack from "webpack";
    import bankroll from "bankroll/webpack";
    webpack({ mode: "production", entry: "./src/game.js", plugins: [bankroll()],
      output: { filename: "src/game.js", module: true }, experiments: { outputModule: true } },
      (error, stats) => { if (error || stats.hasErrors()) throw error ?? new Error(stats.toString()); });`,
};

export function writeGame(folder: string, spec, game: string, config = {}) {
  saveFiles(writeTitle(spec), join(folder, "banks"));
  const settings = JSON.stringify({ input: "banks", out: "src/sound", ...config });
  return saveFiles(
    {
      "index.html": PAGE,
      "src/game.js": game,
      "bankroll.config.ts": `import { defineConfig, type Config } from "bankroll/compiler";
        const config: Config = ${settings};
        export default defineConfig(config);`,
    } as never,
    folder,
  );
}

/** As from a user's shell. With Vitest's NODE_ENV, Vite would make a development build. */
export const runNode = (cwd: string, ...words: string[]) =>
  promisify(execFile)(process.execPath, words, {
    cwd,
    env: { ...process.env, NODE_ENV: undefined },
  });

/** Builds a game, and returns what is in `dist` by path. */
export async function buildGame(folder: string, bundler: string) {
  saveFiles({ "build.js": RECIPES[bundler] } as never, folder);
  await runNode(folder, "build.js");
  const dist = join(folder, "dist");
  if (bundler !== "vite") saveFiles({ "index.html": PAGE } as never, dist);
  const paths = readdirSync(dist, { recursive: true, encoding: "utf8" });
  return new Map(
    paths
      .filter((path) => statSync(join(dist, path)).isFile())
      .map((path) => [path, readFileSync(join(dist, path), "latin1")]),
  );
}

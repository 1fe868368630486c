import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { runInNewContext } from "node:vm";
import * as esbuild from "esbuild";
import { rollup } from "rollup";
import * as vite from "vite";
import { describe, expect, test, vi } from "vitest";
import webpack from "webpack";
import { nameToId } from "../../compiler/model/names.ts";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { gameFolder } from "../support/package.ts";

const root = gameFolder();
const built = (path) => resolve("dist", path);
const pluginOf = async (name, options) =>
  (await import(pathToFileURL(built(`compiler/bundlers/${name}.js`)).href)).default(options);
vi.spyOn(console, "warn").mockImplementation(() => {});

const WEM = `${nameToId("lost.wav")}.wem`;
const sound = (storage) => ({ samples: new Float32Array(480).fill(0.1), storage });
const banks = saveFiles(
  writeTitle({ events: { fine: sound(undefined), lost: sound("prefetched") } }),
  join(root, "banks"),
);
rmSync(join(banks, "Media", WEM));

const posting = (event) => `import { createAudio } from "bankroll";
  import { ${event} } from "./sound/events.js";
  createAudio().then((audio) => audio.post(${event}));`;

function game(source, more = {}) {
  const folder = mkdtempSync(join(root, "game-"));
  const [entry, dist] = [join(folder, "game.js"), join(folder, "dist")];
  writeFileSync(entry, source);
  return { folder, entry, dist, options: { input: banks, out: join(folder, "sound"), ...more } };
}

const BUILDS = {
  async vite({ folder, entry, options }, config = {}, output = {}) {
    return vite.build({
      root: folder,
      configFile: false,
      logLevel: "silent",
      plugins: [await pluginOf("vite", options)],
      build: { modulePreload: false, rollupOptions: { input: entry, output } },
      ...config,
    });
  },
  async rollup({ entry, options }) {
    const plugins = [await pluginOf("rollup", options)];
    return (await rollup({ input: entry, plugins })).generate({});
  },
  async esbuild({ entry, dist, options }, run = esbuild.build) {
    const settings = { bundle: true, minify: true, format: "esm", logLevel: "silent" };
    const plugins = [await pluginOf("esbuild", options)];
    return run({ ...settings, entryPoints: [entry], outdir: dist, plugins });
  },
  async webpack({ entry, dist, options }, config = {}) {
    const plugins = [await pluginOf("webpack", options)];
    const settings = { mode: "production", entry, output: { path: dist }, plugins, ...config };
    const stats = await promisify(webpack)(settings);
    if (stats.hasErrors()) throw new Error(stats.toString("errors-only"));
  },
};

describe("an event that is silent for want of a file", () => {
  const refusal = new RegExp(`WARN_MISSING_MEDIA: .*${WEM}.* uses lost`);

  test.each(Object.keys(BUILDS))("fails %s's build only if it is left in it", async (name) => {
    await expect(BUILDS[name](game(posting("lost")))).rejects.toThrow(refusal);
    await BUILDS[name](game(posting("fine")));
  });

  test("is found in webpack's development build too", async () => {
    const building = BUILDS.webpack(game(posting("lost")), { mode: "development" });
    await expect(building).rejects.toThrow(refusal);
  });

  test("ships when its level is lowered, and never stops a context that may be watching", async () => {
    const warnings = { WARN_MISSING_MEDIA: "warning" };
    expect((await BUILDS.esbuild(game(posting("lost"), { warnings }))).errors).toEqual([]);
    const context = await BUILDS.esbuild(game(posting("lost")), esbuild.context);
    expect((await context.rebuild().finally(context.dispose)).errors).toEqual([]);
  });
});

describe("packs", () => {
  const scriptOf = ({ output }) => output.find(({ type }) => type === "chunk");
  const mediaOf = ({ output }) =>
    output.flatMap(({ fileName }) => fileName.match(/^audio\/\w+(\.\w+)$/)?.[1] ?? []);

  test("are the default, and a script that names other files has another name", async () => {
    const packed = await BUILDS.vite(game(posting("fine")));
    const loose = await BUILDS.vite(game(posting("fine"), { pack: false }));
    expect([mediaOf(packed), mediaOf(loose)]).toEqual([
      [".bin"],
      [expect.stringMatching(/flac|ogg/)],
    ]);
    expect(scriptOf(loose).code).not.toContain(".bin");
    expect(scriptOf(packed).fileName).not.toBe(scriptOf(loose).fileName);
  });

  test("are not made for Node, whose bundle plays from the generated folder", async () => {
    const made = game(`import { createHeadlessAudio } from "bankroll/node";
      import { fine } from "./sound/events.js";
      export async function peak(media) {
        const audio = createHeadlessAudio({ media });
        audio.post(fine);
        return Math.max(...(await audio.finish())[0]);
      }`);
    await BUILDS.esbuild(made, (settings) =>
      esbuild.build({ ...settings, platform: "node", packages: "external" }),
    );
    const script = `import { peak } from "./dist/game.js"; console.log(await peak("sound/media"));`;
    const words = ["--input-type=module", "-e", script];
    expect(+execFileSync(process.execPath, words, { cwd: made.folder })).toBeGreaterThan(0.05);
  });

  test("are not made by an esbuild context, which may serve its scripts from memory", async () => {
    const made = game(posting("fine"));
    const context = await BUILDS.esbuild(made, esbuild.context);
    await context.rebuild().finally(context.dispose);
    const file = readdirSync(join(made.dist, "audio")).find((name) => /\.(flac|ogg)$/.test(name));
    expect(readFileSync(join(made.dist, "game.js"), "utf8")).toContain(`"${file}"`);
  });
});

/** A game that hands out the URL which `createAudio` would be given. */
const DEFAULTS = JSON.stringify(built("runtime-kernel/host/defaults.js"));
const ASKING = `import { withDefaults } from ${DEFAULTS}; page.url = () => withDefaults({}).mediaUrl;`;

const PAGE = "https://game.test/play/";
const cdn = (file) => (file.endsWith(".ogg") ? `https://cdn.test/${file}` : undefined);
const atRunTime = (file) => ({ runtime: `page.cdn + ${JSON.stringify(file)}` });

test.each([
  ["iife", "./", undefined, "https://host.test/v2/assets/game.js", "https://host.test/v2/audio/"],
  ["umd", "./", undefined, "https://host.test/v2/assets/game.js", "https://host.test/v2/audio/"],
  ["iife", "./", undefined, undefined, `${PAGE}audio/`],
  ["iife", "/", () => ({ relative: true }), undefined, `${PAGE}audio/`],
  ["iife", "/base/", () => undefined, undefined, "/base/audio/"],
  ["es", "/", cdn, undefined, "https://cdn.test/audio/"],
  ["es", "./", atRunTime, undefined, "https://late.test/audio/"],
])("Vite's %s output finds its media (%#)", async (format, base, renderBuiltUrl, src, url) => {
  const config = { base, experimental: { renderBuiltUrl } };
  const { output } = await BUILDS.vite(game(ASKING), config, { format, name: "game" });
  const [page, document] = [{}, { baseURI: PAGE, currentScript: src && { src } }];
  runInNewContext(output[0].code, { page, document, URL });
  document.currentScript = null;
  page.cdn = "https://late.test/";
  expect(page.url()).toBe(url);
});

test("webpack's cache on disk follows the config", async () => {
  const made = game(posting("fine"));
  const cache = { type: "filesystem", cacheDirectory: join(made.folder, "cache") };
  const optimization = { minimize: false };
  const warnings = { WARN_MISSING_MEDIA: "off" };
  for (const changed of [{ workletFiles: false }, { assetsDir: "moved" }]) {
    const options = { ...made.options, warnings, ...changed };
    await BUILDS.webpack({ ...made, options }, { cache, optimization });
  }
  const code = readFileSync(join(made.dist, "main.js"), "utf8");
  expect([code.includes('"moved/"'), code.includes('"audio/"')]).toEqual([true, false]);
  expect(code).not.toContain("registerProcessor");
  expect(readdirSync(join(made.dist, "moved")).join()).toMatch(/bankroll-\w+\.js/);
});

test.each(["webpack", "esbuild"])(
  "%s renames the script that names the engine's file when a lazy level adds a unit",
  async (name) => {
    const made = game(`${posting("fine")} import("./level.js").then(console.log);`);
    const namers = [];
    for (const constructor of ["media", "gain"]) {
      rmSync(made.dist, { recursive: true, force: true });
      const level = `export { createAudio } from "bankroll"; export { ${constructor} } from "bankroll/v2";`;
      writeFileSync(join(made.folder, "level.js"), level);
      if (name === "webpack") {
        // As in Next.js, with the kernel in a chunk that does not list the others.
        const optimization = { realContentHash: false, runtimeChunk: "single" };
        const output = { path: made.dist, filename: "[name].[contenthash].js" };
        await BUILDS.webpack(made, { optimization, output });
      } else
        await BUILDS.esbuild(made, (options) => esbuild.build({ ...options, splitting: true }));
      const assets = readdirSync(join(made.dist, "audio"));
      const engine = assets.find((file) => /^bankroll-\w+\.js$/.test(file));
      const names = (file) =>
        readFileSync(join(made.dist, file), "utf8").includes(engine.slice(0, -3));
      namers.push(readdirSync(made.dist).find((file) => file.endsWith(".js") && names(file)));
    }
    expect(namers).toEqual([expect.any(String), expect.any(String)]);
    expect(namers[0]).not.toBe(namers[1]);
  },
);

describe("esbuild's plug-in, given a namespace from index.ts,", () => {
  const spec = {
    events: { first: sound(undefined), second: sound(undefined), délai: sound(undefined) },
    states: { mood: ["calm"], weather: ["rain"] },
  };
  const input = saveFiles(writeTitle(spec), join(root, "three-events"));

  test.each([
    ['import { Events } from "./sound"; use(Events.first);', ["first"]],
    [
      'import { Events as E, States } from "./barrel.js"; use(E?.délai, States.mood);',
      ["délai", "mood"],
    ],
    ['import * as title from "./sound/index.js"; use(title.Events.second);', ["second"]],
    ['import { Events } from "./sound"; use(Events[use()]);', ["délai", "first", "second"]],
    ['use(await import("./sound"));', ["délai", "first", "second", "mood", "weather"]],
  ])("ships what %s reads", async (source, shipped) => {
    const made = game(`const use = globalThis.use;\n${source}`, { input });
    writeFileSync(join(made.folder, "barrel.js"), 'export * from "./sound/index.js";');
    await BUILDS.esbuild(made, (options) => esbuild.build({ ...options, charset: "utf8" }));
    const code = readFileSync(join(made.dist, "game.js"), "utf8");
    const names = ["délai", "first", "second", "mood", "weather"];
    expect(names.filter((name) => code.includes(`id:${nameToId(name)}`))).toEqual(shipped);
  });
});

test('a plug-in refuses format "js"', async () => {
  await expect(BUILDS.rollup(game(posting("fine"), { format: "js" }))).rejects.toThrow(
    'format: "ts"',
  );
});

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { describe, expect, onTestFinished, test } from "vitest";
import { gain, saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { installPackage } from "../support/installed.ts";
import {
  bankroll,
  gameFolder,
  gzipped,
  oneEventGame,
  scratchFolder,
  succeed,
} from "../support/package.ts";
import { typeErrors } from "../support/tsc.ts";

const MAIN = resolve("dist/compiler/cli/main.js");
const ESBUILD_PLUGIN = resolve("dist/compiler/bundlers/esbuild.js");
const PATIENCE = { timeout: 90_000 };
const root = gameFolder();
const installed = scratchFolder();
const sound = (level, more = {}) => ({ samples: new Float32Array(480).fill(level), ...more });
const banksOf = (name, spec) => saveFiles(writeTitle(spec), join(root, name));

/** Starts a long-running script, and gives a way to wait for what it prints. */
function running(...words: string[]) {
  const child = spawn(process.execPath, words, { cwd: root });
  onTestFinished(() => void child.kill());
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (printed += text));
  return async (text) => {
    await expect.poll(() => printed, PATIENCE).toMatch(text);
    printed = "";
  };
}

describe("compile", () => {
  test("reads the config's titles, and --check fails on stale output without writing", () => {
    const folder = join(root, "configured");
    banksOf("configured/a", { events: { one: sound(0.1) } });
    banksOf("configured/b", { events: { two: sound(0.2) } });
    const titles = '[{ input: "a", out: "out/a" }, { input: "b", out: "out/b" }]';
    writeFileSync(join(folder, "bankroll.config.ts"), `export default { titles: ${titles} };`);
    const run = (...words) =>
      spawnSync(process.execPath, [MAIN, "compile", ...words], { cwd: folder, encoding: "utf8" });
    expect([run().status, run("--check").status]).toEqual([0, 0]);

    banksOf("configured/b", { events: { three: sound(0.2) } });
    const { status, stderr } = run("--check");
    expect([status, stderr]).toEqual([1, expect.stringMatching(/ERR_STALE_OUTPUT.*events\.ts/)]);
    expect(readFileSync(join(folder, "out/b/events.ts"), "utf8")).toContain("two");
  });

  test("--import-extension none gives modules that name one another without one", () => {
    const out = join(root, "bare");
    const banks = banksOf("bare-banks", { events: { one: sound(0.1) } });
    succeed("compile", banks, "--out", out, "--import-extension", "none");
    const read = (path) => readFileSync(join(out, path), "utf8");
    expect(read("events.ts")).toContain('from "./banks/Main";');
    expect(read("names.ts")).toContain('import("./banks/Main")');
    expect(typeErrors(root, ["bare/index.ts", "bare/names.ts"], "bundler")).toEqual([]);
  });

  test("--watch prints changes, keeps good output, and touches only what changed", async () => {
    const spec = (name, level) => ({
      events: { kept: sound(0.1), [name]: sound(level) },
      banks: { Main: {}, Other: { events: [name] } },
    });
    const [banks, out] = [banksOf("watched", spec("before", 0.2)), join(root, "watched/out")];
    const prints = running(MAIN, "compile", banks, "--out", out, "--watch");
    await prints("Watching");
    const modified = () => statSync(join(out, "banks/Main.ts")).mtimeMs;
    const [first, media] = [modified(), readdirSync(join(out, "media"))];

    writeFileSync(join(banks, "Other.bnk"), "This is no bank, though it is long enough.");
    await prints(/error ERR_\w+: .*Other\.bnk/);
    expect(readdirSync(join(out, "media"))).toEqual(media);
    banksOf("watched", spec("after", 0.3));
    await prints(/\+ after\n- before/);
    expect(modified()).toBe(first);
    expect(
      readdirSync(join(out, "media"))
        .map((file) => media.includes(file))
        .sort(),
    ).toEqual([false, true, true]);
  });

  test("--watch follows the config, and outlasts a broken one", async () => {
    const config = join(root, "followed.config.js");
    const input = banksOf("followed", { events: { one: sound(0.1) } });
    const configure = (out) =>
      writeFileSync(config, `export default ${JSON.stringify({ input, out })}`);
    configure("first");
    const prints = running(MAIN, "compile", "--config", config, "--watch");
    await prints("Watching");
    configure(5);
    await prints("ERR_BAD_CONFIG");
    configure("second");
    await prints("Compiled 1 event to second");
  });
});

const WATCHERS = {
  rollup: `import { watch } from "rollup";
    watch({ input, output: { dir }, plugins }).on("event", ({ result }) => result?.close());`,
  esbuild: `import { context } from "esbuild";
    await (await context({ entryPoints: [input], outdir: dir, bundle: true, format: "esm", plugins })).watch();`,
  webpack: `import webpack from "webpack";
    webpack({ mode: "development", entry: input, output: { path: dir }, plugins }).watch({}, () => {});`,
};

describe("installed", () => {
  test("each plug-in's types need nothing but the package", () => {
    installPackage(installed, Object.keys(WATCHERS));
    const uses = ["vite", "rollup", "esbuild", "webpack"].map(
      (name) => `import ${name} from "bankroll/${name}"; ${name}({ input: "a", pack: true });`,
    );
    const text = `${uses.join("\n")}
      import { defineConfig, inspect } from "bankroll/compiler";
      // @ts-expect-error
      defineConfig({ codecs: "opus" });
      (await inspect("a")).events[0].name.length;`;
    writeFileSync(join(installed, "uses.ts"), text);
    expect(typeErrors(installed, ["uses.ts"], "nodenext")).toEqual([]);
  });

  test.each(Object.keys(WATCHERS))(
    "%s's watch mode follows the banks and the config",
    async (bundler) => {
      const folder = join(installed, bundler);
      const generate = (level) =>
        saveFiles(writeTitle({ events: { hum: sound(level) } }), join(folder, "banks"));
      const paths = { input: join(folder, "game.js"), dir: join(folder, "dist") };
      const settings = { input: generate(0.1), out: join(folder, "sound") };
      const options = { config: join(folder, "config.js") };
      const configure = (more = {}) =>
        writeFileSync(options.config, `export default ${JSON.stringify({ ...settings, ...more })}`);
      configure();
      const game = `import { createAudio } from "bankroll"; import { hum } from "./sound/events.js";
      createAudio().then((audio) => audio.post(hum));`;
      const script = `import bankroll from "bankroll/${bundler}";
      const { input, dir } = ${JSON.stringify(paths)};
      const plugins = [bankroll(${JSON.stringify(options)})];
      ${WATCHERS[bundler]}`;
      saveFiles({ "game.js": game, "watch.js": script } as never, folder);
      running(join(folder, "watch.js"));
      const audio = join(paths.dir, "audio");
      const isMedia = (file) => !file.endsWith(".js");
      const count = () => (existsSync(audio) ? readdirSync(audio).filter(isMedia).length : 0);
      await expect.poll(count, PATIENCE).toBe(1);
      // Rollup starts to watch only after it has written.
      await expect
        .poll(() => (generate(Math.random()), count()), { ...PATIENCE, interval: 3000 })
        .toBeGreaterThan(1);
      await expect
        .poll(() => (configure({ assetsDir: "moved" }), existsSync(join(paths.dir, "moved"))), {
          ...PATIENCE,
          interval: 3000,
        })
        .toBe(true);
    },
  );
});

describe("size", () => {
  const banks = banksOf("sized", {
    buses: [{ name: "Hangar", effects: [gain(-3)] }],
    events: { door_open: sound(0.1, { outputBus: "Hangar" }), click: sound(0.2) },
  });

  test("agrees with a real bundle and its media, and shows what brings a unit in", async () => {
    const sizes = JSON.parse(succeed("size", banks, "--json"));
    const { events, units, total } = sizes;
    const { default: plugin } = await import(pathToFileURL(ESBUILD_PLUGIN).href);
    const { outputFiles } = await build({
      entryPoints: [oneEventGame(root, "door_open")],
      outdir: join(root, "sized-game"),
      bundle: true,
      minify: true,
      format: "esm",
      write: false,
      plugins: [plugin({ input: banks, out: join(root, "title") })],
    });
    const scripts = outputFiles.filter(({ path }) => /(door_open|bankroll-.*)\.js$/.test(path));
    const first = scripts.filter(({ path }) => !/bankroll-\w+-\w+\.js$/.test(path));
    const sizeOf = (files) => files.reduce((sum, { text }) => sum + gzipped(text), 0);
    expect(events.map(({ name }) => name)).toEqual(["door_open", "click"]);
    expect(Math.abs(events[0].code / sizeOf(scripts) - 1)).toBeLessThan(0.03);
    const media = join(root, "title/media");
    const bytes = readdirSync(media)
      .filter((file) => !file.endsWith(".js"))
      .map((file) => statSync(join(media, file)).size);
    expect(total).toMatchObject({ files: 2, media: bytes[0] + bytes[1] });
    const { start, banks: loads } = sizes;
    expect(Math.abs(start.bytes / sizeOf(first) - 1)).toBeLessThan(0.05);
    expect([start, ...events.map((event) => event.first)].map(({ requests }) => requests)).toEqual([
      first.length,
      first.length + 2,
      first.length + 1,
    ]);
    // Only the sound with an effect waits for the rest of the engine.
    const [wet, dry] = events.map((event) => event.first.bytes - start.bytes);
    const rest = sizeOf(scripts.filter(({ path }) => path.endsWith("-rest.js")));
    expect(bytes).toContain(dry);
    expect((wet - (total.media - dry)) / rest).toBeCloseTo(1, 1);
    const host = sizeOf(scripts.filter(({ path }) => path.endsWith("-host.js")));
    expect((loads[0].bytes - total.media) / (rest + host)).toBeCloseTo(1, 1);
    expect(loads).toMatchObject([{ name: "Main", requests: 3 }]);
    expect(units.find(({ name }) => name === "gain")).toMatchObject({
      chain: expect.arrayContaining(["gain", "bus Hangar", "door_open"]),
      events: ["door_open"],
      files: 1,
    });
  });

  test("--budget fails for the measure that is over", () => {
    const { status, stdout, stderr } = bankroll(
      "size",
      banks,
      "door_open",
      "--budget",
      "1kB,files=1",
    );
    expect(stdout).toMatch(/gain ← bus Hangar ← .*door_open/);
    expect([status, stderr.match(/ERR_OVER_BUDGET.*/g)]).toEqual([
      1,
      [expect.stringContaining("code is over the budget of 1000")],
    ]);
    expect(bankroll("size", banks, "--budget", "plenty").status).toBe(2);
  });
});

test("init gives the game a tarball of Bankroll, which has no script to run", () => {
  const folder = join(root, "fresh");
  succeed("init", folder);
  const { dependencies } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  expect(dependencies).toEqual({ bankroll: "file:bankroll.tgz" });
  execFileSync("tar", ["-xzf", "bankroll.tgz"], { cwd: folder });
  const { scripts, bin } = JSON.parse(readFileSync(join(folder, "package/package.json"), "utf8"));
  expect([scripts, existsSync(join(folder, "package", bin.bankroll))]).toEqual([{}, true]);
});

test("render takes a library on top of banks", () => {
  const banks = banksOf("layered", { events: { one: sound(0.1) } });
  const library = resolve("templates/library/library.json");
  const out = join(root, "layered-renders");
  succeed("render", banks, library, "one", "footstep", "--each", "--seconds", "1", "--out", out);
  expect(readdirSync(out).sort()).toEqual(["footstep.wav", "one.wav"]);
});

test("init overwrites nothing", () => {
  const folder = saveFiles({ "package.json": "{}" } as never, join(root, "new"));
  expect(succeed("init", folder)).toContain("kept its package.json");
  expect(readFileSync(join(folder, "package.json"), "utf8")).toBe("{}");

  expect(existsSync(join(folder, "bankroll.tgz"))).toBe(true);

  cpSync(join(folder, "index.html"), join(root, "taken/index.html"));
  const { status, stderr } = bankroll("init", join(root, "taken"));
  expect([status, stderr]).toEqual([1, expect.stringContaining("index.html: exists already")]);
  expect(readdirSync(join(root, "taken"))).toEqual(["index.html"]);
});

import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { unitNames } from "../../compiler/bundlers/unit-files.ts";
import { gain, parametricEq } from "../support/bank-writer/index.ts";
import { launchChromium } from "../support/chromium.ts";
import { installPackage } from "../support/installed.ts";
import { scratchFolder } from "../support/package.ts";
import { serve } from "../support/serve.ts";
import { buildGame, HEARD, METER, RECIPES, runNode, steady, writeGame } from "./bundled-games.ts";
import { BREAK_OGG } from "./game.ts";

const root = scratchFolder();
let browser;
beforeAll(async () => {
  installPackage(root, [...Object.keys(RECIPES), "typescript"]);
  browser = await launchChromium();
});
afterAll(() => browser?.close());

const TITLE = {
  events: {
    used_event: steady(0.5, { effects: [gain(-6.0206)] }),
    unused_event: steady(0.3, { effects: [parametricEq([{ type: "lowPass", frequency: 900 }])] }),
    lazy_event: steady(0.125),
    named_event: steady(0.0625),
    unlisted_event: steady(0.2),
    other_event: steady(0.1),
  },
  banks: {
    Main: {},
    Lazy: { events: ["lazy_event"] },
    Named: { events: ["named_event", "unlisted_event"] },
    Other: { events: ["other_event"] },
  },
};

const GAME = `${HEARD}
  import * as Events from "./sound/events.js";
  import { findEvent } from "./sound/names.js";
  window.used = () => heard(Events.used_event);
  window.named = async () => heard(await findEvent((await (await fetch("level.json")).json()).sound));`;

/** esbuild splits no module that a barrel names, so there the game imports banks themselves. */
const gameFor = (bundler) =>
  (bundler === "esbuild" ? GAME.replace("sound/events.js", "sound/banks/Main.js") : GAME) +
  `window.lazy = async () => heard((await import("./sound/banks/Lazy.js")).lazy_event);`;

async function open(name: string, headers = {}, host = {}) {
  const site = await serve(root, headers, host);
  const page = await browser.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (line) => line.type() === "warning" && problems.push(line.text()));
  onTestFinished(() => page.close().then(site.close));
  return { site, page, problems, url: `${site.url}/${name}/dist/index.html` };
}

/** The one file of an event, as the generated folder has it. */
function bytesOf(folder, event) {
  const read = (path) => readFileSync(join(folder, "src/sound", path), "latin1");
  const { media } = JSON.parse(read("report.json")).events.find(({ name }) => name === event);
  return read(`media/${media[0]}`);
}

const STRICT = { "content-security-policy": "script-src 'self'" };

test.each(Object.keys(RECIPES))(
  "%s builds a game that plays, and holds only what it uses",
  async (bundler) => {
    const lookup = ["named_*", "OTHER_EVENT"];
    const folder = writeGame(join(root, bundler), TITLE, gameFor(bundler), { lookup });
    const files = await buildGame(folder, bundler);
    writeFileSync(join(folder, "dist/level.json"), '{ "sound": "Named_Event" }');

    const all = [...files].join();
    const nameOf = await unitNames(true);
    const ships = (id: string) => RegExp(`${nameOf(id)}\\b`).test(all);
    expect(["effects-gain", "effects-parametric-eq"].map(ships)).toEqual([true, false]);
    expect(all).not.toMatch(/unused_event|unlisted_event/);
    const paths = [...files.keys()].sort();
    const packs = paths.filter((path) => /^audio\/.*(?<!\.js)$/.test(path));
    const shipped = (event) => packs.find((path) => files.get(path) === bytesOf(folder, event));
    // Each bank is a script of its own, with one sound.
    expect(packs).toEqual(
      ["used_event", "lazy_event", "named_event", "other_event"].map(shipped).sort(),
    );
    // The engine and the late files that every game has, but no music, reverb or decoder.
    const scripts = paths.filter((path) => /^audio\/.*\.js$/.test(path));
    expect(scripts.map((path) => path.replace(/^audio\/bankroll-\w+/, ""))).toEqual([
      "-host.js",
      "-rest.js",
      "-simd.js",
      "-surround.js",
      ".js",
    ]);

    const { site, page, problems, url } = await open(bundler, STRICT);
    await page.goto(url);
    const downloaded = () =>
      paths.filter((path) => site.requests.includes(`/${bundler}/dist/${path}`));
    const hasArrived = (event) =>
      downloaded().some((path) => files.get(path).includes(basename(shipped(event))));
    expect(await page.evaluate("used()")).toBe(0.25);
    expect(["lazy_event", "named_event"].map(hasArrived)).toEqual([false, false]);
    expect(await page.evaluate("named()")).toBe(0.063);
    expect(["lazy_event", "named_event", "other_event"].map(hasArrived)).toEqual([
      false,
      true,
      false,
    ]);
    expect(downloaded().filter((path) => packs.includes(path))).toEqual(
      ["used_event", "named_event"].map(shipped).sort(),
    );
    expect(await page.evaluate("lazy()")).toBe(0.125);
    expect(problems).toEqual([]);
  },
);

test.each([
  ["vite", { workletFiles: false }],
  ["rollup", { pack: false }],
])("%s with %j builds a game that plays Opus in a browser without Ogg", async (bundler, config) => {
  const name = `opus-${bundler}`;
  const game = `${HEARD}
    import { used_event } from "./sound/events.js";
    window.used = () => heard(used_event);`;
  // At 2,000 frames, where the level is read, this is at its peak. Without hiss, FLAC is smaller.
  const tone = Float32Array.from(
    { length: 4800 },
    (_, at) => 0.5 * Math.cos((Math.PI * at) / 100) + Math.sin(at * at) / 200,
  );
  const spec = { events: { used_event: { samples: [tone, tone] } } };
  const folder = writeGame(join(root, name), spec, game, config);
  const files = await buildGame(folder, bundler);
  expect([...files.keys()].filter((path) => path.includes("ogg-"))).toEqual([
    "audio/ogg-opus-1.js",
  ]);

  const policy = "workletFiles" in config ? {} : STRICT;
  const { site, page, problems, url } = await open(name, policy);
  const hasDecoder = () => site.requests.some((path) => path.includes("ogg-"));
  await page.goto(url);
  expect([await page.evaluate("used()"), hasDecoder()]).toEqual([expect.closeTo(0.5, 1), false]);
  await page.addInitScript(BREAK_OGG);
  await page.reload();
  expect([await page.evaluate("used()"), hasDecoder()]).toEqual([expect.closeTo(0.5, 1), true]);
  expect(problems).toEqual([]);
});

test("2,000 media build to a few files, and play in an iframe with ranges or without", async () => {
  const sounds = Array.from({ length: 2000 }, (_, index) => [`e${index}`, steady(index / 4000)]);
  const game = `${HEARD}
    import { findEvent } from "./sound/names.js";
    window.play = (names) => Promise.all(names.map(async (name) => heard(await findEvent(name))));`;
  const spec = { events: Object.fromEntries(sounds) };
  const files = await buildGame(writeGame(join(root, "packed"), spec, game), "vite");
  expect(files.size).toBeLessThan(100);

  for (const ranges of [true, false]) {
    const { site, page, problems, url } = await open("packed", {}, { ranges });
    await page.goto(site.url);
    await page.setContent(`<iframe src="${url}"></iframe>`);
    const levels = await page.frames()[1].evaluate('play(["e400", "e1000", "e1996"])');
    expect([levels, problems]).toEqual([[0.1, 0.25, 0.499], []]);
    const sent = site.sent.filter(({ path }) => path.endsWith(".bin"));
    if (ranges) expect(sent.map(({ bytes }) => bytes < 4800)).toEqual([true, true, true]);
  }
});

test("the game that init makes builds and runs as it is", async () => {
  await runNode(root, "node_modules/bankroll/dist/compiler/cli/main.js", "init", "starter");
  await runNode(join(root, "starter"), "../node_modules/vite/bin/vite.js", "build");
  await runNode(join(root, "starter"), "../node_modules/typescript/bin/tsc");
  const { page, problems, url } = await open("starter");
  await page.addInitScript(METER);
  await page.goto(url);
  await page.getByText("Hull 3 of 3").waitFor();
  expect(await page.evaluate("peak()")).toBe(0);
  await page.getByText("Start engine").click();
  await expect.poll(() => page.evaluate("peak()"), { timeout: 30_000 }).toBeGreaterThan(0.01);
  await page.locator("#rock").dispatchEvent("click");
  await page.getByText("Score 1").waitFor();

  await page.reload();
  await page.getByText("Hull 3 of 3").waitFor();
  await page.getByLabel("Power").check();
  await expect.poll(() => page.evaluate("peak()"), { timeout: 30_000 }).toBeGreaterThan(0.01);
  await page.locator("#deck").press("ArrowRight");
  await expect.poll(() => page.locator("#you").getAttribute("transform")).toBe("translate(4 6)");
  expect(problems).toEqual([]);
});

test("so does the game that init --json makes", async () => {
  await runNode(root, "node_modules/bankroll/dist/compiler/cli/main.js", "init", "--json", "steps");
  await runNode(join(root, "steps"), "../node_modules/vite/bin/vite.js", "build");
  await runNode(join(root, "steps"), "../node_modules/typescript/bin/tsc");
  const { site, page, problems, url } = await open("steps");
  await page.goto(url);
  await page.getByText("Step on stone").click();
  const loaded = site.requests.length;
  await page.getByText("Music", { exact: true }).click();
  await expect
    .poll(() => site.requests.slice(loaded).join(), { timeout: 30_000 })
    .toContain(".bin");
  expect(problems).toEqual([]);
});

import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, expect, test } from "vitest";
import { saveFiles } from "../support/bank-writer/index.ts";
import { useBrowser } from "../support/browsers.ts";
import { gameFolder, succeed } from "../support/package.ts";
import { serve } from "../support/serve.ts";
import { RECIPES, runNode, steady, writeGame } from "./bundled-games.ts";

const rtpcs = [
  {
    parameter: "Speed",
    property: "volume",
    points: [
      [0, -200],
      [100, 0],
    ],
  },
];
const folder = writeGame(
  gameFolder(),
  { parameters: { Speed: 0 }, events: { engine: steady(0.5, { rtpcs }) } },
  'export { createAudio } from "bankroll"; export * as Events from "./sound/events.js";',
);
symlinkSync(resolve("node_modules/esbuild"), join(folder, "node_modules/esbuild"));
const site = await serve(folder);
const run = useBrowser("chromium");
afterAll(() => site.close());

const diagnosticsOf = (script: string) =>
  run(
    site,
    `const { createAudio, Events } = await import("${script}");
    const [found, context] = [[], new OfflineAudioContext(2, 9600, 48000)];
    const audio = await createAudio({ context, onDiagnostic: (one) => found.push(one) });
    const { ended } = audio.post(Events.engine);
    await audio.flush();
    await Promise.all([context.startRendering(), ended]);
    await audio.flush();
    return found;`,
  );

async function bundle(outdir: string, minify: boolean) {
  const script = RECIPES.esbuild
    .replace('"dist"', `"${outdir}"`)
    .replace("minify: true", `minify: ${minify}`);
  saveFiles({ "build.js": script } as never, folder);
  await runNode(folder, "build.js");
  return `/${outdir}/src/game.js`;
}

const warning = {
  code: "WARN_SILENT_DEFAULT",
  event: "engine",
  message: 'It is inaudible because parameter "Speed" still has its default of 0 (try 100).',
};

test("a development bundle warns, with the parameter's name", async () => {
  expect(await diagnosticsOf(await bundle("development", false))).toEqual([warning]);
});

test("so does --format js", async () => {
  succeed("compile", join(folder, "banks"), "--out", join(folder, "plain"), "--format", "js");
  expect(await diagnosticsOf("/plain/index.js")).toEqual([warning]);
});

test("a production bundle has none of it", async () => {
  expect(await diagnosticsOf(await bundle("production", true))).toEqual([]);
  const scripts = readdirSync(join(folder, "production"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".js"))
    .map((path) => readFileSync(join(folder, "production", path), "utf8"));
  expect(scripts.filter((text) => /silent.default/i.test(text))).toEqual([]);
});

import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { BROWSERS, useBrowser } from "../support/browsers.ts";
import { gameFolder } from "../support/package.ts";
import { serve } from "../support/serve.ts";
import { buildGame, METER, steady, writeGame } from "./bundled-games.ts";

const folder = gameFolder();
let shipChunk: string;

beforeAll(async () => {
  symlinkSync(resolve("node_modules/esbuild"), join(folder, "node_modules/esbuild"), "junction");
  const cases = { small: steady(0.125, { loops: 0 }), large: steady(0.5, { loops: 0 }) };
  const spec = {
    events: {
      engine: { kind: "switch", group: "size", cases },
      menu: steady(0.0625, { loops: 0 }),
    },
    banks: { Ship: {}, Menu: { events: ["menu"] } },
  };
  const game = 'export { createAudio } from "./sound/names.js";';
  const files = await buildGame(writeGame(folder, spec, game, { codec: "lossless" }), "esbuild");
  shipChunk = `/${[...files.keys()].find((path) => path.startsWith("Ship-"))}`;
});

describe.each(BROWSERS)("%s", (name) => {
  const run = useBrowser(name);

  test("a post by name outlasts a failure of its bank's chunk, and delays no other", async () => {
    const site = await serve(join(folder, "dist"));
    onTestFinished(site.close);
    site.routes.set(shipChunk, (_, response) => response.writeHead(503).end());
    site.routes.set("/mend", (_, response) => site.routes.delete(shipChunk) && response.end());
    const outcome = await run(
      site,
      `${METER}
      const { createAudio } = await import("/src/game.js");
      const codes = [];
      const audio = await createAudio({ onDiagnostic: ({ code }) => codes.push(code) });
      audio.setSwitch("size", "small");
      audio.post("engine");
      audio.setSwitch("size", "large");
      audio.post("menu");
      await until(() => peak() > 0 && codes.length);
      const before = peak();
      await fetch("/mend");
      const deadline = performance.now() + 20_000;
      await until(() => peak() > 0.1 || performance.now() > deadline);
      await sleep(100);
      return [before, peak(), codes];`,
    );
    expect(outcome).toEqual([expect.closeTo(0.0625), expect.closeTo(0.1875), ["ERR_CODE_LOAD"]]);
  });
});

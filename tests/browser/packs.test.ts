import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { BROWSERS, useBrowser } from "../support/browsers.ts";
import { gameFolder } from "../support/package.ts";
import { serve } from "../support/serve.ts";
import { buildGame, HEARD, steady, writeGame } from "./bundled-games.ts";

const folder = gameFolder();
const dist = join(folder, "dist");
const LEVELS = Array.from({ length: 30 }, (_, index) => (index + 1) / 40);

beforeAll(async () => {
  symlinkSync(resolve("node_modules/esbuild"), join(folder, "node_modules/esbuild"), "junction");
  const samples = Float32Array.from({ length: 11 * 8000 }, (_, at) => 0.1 + at / 200_000);
  const events = {
    ...Object.fromEntries(LEVELS.map((level, index) => [`e${index}`, steady(level)])),
    twice: { samples, sampleRate: 8000, loops: 2, pitch: 1200 },
  };
  const game = `${HEARD}
    export * from "bankroll";
    export * as Events from "./sound/events.js";
    export { Main } from "./sound/banks.js";`;
  await buildGame(writeGame(folder, { events }, game, { codec: "lossless" }), "esbuild");
});

const IMPORT = `
  const { createAudio, loadWith, Events, Main } = await import("/src/game.js");
  const offline = (options) => createAudio({ context: new OfflineAudioContext(2, 128, 48000), ...options });`;

/** Cache first. It waits for `put`, which refuses a range. */
const WORKER = `
  addEventListener("activate", (event) => event.waitUntil(clients.claim()));
  addEventListener("fetch", (event) => {
    if (event.request.url.includes(".bin")) event.respondWith(answer(event.request));
  });
  async function answer(request) {
    const cache = await caches.open("audio");
    if (!(await cache.match(request))) await cache.put(request, await fetch(request));
    return cache.match(request);
  }`;

async function host(options = {}) {
  // With no cache to answer, every request is seen.
  const site = await serve(dist, { "cache-control": "no-store" }, options);
  onTestFinished(site.close);
  return { site, sent: () => site.sent.filter(({ path }) => /^.audio.*(?<!js)$/.test(path)) };
}

function fileBytes(event) {
  const read = (path) => readFileSync(join(folder, "src/sound", path));
  const { events } = JSON.parse(`${read("report.json")}`);
  return read(`media/${events.find(({ name }) => name === event).media[0]}`).length;
}

describe.each(BROWSERS)("%s", (name) => {
  const run = useBrowser(name);

  test("the first sound takes one request for its own bytes, and no index", async () => {
    const { site, sent } = await host();
    expect(await run(site, `${IMPORT} return heard(Events.e9);`)).toBe(LEVELS[9]);
    expect(sent()).toEqual([{ path: expect.stringMatching(/\.bin$/), bytes: fileBytes("e9") }]);
  });

  test("a host that ignores ranges gives the same sounds", async () => {
    const { site } = await host({ ranges: false });
    const script = `${IMPORT} return [await heard(Events.e0), await heard(Events.e29)];`;
    expect(await run(site, script)).toEqual([LEVELS[0], LEVELS[29]]);
  });

  test("a bank takes one call of the game's own fetch, with progress or without", async () => {
    const { site, sent } = await host();
    const script = `${IMPORT}
      const urls = [], steps = [];
      const own = { mediaUrl: "own", fetch: (url, init) => (urls.push(url), fetch(url.replace("own", "/audio"), init)) };
      await (await offline(own)).load(Main);
      await loadWith(await offline(own), [Main], { onProgress: (step) => steps.push(step) });
      return [urls, steps.length];`;
    const pack = expect.stringMatching(/^own\/\w+\.bin$/);
    expect(await run(site, script)).toEqual([[pack, pack], LEVELS.length + 2]);
    expect(sent()).toHaveLength(2);
  });

  test("a service worker's cache plays the game when the host is down", async () => {
    const { site } = await host();
    site.routes.set("/worker.js", (_, response) => response.end(WORKER));
    site.routes.set("/down", (_, response) => {
      for (const file of readdirSync(join(dist, "audio")).filter((path) => path.endsWith(".bin"))) {
        site.routes.set(`/audio/${file}`, (_request, refusal) => refusal.writeHead(503).end());
      }
      response.end();
    });
    const script = `${IMPORT}
      await navigator.serviceWorker.register("/worker.js");
      await until(() => navigator.serviceWorker.controller);
      const first = await heard(Events.e3);
      await fetch("/down");
      return [first, await heard(Events.e19)];`;
    expect(await run(site, script)).toEqual([LEVELS[3], LEVELS[19]]);
  });

  test("a streamed loop's second pass makes no request", async () => {
    const { site, sent } = await host();
    const script = `${IMPORT}
      const audio = await createAudio();
      const { chunks } = Events.twice.actions[0].node.source;
      const { decode } = audio.session.transport;
      let passes = 0;
      audio.session.transport.decode = (media, bytes) =>
        decode(media, bytes).then((channels) => ((passes += media === chunks[3]), channels));
      await audio.load(Events.twice);
      const reason = await audio.post(Events.twice).ended;
      await audio.dispose();
      return [reason, passes];`;
    expect(await run(site, script)).toEqual(["finished", 2]);
    // One for the first chunk, and one for the rest.
    expect(sent()).toHaveLength(2);
  });
});

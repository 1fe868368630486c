import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { encodeFloatWav } from "bankroll/node";
import { beforeAll, describe, expect, test } from "vitest";
import { BROWSERS, useBrowser } from "../support/browsers.ts";
import { IMPORT, level, useGame } from "./game.ts";

const game = useGame();
const START = `${IMPORT}
  const start = (options) => game.start({ workletUrl: "/title/worklet", ...options });`;

beforeAll(() =>
  game.build(
    {
      events: {
        radio: { external: "station", loops: 0 },
        hum: { name: "hum_sound", loops: 0, ...level(0.125, 0.1) },
      },
    },
    { flags: ["--worklet-files"], conditions: ["bankroll-files"] },
  ),
);

/** A site whose one file in a folder goes through `reply`, which can fall back on the real one. */
async function siteWith(folder: string, pattern: RegExp, reply) {
  const site = await game.serve();
  const file = readdirSync(join(game.folder, "title", folder)).find((name) => pattern.test(name))!;
  const bytes = readFileSync(join(game.folder, "title", folder, file));
  let count = 0;
  site.routes.set(`/title/${folder}/${file}`, (request, response) => {
    if (!reply({ request, response, bytes, count: count++ })) response.end(bytes);
  });
  return site;
}

const errorPage = (response) =>
  response
    .writeHead(200, { "content-type": "text/html", "cache-control": "max-age=31536000, immutable" })
    .end("<!doctype html>");

const loads = (stallSeconds: number) => `${START}
  const audio = await start({ stallSeconds: ${stallSeconds} });
  await audio.load(Events.hum);
  const bytes = await game.memoryUsed(audio);
  await audio.dispose();
  return [bytes, diagnostics];`;
const LOADED = [4800 * 8, []];

describe.each(BROWSERS)("%s", (name) => {
  const run = useBrowser(name);

  test("a load outlasts a response that never starts, and one that stops half way", async () => {
    const site = await siteWith("media", /./, ({ response, bytes, count }) => {
      if (count === 1)
        response.writeHead(200, { "content-length": bytes.length }).write(bytes.subarray(0, 50));
      return count < 2;
    });
    expect(await run(site, loads(1))).toEqual(LOADED);
  });

  test("an error page in the browser's cache is replaced", async () => {
    const urls = [];
    const site = await siteWith("media", /./, ({ request, response, count }) => {
      urls.push(request.url);
      return !count && errorPage(response);
    });
    expect(await run(site, loads(60))).toEqual(LOADED);
    expect(urls).toEqual([urls[0], urls[0]]);
  });

  test("one in a cache that ignores the request's headers is passed by", async () => {
    const site = await siteWith(
      "media",
      /./,
      ({ request, response }) => !request.url.includes("?") && errorPage(response),
    );
    expect(await run(site, loads(60))).toEqual(LOADED);
  });

  test("a unit's file that stalls, and then is missing, is asked for again", async () => {
    const site = await siteWith("worklet", /memory-used/, ({ response, count }) => {
      if (count === 1) response.writeHead(404).end();
      return count < 2;
    });
    expect(await run(site, loads(1))).toEqual(LOADED);
  });

  test("an ambience comes back when the server does", async () => {
    // Longer than the attempts that any request gets.
    const site = await siteWith(
      "media",
      /./,
      ({ response, count }) => count < 6 && response.writeHead(404).end(),
    );
    const script = `${START}
      const audio = await start();
      const samples = await game.record(audio);
      audio.post(Events.hum);
      await until(() => samples.at(-1));
      const level = samples.at(-1);
      await audio.dispose();
      return [level, diagnostics.map(({ code }) => code)];`;
    expect(await run(site, script)).toEqual([expect.closeTo(0.125, 4), ["ERR_MEDIA_LOAD"]]);
  });

  test("so does an endless event's external audio", async () => {
    const site = await game.serve();
    const wav = encodeFloatWav({ sampleRate: 48_000, channels: level(0.125, 0.1).samples });
    let count = 0;
    site.routes.set("/station.wav", (_, response) =>
      count++ < 4 ? response.writeHead(404).end() : response.end(wav),
    );
    const script = `${START}
      const audio = await start();
      const samples = await game.record(audio);
      game.postExternal(audio, Events.radio, [[game.ExternalSources.station, "/station.wav"]]);
      await until(() => samples.at(-1) > 0.1);
      await audio.dispose();
      return diagnostics.map(({ code }) => code);`;
    expect(await run(site, script)).toEqual(["ERR_MEDIA_LOAD"]);
  });

  test("relative URLs hold when a router changes the page's path", async () => {
    const script = `${START}
      history.pushState(null, "", "/title/");
      const audio = await start({ mediaUrl: "media", workletUrl: "worklet" });
      history.pushState(null, "", "/levels/2/");
      await audio.load(Events.hum);
      const bytes = await game.memoryUsed(audio);
      await audio.dispose();
      history.pushState(null, "", page);
      return [bytes, diagnostics];`;
    expect(await run(await game.serve(), `const page = location.href; ${script}`)).toEqual(LOADED);
  });

  test("unload and dispose do not wait for a stalled response", async () => {
    const script = `${START}
      const audio = await start({ stallSeconds: Infinity });
      const loading = audio.load(Events.hum).catch(({ code }) => code);
      await game.unload(audio, Events.hum);
      await audio.dispose();
      return loading;`;
    expect(await run(await siteWith("media", /./, () => true), script)).toBe("ERR_MEDIA_LOAD");
  });
});

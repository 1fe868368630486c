import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { BROWSERS, useBrowser } from "../support/browsers.ts";
import { IMPORT, level, useGame } from "./game.ts";

const game = useGame();
const BLIP = [[0.25, 4800]];
const PLAY = (options: string) =>
  `game.runs(await game.render(Events.blip, 4800, { workletUrl: "/title/worklet", ${options} }))`;
const START = `game.start({ workletUrl: "/title/worklet", maxLateSeconds: 0.1, ...options })`;

beforeAll(() =>
  game.build(
    {
      events: {
        blip: { kind: "randomSequence", children: [{ name: "blip_sound", ...level(0.25, 0.1) }] },
        shot: { name: "shot_sound", ...level(0.5, 1) },
        hum: { name: "hum_sound", loops: 0, ...level(0.125, 0.1) },
      },
    },
    { flags: ["--worklet-files"], conditions: ["bankroll-files"] },
  ),
);

describe.each(BROWSERS)("%s", (name) => {
  const run = useBrowser(name);

  test("plays under script-src 'self'", async () => {
    const site = await game.serve({ "content-security-policy": "script-src 'self'" });
    const script = `${IMPORT}
      const evaluates = await (async () => eval("true"))().catch(() => false);
      return [evaluates, ${PLAY("")}];`;
    expect(await run(site, script)).toEqual([false, BLIP]);
  });

  test("plays with media on another origin", async () => {
    const media = await game.serve({ "access-control-allow-origin": "*" });
    const script = `${IMPORT} return ${PLAY(`mediaUrl: new URL("${media.url}/title/media/")`)};`;
    expect(await run(await game.serve(), script)).toEqual(BLIP);
    expect(media.requests).toHaveLength(1);
  });

  test("plays in a cross-origin iframe, from a sub-path", async () => {
    const inner = await game.serve();
    const page = `<!doctype html><script type="module">
      import * as game from "./entry-point.js";
      document.onclick = async () => {
        const audio = await game.start({ mediaUrl: "media", workletUrl: "worklet" });
        const samples = await game.record(audio);
        audio.post(game.Events.hum);
        setInterval(() => samples.at(-1) && parent.postMessage(samples.at(-1), "*"), 50);
      };
      parent.postMessage("ready", "*");
    </script>`;
    inner.routes.set("/title/index.html", (_, response) => response.end(page));
    inner.routes.set("/title/entry-point.js", (_, response) =>
      response.end(readFileSync(join(game.folder, "game.js"))),
    );
    const script = `
      const message = () => new Promise((done) => (onmessage = ({ data }) => done(data)));
      document.body.innerHTML = '<iframe allow="autoplay" width="600" height="500" src="${inner.url}/title/index.html">';
      await message();
      const level = message();
      // A frame takes no input until it has been drawn.
      const clicking = setInterval(click, 1500);
      await click();
      return level.finally(() => clearInterval(clicking));`;
    expect(await run(await game.serve(), script)).toBeCloseTo(0.125, 4);
  });

  test("each way of failing names the URL, fails one sound, and can be retried", async () => {
    const site = await game.serve();
    const file = await run(site, `${IMPORT} return sourceOf(Events.shot).file;`);
    const bytes = readFileSync(join(game.folder, "title/media", file));
    const replies = {
      missing: (response) => response.writeHead(404).end(),
      page: (response) => response.setHeader("content-type", "text/html").end("<!doctype html>"),
      dropped(response) {
        response.writeHead(200, { "content-length": bytes.length });
        response.write(bytes.subarray(0, 50), () => response.destroy());
      },
      cut: (response) => response.end(bytes.subarray(0, bytes.length >> 1)),
      whole: (response) => response.end(bytes),
    };
    for (const [way, reply] of Object.entries(replies)) {
      site.routes.set(`/${way}/${file}`, (_, response) => reply(response));
    }
    const result = await run(
      site,
      `${IMPORT}
      let way;
      const options = { maxLateSeconds: 100, fetch: (url, init) => fetch(way ? url.replace("title/media", way) : url, init) };
      const audio = await ${START};
      await audio.load(Events.hum);
      const hum = audio.post(Events.hum);
      const reasons = [];
      for (way of ${JSON.stringify(Object.keys(replies))}) reasons.push(await audio.post(Events.shot).ended);
      hum.stop();
      return { reasons: [...reasons, await hum.ended], diagnostics };`,
    );
    expect(result).toEqual({
      reasons: ["failed", "failed", "failed", "failed", "finished", "stopped"],
      diagnostics: Array(4).fill({
        code: "ERR_MEDIA_LOAD",
        message: expect.stringContaining(`/title/media/${file}`),
      }),
    });
  });

  test("a late one-shot is dropped, a late loop starts, and loaded media needs no network", async () => {
    const result = await run(
      await game.serve(),
      `${IMPORT}
      let fetches = 0;
      const options = {
        async fetch(url, init) {
          const asked = audio.context.currentTime;
          fetches++;
          await until(() => audio.context.currentTime > asked + 1.5);
          return fetch(url, init);
        },
      };
      const audio = await ${START};
      const samples = await game.record(audio);
      audio.post(Events.hum);
      const late = await audio.post(Events.shot).ended;
      // At another rate than its own, the hum's hard start rings for a few frames.
      await until(() => samples.at(-64));
      const peak = samples.slice(samples.findIndex(Boolean) + 16).reduce((a, b) => Math.max(a, b));
      await audio.load(Events.blip);
      const before = fetches;
      const loaded = await audio.post(Events.blip).ended;
      return { late, peak, loaded, fetches: [before, fetches], diagnostics };`,
    );
    expect(result).toMatchObject({
      late: "refused",
      peak: expect.closeTo(0.125, 4),
      loaded: "finished",
      fetches: [3, 3],
      diagnostics: [{ code: "WARN_MEDIA_LATE", event: "shot" }],
    });
  });
});

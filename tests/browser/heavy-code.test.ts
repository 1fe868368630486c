import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../support/chromium.ts";
import { gameFolder } from "../support/package.ts";
import { serve } from "../support/serve.ts";
import { buildGame, HEARD, METER, steady, writeGame } from "./bundled-games.ts";

const samples = new Float32Array(48_000).fill(0.5);
const segment = (name: string) => ({
  kind: "musicSegment",
  name,
  rtpcs: [
    {
      property: "volume",
      parameter: "level",
      points: [
        [0, -6.0206],
        [1, 0],
      ],
    },
  ],
  children: [{ kind: "musicTrack", clips: [{ samples: [samples, samples] }] }],
});
const TITLE = {
  parameters: { level: 1 },
  events: {
    hum: steady(0.125, { loops: 0 }),
    jingle: segment("short"),
    theme: {
      kind: "musicPlaylist",
      name: "endless",
      children: [segment("verse")],
      root: { loops: 0, items: [{ segment: "verse" }] },
    },
    stop_theme: [{ kind: "stop", target: "endless" }],
  },
};

/** The reverb gives only its dry part, at half the level, which tells whether it has run. */
const GAME = `${HEARD}
  import { enableSimd } from "bankroll";
  import { event, inserts, matrixReverb } from "bankroll/v2";
  import { hum, jingle, stop_theme, theme } from "./sound/events.js";
  import { level } from "./sound/parameters.js";
  const settings = { reverbTime: 1, hfRatio: 1, delayCount: 4, dryLevel: -6.0206, wetLevel: -200, preDelay: 0 };
  const node = { ...hum.actions[0].node, features: [inserts({ chain: () => [matrixReverb(settings)] })] };
  const wet = event({ id: 1, name: "wet", endless: true, actions: [{ node }] });
  const codes = [];
  const start = async () => {
    window.audio = await createAudio({ stallSeconds: 600, onDiagnostic: ({ code }) => codes.push(code) });
  };
  Object.assign(window, { hum, jingle, theme, stop_theme, wet, level, codes, start, enableSimd });`;

const folder = gameFolder();
const HEAVY = ["music", "reverbs", "surround"];
let browser;
let scripts: [path: string, text: string][];
const pathOf = (part: string) =>
  `/${scripts.find(([path]) => (/-\w+-(\w+)\.js$/.exec(path)?.[1] ?? "engine") === part)![0]}`;

beforeAll(async () => {
  symlinkSync(resolve("node_modules/vite"), join(folder, "node_modules/vite"), "junction");
  const files = await buildGame(writeGame(folder, TITLE, GAME), "vite");
  scripts = [...files].filter(([path]) => /^audio\/bankroll-.*\.js$/.test(path));
  browser = await launchChromium(["--autoplay-policy=no-user-gesture-required"]);
});
afterAll(() => browser?.close());

async function open() {
  const site = await serve(join(folder, "dist"), {
    "content-security-policy": "script-src 'self'",
  });
  const page = await browser.newPage();
  onTestFinished(() => page.close().then(site.close));
  await page.addInitScript(METER);
  await page.goto(`${site.url}/index.html`);
  await page.evaluate("start()");
  const settlesAt = (level: number) =>
    expect.poll(() => page.evaluate("peak()"), { timeout: 60_000 }).toBeCloseTo(level, 3);
  const breakPart = (part: string) => {
    site.routes.set(pathOf(part), (_, response) => response.writeHead(503).end());
    return () => site.routes.delete(pathOf(part));
  };
  return { site, page, settlesAt, breakPart };
}

test("each heavy part is one file, which only what needs it fetches", async () => {
  const { site, page } = await open();
  const fetched = () => ["engine", ...HEAVY].filter((part) => site.requests.includes(pathOf(part)));
  expect(scripts).toHaveLength(7);
  const preloads = "[...document.querySelectorAll('[rel=modulepreload]')].map(({ href }) => href)";
  expect(await page.evaluate(preloads)).toEqual([site.url + pathOf("engine")]);
  expect([await page.evaluate("heard(hum)"), fetched()]).toEqual([0.125, ["engine"]]);
  await page.evaluate("audio.load(theme)");
  expect(fetched()).toEqual(["engine", "music"]);
  expect(await page.evaluate("Promise.all([heard(theme), heard(wet)])")).toEqual([
    0.5,
    expect.closeTo(0.0625, 2),
  ]);
  await page.evaluate("enableSimd(audio), audio.flush()");
  // The page's policy refuses WebAssembly, so this warning shows that the unit ran.
  await expect.poll(() => page.evaluate("codes")).toEqual(["WARN_NO_SIMD"]);
});

test("music that waits for its code delays nothing, and stops and values reach it", async () => {
  const { site, page, settlesAt } = await open();
  const answer = new Promise<() => void>((asked) =>
    site.routes.set(pathOf("music"), (_, response) =>
      asked(() =>
        response.end(scripts.find(([path]) => `/${path}` === pathOf("music"))![1], "latin1"),
      ),
    ),
  );
  const endings = await page.evaluate(`{
    const [byAction, byHandle] = [audio.post(theme), audio.post(jingle)];
    audio.post(stop_theme);
    byHandle.stop();
    audio.post(theme);
    audio.setParameter(level, 0);
    audio.post(hum);
    Promise.all([byAction.ended, byHandle.ended]);
  }`);
  expect(endings).toEqual(["stopped", "stopped"]);
  await settlesAt(0.125);
  (await answer)();
  await settlesAt(0.125 + 0.25);
  expect(await page.evaluate("codes")).toEqual([]);
});

test("in an outage short music fails, a load rejects, and endless music comes when it can", async () => {
  const { page, settlesAt, breakPart } = await open();
  const mend = breakPart("music");
  expect(await page.evaluate("audio.post(theme), audio.post(jingle).ended")).toBe("failed");
  expect(await page.evaluate("codes")).toEqual(["ERR_WORKLET_LOAD"]);
  expect(await page.evaluate("audio.load(jingle).catch(({ code }) => code)")).toBe(
    "ERR_WORKLET_LOAD",
  );
  mend();
  await settlesAt(0.5);
  expect(await page.evaluate("audio.post(jingle).ended")).toBe("finished");
});

test("a sound plays without an effect whose code does not come, until it does", async () => {
  const { page, settlesAt, breakPart } = await open();
  const mend = breakPart("reverbs");
  await page.evaluate("void audio.post(wet)");
  await settlesAt(0.125);
  mend();
  await settlesAt(0.0625);
});

test("a production build still refuses a wrong argument, by its name", async () => {
  const { page } = await open();
  const refusal = await page.evaluate("try { audio.post(5); } catch (error) { String(error); }");
  expect(refusal).toBe("TypeError: post(): event is not valid.");
});

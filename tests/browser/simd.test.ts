import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../support/chromium.ts";
import { gameFolder } from "../support/package.ts";
import { serve } from "../support/serve.ts";
import { buildGame, writeGame } from "./bundled-games.ts";

const samples = Float32Array.from({ length: 4410 }, (_, frame) => Math.sin(frame ** 2 / 3000) / 2);
const TITLE = {
  events: { hum: { samples, sampleRate: 44_100, loops: 0, pitch: 300, lowPass: 40 } },
};

/** A processor's name is the one thing that a worklet can show without a node of its own. */
const SPY = `const { Instance } = WebAssembly;
  WebAssembly.Instance = function (...values) {
    registerProcessor("instantiated", class extends AudioWorkletProcessor {});
    return new Instance(...values);
  };`;

const GAME = `
  import { createAudio } from "bankroll";
  import { hum } from "./sound/events.js";
  window.codes = [];
  async function play(context) {
    await context.audioWorklet.addModule("data:text/javascript," + ${JSON.stringify(encodeURIComponent(SPY))});
    const audio = await createAudio({ context, onDiagnostic: ({ code }) => codes.push(code) });
    audio.post(hum);
    window.hasSimd = () => {
      try {
        return !!new AudioWorkletNode(context, "instantiated");
      } catch {
        return false;
      }
    };
    return audio;
  }
  window.live = async () => void (await play(new AudioContext()));
  window.offline = async () => {
    const context = new OfflineAudioContext(2, 9600, 48000);
    await (await play(context)).flush();
    return [...(await context.startRendering()).getChannelData(0)];
  };`;

const folder = gameFolder();
let browser;
let simdPath: string;

beforeAll(async () => {
  symlinkSync(resolve("node_modules/vite"), join(folder, "node_modules/vite"), "junction");
  const files = await buildGame(writeGame(folder, TITLE, GAME), "vite");
  simdPath = `/${[...files.keys()].find((path) => path.endsWith("-simd.js"))}`;
  browser = await launchChromium(["--autoplay-policy=no-user-gesture-required"]);
});
afterAll(() => browser?.close());

async function open() {
  const site = await serve(join(folder, "dist"));
  const page = await browser.newPage();
  onTestFinished(() => page.close().then(site.close));
  await page.goto(`${site.url}/index.html`);
  return { site, page };
}

test("a game that never asks for SIMD gets it, after the media of its first sound", async () => {
  const { site, page } = await open();
  await page.evaluate("live()");
  await expect.poll(() => page.evaluate("hasSimd()"), { timeout: 60_000 }).toBe(true);
  const firstMedia = site.requests.findIndex((path) => /^\/audio\/(?!bankroll-)/.test(path));
  expect(firstMedia).toBeGreaterThan(0);
  expect(site.requests.indexOf(simdPath)).toBeGreaterThan(firstMedia);
  expect(await page.evaluate("codes")).toEqual([]);
});

test("if its file does not come, the plain loops give the same samples, with no warning", async () => {
  const fast = await open();
  const expected = await fast.page.evaluate("offline()");
  await expect.poll(() => fast.page.evaluate("hasSimd()"), { timeout: 60_000 }).toBe(true);
  expect(Math.max(...expected)).toBeGreaterThan(0.2);

  const { site, page } = await open();
  site.routes.set(simdPath, (_, response) => response.writeHead(503).end());
  const plain = await page.evaluate("offline()");
  expect(Math.max(...plain.map((sample, at) => Math.abs(sample - expected[at])))).toBeLessThan(
    2e-6,
  );
  expect(await page.evaluate("[hasSimd(), codes]")).toEqual([false, []]);
});

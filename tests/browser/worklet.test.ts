import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchChromium } from "../support/chromium.ts";
import {
  bundlers,
  CORPUS,
  gameFolder,
  oneEventGame,
  STARSHIP,
  succeed,
} from "../support/package.ts";
import { serve } from "../support/serve.ts";
import { energyOf, largestDifference, readFloatWav } from "../support/wav-file.ts";

let browser;
beforeAll(
  async () =>
    (browser = await launchChromium(["--autoplay-policy=document-user-activation-required"])),
);
afterAll(() => browser.close());

describe.each([
  { banks: join(CORPUS, "gameoff-150/banks"), event: "dig" },
  { banks: STARSHIP, event: "radio_chatter" },
  { banks: STARSHIP, event: "weapon_fire" },
])("a game that posts $event", ({ banks, event }) => {
  const folder = gameFolder();
  let server, rendered;

  beforeAll(async () => {
    succeed("compile", banks, "--out", join(folder, "title"), "--codec", "lossless");
    succeed("render", banks, event, "--seed", "5", "--out", join(folder, "render.wav"));
    rendered = readFloatWav(join(folder, "render.wav")).channels;
    expect(energyOf(rendered)).toBeGreaterThan(1);
    for (const [name, bundle] of Object.entries(bundlers)) {
      writeFileSync(join(folder, `${name}.js`), await bundle(oneEventGame(folder, event)));
    }
    server = await serve(folder);
  });
  afterAll(() => server.close());

  test.each(Object.keys(bundlers))("bundled by %s matches render in Chromium", async (bundler) => {
    const page = await browser.newPage();
    await page.goto(server.url);
    const channels = await page.evaluate(`(async () => {
      const { start } = await import("/${bundler}.js");
      const context = new OfflineAudioContext(2, ${rendered[0].length}, 48000);
      const { audio } = await start({ context, seed: 5 });
      await audio.flush();
      const buffer = await context.startRendering();
      return [0, 1].map((channel) => buffer.getChannelData(channel).join());
    })()`);
    expect(
      largestDifference(
        channels.map((text) => text.split(",").map(Number)),
        rendered,
      ),
    ).toBeLessThan(1e-4);
    await page.close();
  });

  test.each([64, 256])("matches render in blocks of %i frames", async (size) => {
    const page = await browser.newPage();
    await page.goto(server.url);
    const [used, ...channels] = await page.evaluate(`(async () => {
      const { start } = await import("/esbuild.js");
      const shape = { numberOfChannels: 2, length: ${rendered[0].length}, sampleRate: 48000 };
      const context = new OfflineAudioContext({ ...shape, renderSizeHint: ${size} });
      const { audio } = await start({ context, seed: 5 });
      await audio.flush();
      const buffer = await context.startRendering();
      return [context.renderQuantumSize, ...[0, 1].map((side) => buffer.getChannelData(side).join())];
    })()`);
    expect(used).toBe(size);
    const samples = channels.map((text) => text.split(",").map(Number));
    expect(largestDifference(samples, rendered)).toBeLessThan(1e-4);
    await page.close();
  });

  test("hears of a processor that has died, and settles what was playing", async () => {
    const page = await browser.newPage();
    await page.goto(server.url);
    const outcome = await page.evaluate(`(async () => {
      const { start } = await import("/esbuild.js");
      const context = new OfflineAudioContext(2, 128, 48000);
      const codes = [];
      const { audio, playing } = await start({ context, onDiagnostic: ({ code }) => codes.push(code) });
      await audio.flush();
      // What it throws cannot be put into words, so even the guard around a block fails.
      const fatal = "Math.min = () => { throw Object.create(null); };";
      await context.audioWorklet.addModule(URL.createObjectURL(new Blob([fatal], { type: "text/javascript" })));
      context.startRendering();
      return [await playing.ended, ...codes];
    })()`);
    expect(outcome).toEqual(["failed", "ERR_RUNTIME_FAULT"]);
    await page.close();
  });

  test("sounds in real time after a click, and ends", async () => {
    const page = await browser.newPage();
    await page.goto(server.url);
    await page.evaluate(`(async () => {
      const { start } = await import("/esbuild.js");
      window.played = new Promise((resolve) => (document.querySelector("button").onclick = async () => {
        const { audio, playing } = await start({ maxLateSeconds: 60 });
        const analyser = new AnalyserNode(audio.context, { fftSize: 32768 });
        audio.node.connect(analyser);
        const samples = new Float32Array(32768);
        let peak = 0;
        const listen = () => (analyser.getFloatTimeDomainData(samples), (peak = Math.max(peak, ...samples)));
        setInterval(listen, 50);
        const reason = await playing.ended;
        listen();
        await audio.dispose();
        resolve({ reason, peak, state: audio.context.state });
      }));
    })()`);
    await page.click("button");
    const { peak, ...outcome } = await page.evaluate("window.played");
    expect(outcome).toEqual({ reason: "finished", state: "closed" });
    expect(peak).toBeGreaterThan(0.01);
    await page.close();
  });

  test("matches render in node-web-audio-api", async () => {
    // In a process of its own, because the library's worklet thread spins.
    const script = join(folder, "node-game.js");
    writeFileSync(
      script,
      `import { writeFileSync } from "node:fs";
       import { AudioWorkletNode, OfflineAudioContext } from ${JSON.stringify(import.meta.resolve("node-web-audio-api"))};
       import { start } from "./esbuild.js";
       Object.assign(globalThis, { AudioWorkletNode, OfflineAudioContext });
       const context = new OfflineAudioContext(2, ${rendered[0].length}, 48000);
       const { audio } = await start({ context, seed: 5, mediaUrl: "${server.url}/title/media" });
       await audio.flush();
       const buffer = await context.startRendering();
       writeFileSync(process.argv[2], JSON.stringify([0, 1].map((channel) => [...buffer.getChannelData(channel)])));
       process.exit();`,
    );
    await promisify(execFile)(process.execPath, [script, join(folder, "node.json")], {
      timeout: 60_000,
    });
    expect(
      largestDifference(JSON.parse(readFileSync(join(folder, "node.json"), "utf8")), rendered),
    ).toBeLessThan(1e-4);
  });
});

import { cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { BROWSERS, useBrowser } from "../support/browsers.ts";
import { bundlers, gameFolder } from "../support/package.ts";
import { IN_3D, level, near } from "../support/positioned.ts";
import { serve } from "../support/serve.ts";
import { BED, bed, HALF, inSpeakers } from "../support/surround.ts";
import { buildGame, writeGame } from "./bundled-games.ts";

const GAME = `
  import { createAudio, createMixStream } from "bankroll";
  import { bed, behind } from "./sound/events.js";

  /** The last sample in each channel of a context, and the codes of any diagnostics. */
  export async function hear(name, count, options) {
    const context = new OfflineAudioContext(count, 4800, 48000);
    const codes = [];
    const audio = await createAudio({ context, onDiagnostic: ({ code }) => codes.push(code), ...options });
    const emitter = audio.emitter();
    emitter.setPosition(-1, 0, 1);
    emitter.post({ bed, behind }[name]);
    await audio.flush();
    const buffer = await context.startRendering();
    return [...Array.from({ length: count }, (_, at) => buffer.getChannelData(at).at(-1)), ...codes];
  }

  /** The levels that a mix stream holds once they are steady. */
  export async function record(name, channels) {
    const context = new AudioContext({ sampleRate: 48000 });
    const destination = new GainNode(context, { channelCount: 8 });
    const audio = await createAudio({ context, destination, channels });
    const emitter = audio.emitter();
    emitter.setPosition(-1, 0, 1);
    emitter.post({ bed, behind }[name]);
    const source = context.createMediaStreamSource(createMixStream(audio).stream);
    const splitter = source.connect(context.createChannelSplitter(2));
    const mute = new GainNode(context, { gain: 0 });
    mute.connect(context.destination);
    const analysers = [0, 1].map((side) => splitter.connect(context.createAnalyser(), side));
    for (const analyser of analysers) analyser.connect(mute);
    const samples = new Float32Array(2048);
    const median = (analyser) => (analyser.getFloatTimeDomainData(samples), samples.sort()[1024]);
    let [last, levels] = [[], []];
    for (let tries = 0; tries < 100 && !(levels[0] && levels.join() === last.join()); tries++) {
      await new Promise((resolve) => setTimeout(resolve, 100));
      [last, levels] = [levels, analysers.map(median)];
    }
    await audio.dispose();
    await context.close();
    return levels;
  }`;

const folder = gameFolder();
beforeAll(async () => {
  symlinkSync(resolve("node_modules/esbuild"), join(folder, "node_modules/esbuild"), "junction");
  const events = { bed: bed(), behind: { ...level(0.5), positioning: IN_3D } };
  const config = { codec: "lossless", channels: "5.1" };
  await buildGame(writeGame(folder, { events }, GAME, config), "esbuild");
  writeFileSync(join(folder, "plain.js"), await bundlers.esbuild(join(folder, "src/game.js")));
  cpSync(join(folder, "src/sound/media"), join(folder, "without"), {
    recursive: true,
    filter: (path) => !path.endsWith("surround.js"),
  });
});

const { L, R, C, SL, SR } = BED;
const IN_STEREO = near(L + HALF * (C + SL), R + HALF * (C + SR));

describe.each(BROWSERS)("%s", (name) => {
  const run = useBrowser(name);

  async function open(root: string, script: string, options: object) {
    const site = await serve(root, { "cache-control": "no-store" });
    onTestFinished(site.close);
    const hear = (event, count, channels) => {
      const given = JSON.stringify([event, count, { ...options, channels }]);
      return run(site, `return (await import("${script}")).hear(...${given});`);
    };
    return { hear, fetched: () => site.sent.filter(({ path }) => path.includes("surround")) };
  }

  test.each([
    ["with a plug-in", () => open(join(folder, "dist"), "/src/game.js", {})],
    ["with none", () => open(folder, "/plain.js", { mediaUrl: "/src/sound/media/" })],
  ])("each speaker has its own gain, %s", async (_, start) => {
    const { hear, fetched } = await start();
    expect(await hear("bed", 2, undefined)).toEqual(IN_STEREO);
    expect(await hear("bed", 2, "5.1")).toEqual(IN_STEREO);
    expect(fetched()).toEqual([]);
    expect(await hear("bed", 6, "5.1")).toEqual(inSpeakers("5.1", BED));
    expect(await hear("behind", 6, "7.1")).toEqual(inSpeakers("5.1", { SL: 0.5 }));
  });

  test("a mix stream holds every speaker, folded to stereo", async () => {
    const site = await serve(join(folder, "dist"));
    onTestFinished(site.close);
    const record = (...given) =>
      run(site, `return (await import("/src/game.js")).record(...${JSON.stringify(given)});`);
    for (const layout of ["stereo", "quad", "5.1", "7.1"]) {
      expect(await record("bed", layout), layout).toEqual(IN_STEREO);
    }
    const { hear } = await open(join(folder, "dist"), "/src/game.js", {});
    const [, , , , back, , side] = await hear("behind", 8, "7.1");
    expect(back).toBeGreaterThan(0.25);
    expect(await record("behind", "7.1")).toEqual(near(HALF * (back + side), 0));
  });

  test("it plays in stereo if its code does not come", async () => {
    const { hear } = await open(folder, "/plain.js", { mediaUrl: "/without/" });
    expect(await hear("behind", 6, "5.1")).toEqual([
      ...near(0.5, 0, 0, 0, 0, 0),
      "ERR_WORKLET_LOAD",
    ]);
  });
});

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { decodeWav } from "../../runtime-kernel/codecs/wav.ts";
import { f32, saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { held, wavOf } from "../support/mixing.ts";
import { bankroll, bundlers, gameFolder, succeed, writeEntry } from "../support/package.ts";
import { EFFECTS, SOURCES } from "../support/plugin-blocks.ts";

const folder = gameFolder();
const inFolder = (name) => join(folder, name);
const sound = (...effects) => ({ ...held(0.5, 0.05), effects });
const kebab = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const supplies = [
  ["--impulse", `convolutionReverb=${inFolder("hall.wav")}`],
  ["--plugin", `0x00aa1233=${inFolder("scale.js")}#scale`],
].flat();

beforeAll(() => {
  const events = Object.entries(EFFECTS).flatMap(([name, { active, neutral }]) => [
    [`with_${name}`, sound(name)],
    // A limiter always delays, and a distortion always blocks DC, so neither is ever neutral.
    [
      `without_${name}`,
      sound(
        { ...active, bypassed: true },
        /peakLimiter|guitarDistortion/.test(name) ? null : neutral,
      ),
    ],
  ]);
  const spec = {
    effects: Object.fromEntries(
      Object.entries(EFFECTS).map(([name, { active }]) => [name, active]),
    ),
    events: {
      ...Object.fromEntries(events),
      custom: sound({ pluginType: 0xaa1233, block: f32(0.25) }),
      live: { plugin: SOURCES.audioInput },
    },
  };
  saveFiles(writeTitle(spec), inFolder("banks"));
  writeFileSync(inFolder("hall.wav"), wavOf(0, 0.5));
  writeFileSync(
    inFolder("scale.js"),
    `import { defineEffect } from "bankroll";
     export const scale = /* @__PURE__ */ defineEffect({
       name: "scale",
       read: (block) => ({ amount: block.getFloat32(0, true) }),
       create: (context, { amount }) => ({
         update() {},
         process(channels, frames) {
           for (const samples of channels) for (let at = 0; at < frames; at++) samples[at] *= amount;
         },
         tail: () => 0,
       }),
     });`,
  );
  succeed("compile", inFolder("banks"), "--out", inFolder("title"), ...supplies);
});

function bundleOf(...events: string[]) {
  const source = `export { ${events.join(", ")} } from "./title/events.js";`;
  return bundlers.esbuild(writeEntry(folder, events[0], source));
}

test.each(Object.keys(EFFECTS))("an event with %s ships that effect and no other", async (name) => {
  const units = (await bundleOf(`with_${name}`)).match(/(?<=\.effects-)[a-z-]+/g);
  expect([...new Set(units)]).toEqual([kebab(name)]);
});

test("effects that are neutral or bypassed for good ship nothing", async () => {
  const code = await bundleOf(...Object.keys(EFFECTS).map((name) => `without_${name}`));
  expect(code).toContain("without_roomVerb");
  expect(code).not.toMatch(/\.effects-|\.mixing-|custom-/);
});

test("render plays a supplied response and the game's own effect", () => {
  for (const [event, level] of Object.entries({ with_convolutionReverb: 0.25, custom: 0.125 })) {
    succeed("render", inFolder("banks"), event, "--out", inFolder("out.wav"), ...supplies);
    expect(decodeWav(readFileSync(inFolder("out.wav"))).channels[0][100]).toBeCloseTo(level, 5);
  }
});

test.each([
  ["missing.js#scale", /missing\.js: cannot be loaded/],
  ["scale.js#other", /has no export "other"/],
])("render says why it cannot use %s", (module, message) => {
  const options = ["--out", inFolder("no.wav"), "--plugin", `0x00aa1233=${inFolder(module)}`];
  const { status, stderr } = bankroll("render", inFolder("banks"), "custom", ...options);
  expect([status, existsSync(inFolder("no.wav"))]).toEqual([1, false]);
  expect(stderr).toMatch(message);
});

test("a worklet runs the game's own effect, minified, and a connected input", async () => {
  const entry = writeEntry(
    folder,
    "game",
    `import { readFileSync } from "node:fs";
     import * as web from "node-web-audio-api";
     import { connectInput, createAudio } from "bankroll";
     import { custom, live } from "./title/events.js";
     Object.assign(globalThis, web, { fetch: async (path) => new Response(readFileSync(path)) });
     const context = new OfflineAudioContext(2, 4800, 48000);
     const audio = await createAudio({ context, mediaUrl: process.argv[2] });
     const source = new ConstantSourceNode(context, { offset: 0.5 });
     source.start();
     connectInput(audio, source);
     audio.post(custom);
     audio.post(live);
     await audio.flush();
     const left = (await context.startRendering()).getChannelData(0);
     console.log(JSON.stringify([left[1000], left[4000]]));
     process.exit();`,
  );
  const alias = { "node-web-audio-api": import.meta.resolve("node-web-audio-api") };
  const code = await bundlers.esbuild(entry, { platform: "node", alias, external: ["file:*"] });
  writeFileSync(inFolder("game.js"), code);
  const run = spawnSync(process.execPath, [inFolder("game.js"), inFolder("title/media")]);
  expect(`${run.stderr}`).toBe("");
  const input = 0.5 * Math.SQRT1_2 * 10 ** (-6 / 20);
  expect(JSON.parse(`${run.stdout}`)).toEqual(
    [0.125 + input, input].map((x) => expect.closeTo(x, 4)),
  );
});

import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { encodeFloatWav } from "bankroll/node";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { convolution as convolutionBlock, EFFECTS } from "../support/plugin-blocks.ts";
import { inBrowser } from "./browser.ts";
import { levelOf, RATE } from "./crowd.ts";
import { renderBlocks } from "./engine.ts";
import { against, figure, interleaved, ratio, type Figure, type Settings } from "./figures.ts";
import { busyMilliseconds, compileTitle, importTitle, threadMilliseconds } from "./game.ts";
import { impulseResponse, reverbInput } from "./reverb-input.ts";

const WARM_UP_SECONDS = 20;
/** Each render has a new worklet, so this includes the time that its code takes to warm up. */
const RENDER_SECONDS = 60;
const RESPONSE_SECONDS = 2;
const BLOCKS_A_SECOND = RATE / 128;

/** The events `dry` and `wet`, which loop one stereo sound. */
function titleWith(reverb) {
  const dry = { samples: reverbInput(), file: "sound.wav", loops: 0 };
  return { effects: { reverb }, events: { dry, wet: { ...dry, effects: ["reverb"] } } };
}

function requireSameLevel(ours: number, theirs: number) {
  if (!(Math.abs(ours - theirs) < 0.5)) throw new Error(`Ours is ${ours} dB, not ${theirs}.`);
}

const less = (times: number[], others: number[]) => times.map((time, at) => time - others[at]);

/** Compiles a title with the package that is built in `root`, and warms up an engine for each event. */
async function enginesOf(root: string, folder: string, spec) {
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  symlinkSync(resolve(root), join(folder, "node_modules/bankroll"), "junction");
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const banks = saveFiles(writeTitle(spec), join(folder, "banks"));
  const cli = resolve(root, "dist/compiler/cli/main.js");
  const words = [cli, "compile", banks, "--out", join(folder, "title"), "--codec", "lossless"];
  execFileSync(process.execPath, words, { stdio: "pipe" });
  const { Events } = await importTitle(folder);
  const entry = pathToFileURL(resolve(root, "dist/runtime-kernel/node/index.js"));
  const { createHeadlessAudio } = await import(entry.href);
  async function playing(event) {
    const audio = createHeadlessAudio({ media: join(folder, "title/media") });
    audio.post(event);
    await audio.flush();
    if (!(levelOf(await audio.step(WARM_UP_SECONDS)) > -60)) throw new Error("It is silent.");
    return () => busyMilliseconds(() => renderBlocks(audio));
  }
  return { dry: await playing(Events.dry), wet: await playing(Events.wet) };
}

/** What RoomVerb adds to one stereo voice in Node, beside the first release's. */
export async function roomVerb({ folder, rounds, released }: Settings) {
  const spec = titleWith(EFFECTS.roomVerb.active);
  const ours = await enginesOf(".", join(folder, "ours"), spec);
  const peer = released ? await enginesOf(released, join(folder, "peer"), spec) : undefined;
  const times = await interleaved(5 * rounds, {
    wet: ours.wet,
    dry: ours.dry,
    peerWet: () => peer?.wet() ?? NaN,
    peerDry: () => peer?.dry() ?? NaN,
  });
  const added = less(times.wet, times.dry);
  const own = figure("RoomVerb", "ms/s", added);
  if (!peer) return [own];
  const before = less(times.peerWet, times.peerDry);
  return [
    own,
    figure("0.1.0's", "ms/s", before),
    against(3, 5, ratio("0.1.0's ÷ ours", before, added)),
  ];
}

function compileConvolution(folder: string, seconds: number, sampleRate: number) {
  const file = join(folder, "impulse.wav");
  const channels = impulseResponse(seconds, sampleRate);
  writeFileSync(file, encodeFloatWav({ sampleRate, channels }));
  compileTitle(folder, titleWith(convolutionBlock()), "--impulse", `reverb=${file}`);
}

/** What a stereo response adds to one stereo voice in Chromium, beside a ConvolverNode. */
export function convolution({ folder, rounds }: Settings) {
  compileConvolution(folder, RESPONSE_SECONDS, RATE);
  return inBrowser("chromium", folder, "./page/convolution.ts", async (call) => {
    const render = (side: string, event: string) => () =>
      call(side, { event, seconds: RENDER_SECONDS, responseSeconds: RESPONSE_SECONDS });
    const { wet, dry, nativeWet, nativeDry } = await interleaved(rounds, {
      wet: render("ours", "wet"),
      dry: render("ours", "dry"),
      nativeWet: render("native", "wet"),
      nativeDry: render("native", "dry"),
    });
    requireSameLevel(wet[0].level, nativeWet[0].level);
    const timesOf = (renders) => renders.map(({ time }) => time / RENDER_SECONDS);
    const ours = less(timesOf(wet), timesOf(dry));
    const native = less(timesOf(nativeWet), timesOf(nativeDry));
    return [
      figure("Convolution Reverb", "ms/s", ours),
      figure("ConvolverNode", "ms/s", native),
      against(1.5, 4, ratio("ConvolverNode ÷ ours", native, ours)),
    ];
  });
}

const timeBlocks = (audio, seconds: number) =>
  Array.from({ length: seconds * BLOCKS_A_SECOND }, () =>
    threadMilliseconds(() => renderBlocks(audio, 1)),
  );

/** Plays an event for long enough to use all of its response, and gives the time of each block. */
async function timePlay(audio, event, seconds: number) {
  const playing = audio.post(event);
  await audio.flush();
  const times = timeBlocks(audio, seconds + 1);
  if (!(levelOf(await audio.step(0.1)) > -60)) throw new Error("The reverb is silent.");
  playing.stop();
  await audio.step(0.1);
  return times;
}

/** A block's time is its least over the rounds, each a new engine. */
async function slowestBlocks(name: string, folder: string, seconds: number, rounds: number) {
  const title = await importTitle(folder);
  const { dry, wet } = title.Events;
  let audio;
  // The voice's own code has run before.
  const restart = () => timePlay((audio = title.start()), dry, 0);
  const sides = await interleaved(rounds, {
    "after load": () =>
      restart()
        .then(() => audio.load(wet))
        .then(() => timeBlocks(audio, 1)),
    "first play": () => timePlay(audio, wet, seconds),
    "first play with no load": () => restart().then(() => timePlay(audio, wet, 0)),
  });
  return Object.entries(sides).map(([side, runs]) => {
    const least = runs[0].map((_, at) => Math.min(...runs.map((times) => times[at])));
    return figure(`${name}: ${side}`, "ms", Math.max(...least));
  });
}

/** The slowest block in Node, as an engine's first reverb is loaded and played. */
export async function convolutionBlocks({ folder, rounds }: Settings) {
  const figures: Figure[] = [];
  for (const [name, seconds, compile] of [
    ["2 s", 2, (own) => compileConvolution(own, 2, RATE)],
    ["20 s, resampled", 20, (own) => compileConvolution(own, 20, 44_100)],
    ["RoomVerb", 0, (own) => compileTitle(own, titleWith(EFFECTS.roomVerb.active))],
  ] as const) {
    const own = join(folder, String(seconds));
    mkdirSync(own);
    compile(own);
    figures.push(...(await slowestBlocks(name, own, seconds, rounds)));
  }
  return figures;
}

import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { encodeFloatWav } from "../../runtime-kernel/codecs/wav.ts";
import { installedMegabytes, installWithNpm } from "../support/installed.ts";
import { compilerIn } from "./compiling.ts";
import { against, figure, interleaved, ratio, type Settings } from "./figures.ts";
import { bankSet } from "./game.ts";

/** A real title, from nothing and with nothing changed, beside the first release. */
export async function compile({ folder, rounds, released }: Settings) {
  const banks = bankSet("adventure-145");
  const ours = compilerIn(join(folder, "ours"));
  const peer =
    released && compilerIn(join(folder, "peer"), resolve(released, "dist/compiler/cli/main.js"));
  const { before, lossless, usual, again } = await interleaved(rounds, {
    // Lossless was its default.
    before: () => (peer ? peer.cold(banks).time : NaN),
    lossless: () => ours.cold(banks, "--codec", "lossless").time,
    usual: () => ours.cold(banks).time,
    again: () => ours.again(banks).time,
  });
  const own = [
    figure("a cold compile of adventure-145, lossless", "s", lossless),
    figure("the same with the default codec", "s", usual),
    figure("a new process with nothing changed", "s", again),
  ];
  if (!peer) return own;
  return [
    ...own,
    figure("0.1.0's cold compile", "s", before),
    against(1.6, 2.5, ratio("0.1.0's ÷ ours, both lossless", before, lossless)),
    against(0.7, 1.5, ratio("0.1.0's ÷ ours, each with its default codec", before, usual)),
    against(8, 20, ratio("0.1.0's ÷ a new process with nothing changed", before, again)),
  ];
}

/** A library of half-minute stereo WAV files, no two alike. */
function saveLibrary(folder: string, minutes: number) {
  mkdirSync(folder);
  const names = Array.from({ length: 2 * minutes }, (_, index) => `take${index}`);
  for (const [index, name] of names.entries()) {
    const tone = (step: number) =>
      new Float32Array(30 * 48_000).map(
        (_, at) => Math.round(8000 * Math.sin(at * step)) / 2 ** 15,
      );
    const channels = [tone(0.01 + index / 999), tone(0.02 + index / 999)];
    writeFileSync(join(folder, `${name}.wav`), encodeFloatWav({ sampleRate: 48_000, channels }));
  }
  const each = (make) => Object.fromEntries(names.map((name) => [name, make(name)]));
  const nodes = each((mediaId) => ({ type: "sound", mediaId }));
  const library = {
    media: each((name) => `${name}.wav`),
    sfx: { events: { all: { play: names } }, nodes },
  };
  writeFileSync(join(folder, "library.json"), JSON.stringify(library));
  return join(folder, "library.json");
}

export async function minutes({ folder }: Settings) {
  const [short, long] = [3, 30].map((length) =>
    compilerIn(folder).cold(saveLibrary(join(folder, `${length}`), length)),
  );
  return [
    figure("peak memory: 3 minutes of WAV", "MB", short.memory),
    figure("peak memory: 30 minutes", "MB", long.memory),
    figure("time: 30 minutes", "s", long.time),
  ];
}

export async function installed({ folder }: Settings) {
  const game = join(folder, "game");
  installWithNpm(game);
  return [
    against(
      65,
      50,
      figure("node_modules of a game with only Bankroll", "MB", installedMegabytes(game)),
    ),
  ];
}

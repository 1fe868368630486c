import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { installedMegabytes, installWithNpm } from "../support/installed.ts";
import { compilerIn } from "./compiling.ts";
import { against, figure, interleaved, ratio, type Settings } from "./figures.ts";
import { bankSet } from "./game.ts";
import { LONG_TITLES } from "./long-titles.ts";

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

const LONG_CASES = [
  ["a library's WAV files", 3, 6],
  ["a library's WAV files", 30, 60],
  ["a library's WAV files", 90, 180],
  ["a zip of banks", 30, 60],
  ["a project's originals", 30, 1],
  ["PCM in banks", 30, 1],
  ["streamed PCM", 30, 1],
] as const;

export async function minutes({ folder }: Settings) {
  return LONG_CASES.map(([kind, length, takes]) => {
    const names = Array.from({ length: takes }, (_, take) => `take${take}`);
    const input = join(folder, "input");
    const saved = LONG_TITLES[kind](input, names, (60 * length) / takes);
    const { memory } = compilerIn(folder).cold(saved);
    rmSync(input, { recursive: true });
    return figure(`peak memory: ${kind}, ${length} minutes in ${takes}`, "MB", memory);
  });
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

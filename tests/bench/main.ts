// Measures the built package beside its peers: `npm run bench -- [measure...] [--json]`.
import { rmSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { Argument, Command } from "commander";
import { numberBetween } from "../../compiler/cli/numbers.ts";
import { allocation } from "./allocation.ts";
import { compile, installed, minutes } from "./build.ts";
import { bursts } from "./bursts.ts";
import { bytes } from "./bytes.ts";
import { inspect, recompile, scale } from "./compiler.ts";
import { downloads } from "./downloads.ts";
import { barrel } from "./barrel.ts";
import { effects } from "./effects.ts";
import { blocks } from "./engine.ts";
import { fidelity } from "./fidelity.ts";
import { lineOf, type Figure, type Settings } from "./figures.ts";
import { firstSound } from "./first-sound.ts";
import { createGameFolder } from "./game.ts";
import { memory } from "./memory.ts";
import { aliasing, emitters, latency } from "./responses.ts";
import { convolution, convolutionBlocks, roomVerb } from "./reverbs.ts";
import { rooms } from "./rooms.ts";
import { firefox, realTime, virtual, voices } from "./voices.ts";
import { worstBlocks } from "./worst-blocks.ts";

const MEASURES: Record<string, (settings: Settings) => Promise<Figure[]>> = {
  bytes,
  "first-sound": firstSound,
  downloads,
  voices,
  firefox,
  "real-time": realTime,
  blocks,
  bursts,
  "worst-blocks": worstBlocks,
  virtual,
  allocation,
  effects,
  "room-verb": roomVerb,
  convolution,
  "convolution-blocks": convolutionBlocks,
  fidelity,
  emitters,
  rooms,
  latency,
  aliasing,
  memory,
  inspect,
  compile,
  recompile,
  scale,
  barrel,
  minutes,
  installed,
};

const command = new Command("bench")
  .addArgument(new Argument("[measure...]", "all by default").choices(Object.keys(MEASURES)))
  .option("--rounds <count>", "how often each side is timed", numberBetween(1, 100, true), 5)
  .option("--wwiser <file>", "the wwiser.py to time `inspect` beside")
  .option(
    "--released <folder>",
    "a built checkout of 0.1.0, to time `compile` and `room-verb` beside",
  )
  .option("--pairs <folder>", "Wwise's own renders, for `fidelity` to compare with")
  .option("--banks <folder...>", "more titles for `downloads`")
  .option("--json", "print the figures as JSON")
  .parse();
const { rounds, wwiser, released, pairs, banks, json } = command.opts();

const machine = `${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`;
const results = {};
if (!json) console.log(`${machine}. Medians, with the least and the most.`);

const possible = Object.keys(MEASURES).filter((name) => pairs || name !== "fidelity");
for (const name of command.args.length ? command.args : possible) {
  const folder = createGameFolder();
  try {
    const figures = await MEASURES[name]({ folder, rounds, wwiser, released, pairs, banks });
    const [load] = loadavg();
    results[name] = { load, figures };
    if (!json) console.log([`${name} (load average ${load})`, ...figures.map(lineOf)].join("\n"));
  } catch (error) {
    results[name] = { error: String(error) };
    console.error(`${name} failed: ${error}`);
    process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
if (json) console.log(JSON.stringify({ machine, results }, null, 2));

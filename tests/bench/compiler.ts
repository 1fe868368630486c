import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { against, figure, interleaved, ratio, type Settings } from "./figures.ts";
import { bankSet, CLI, milliseconds, node } from "./game.ts";
import { largeTitle } from "./large-title.ts";

/** Makes a process end its output with its peak memory, in kB. */
const PEAK_PRINTER = 'process.on("exit", () => console.log(process.resourceUsage().maxRSS));';

export async function inspect({ rounds }: Settings) {
  const banks = bankSet("adventure-145");
  const { whole, bare } = await interleaved(rounds, {
    whole: () => milliseconds(() => node(CLI, "inspect", banks)),
    bare: () => milliseconds(() => node("--eval", "")),
  });
  return [
    figure("inspect adventure-145, whole process", "ms", whole),
    figure("Node with nothing to do", "ms", bare),
  ];
}

export async function scale({ folder, rounds }: Settings) {
  const printer = join(folder, "peak.cjs");
  writeFileSync(printer, PEAK_PRINTER);
  function compilerOf(events: number) {
    const banks = saveFiles(writeTitle(largeTitle(events)), join(folder, `banks-${events}`));
    const out = join(folder, "title");
    return () => {
      rmSync(out, { recursive: true, force: true });
      let printed = "";
      const time = milliseconds(() => {
        printed = node("--require", printer, CLI, "compile", banks, "--out", out);
      });
      return { time: time / 1000, memory: Number(printed.trim().split("\n").at(-1)) / 1000 };
    };
  }
  const runs = await interleaved(Math.ceil(rounds / 2), {
    small: compilerOf(2000),
    large: compilerOf(20_000),
  });
  return Object.entries({ time: "s", memory: "MB" }).flatMap(([key, unit]) => {
    const [small, large] = [runs.small, runs.large].map((side) => side.map((run) => run[key]));
    return [
      figure(`${key}: 2,000 events`, unit, small),
      figure(`${key}: 20,000 events`, unit, large),
      against(12, 10, ratio(`${key}: 20,000 ÷ 2,000`, large, small)),
    ];
  });
}

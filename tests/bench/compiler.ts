import { execFileSync, spawn } from "node:child_process";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { CACHING, compilerIn } from "./compiling.ts";
import { against, figure, interleaved, ratio, type Settings } from "./figures.ts";
import { bankSet, CLI, milliseconds, node } from "./game.ts";
import { largeTitle } from "./large-title.ts";

/** The large titles measure the work on code, which encoding their media would hide. */
const LOSSLESS = ["--codec", "lossless"];

/** Runs one of wwiser's dumps, with no launcher before Python. */
function dumper(wwiser: string, format: string, banks: string, folder: string) {
  const run = (program: string, ...words: string[]) =>
    execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
  const python = run("python3", "-c", "import sys; print(sys.executable)").trim();
  const files = readdirSync(banks, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".bnk"))
    .map((file) => join(banks, file));
  const dump = () => run(python, resolve(wwiser), "-d", format, "-dn", "dump", ...files);
  dump();
  if (!statSync(join(folder, `dump.${format}`)).size) throw new Error("wwiser dumped nothing.");
  return dump;
}

export async function inspect({ folder, rounds, wwiser }: Settings) {
  const banks = bankSet("adventure-145");
  const formats = wwiser ? ["xml", "txt"] : [];
  const dumps = formats.map((format) => {
    const dump = dumper(wwiser!, format, banks, folder);
    return [format, () => milliseconds(dump)];
  });
  const { whole, bare, ...peers } = await interleaved(rounds, {
    whole: () => milliseconds(() => node(CLI, "inspect", banks)),
    bare: () => milliseconds(() => node("--eval", "")),
    ...Object.fromEntries(dumps),
  });
  return [
    figure("inspect adventure-145, whole process", "ms", whole),
    figure("Node with nothing to do", "ms", bare),
    ...formats.flatMap((format) => [
      figure(`wwiser's ${format} dump, whole process`, "ms", peers[format]),
      against(3, 8, ratio(`wwiser's ${format} dump ÷ inspect`, peers[format], whole)),
    ]),
  ];
}

/** One bank of fifty changes, and the time runs until the output is on disk. */
export async function recompile({ folder, rounds }: Settings) {
  const versions = [0, 100].map((edit) => writeTitle(largeTitle(2000, edit)));
  const banks = saveFiles(versions[0], join(folder, "banks"));
  const compiler = compilerIn(join(folder, "apart"));
  const watching = [CLI, "compile", banks, "--out", join(folder, "watched"), ...LOSSLESS];
  let round = 0;

  const watcher = spawn(process.execPath, [...watching, "--watch"], { cwd: folder, env: CACHING });
  const lines = createInterface(watcher.stdout)[Symbol.asyncIterator]();
  async function printed(start: string) {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (line.value.startsWith(start)) return;
    }
    throw new Error("compile --watch has ended.");
  }
  try {
    await printed("Files:");
    const { cold, watched, again } = await interleaved(Math.ceil(rounds / 2), {
      cold: () => 1000 * compiler.cold(banks, ...LOSSLESS).time,
      async watched() {
        const start = performance.now();
        writeFileSync(join(banks, "Bank0.bnk"), versions[++round % 2]["Bank0.bnk"]);
        await printed("Regenerated");
        return performance.now() - start;
      },
      again: () => 1000 * compiler.again(banks, ...LOSSLESS).time,
    });
    // Both ways must have come to the same output.
    node(...watching, "--check");
    return [
      figure("a cold compile of 2,000 events", "ms", cold),
      figure("--watch, with its wait for the files to settle", "ms", watched),
      against(4, 10, ratio("cold ÷ --watch", cold, watched)),
      figure("a new process, after the same change", "ms", again),
      ratio("cold ÷ a new process", cold, again),
    ];
  } finally {
    watcher.kill();
  }
}

export async function scale({ folder, rounds }: Settings) {
  function compilerOf(events: number) {
    const banks = saveFiles(writeTitle(largeTitle(events)), join(folder, `banks-${events}`));
    return () => compilerIn(folder).cold(banks, ...LOSSLESS);
  }
  const runs = await interleaved(Math.ceil(rounds / 5), {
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

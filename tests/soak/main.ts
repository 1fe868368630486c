// The long forms of the reliability checks. docs/reliability.md describes each.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { fuzz } from "./fuzz.ts";
import { headless } from "./headless.ts";
import { kills } from "./kills.ts";
import { KIND_NAMES } from "./mutants.ts";
import { realTime } from "./real-time.ts";
import { soakTitle } from "./title.ts";

const folder = mkdtempSync(join(tmpdir(), "bankroll-soak-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

/** Compiles banks with the built package, into the `title` of a game's folder. */
function gameOf(banks: string) {
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(resolve("."), join(folder, "node_modules/bankroll"), "junction");
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const words = ["dist/compiler/cli/main.js", "compile", banks, "--out", join(folder, "title")];
  execFileSync(process.execPath, words, { stdio: "pipe" });
  return folder;
}

function report(failures: unknown[]) {
  for (const failure of failures) console.error(failure);
  process.exitCode = failures.length ? 1 : 0;
}

const program = new Command("npm run soak --");
program
  .command("headless", { isDefault: true })
  .description("post at random on one engine, and watch memory, voices and time")
  .option("--posts <count>", "how many posts", Number, 1_000_000)
  .option("--seed <number>", "the game's seed", Number, 1)
  .action(async ({ posts, seed }) => {
    const banks = saveFiles(writeTitle(soakTitle), join(folder, "banks"));
    report(await headless(gameOf(banks), posts, seed));
  });
program
  .command("browser <banks>")
  .description("play a title in Chromium in real time, beside an idle context")
  .option("--minutes <number>", "for how long", Number, 10)
  .action(async (banks, { minutes }) => report(await realTime(gameOf(banks), minutes)));
program
  .command("fuzz [input]")
  .description("compile and play damaged input")
  .option("--cases <count>", "how many cases", Number, 2000)
  .option("--seed <number>", "the first case", Number, 0)
  .option("--only <kinds...>", KIND_NAMES.join(", "))
  .option("--no-play", "stop before emitting")
  .action(async (banks, options) => {
    const { accepted, refused, faults } = await fuzz({ ...options, banks }, console.error);
    console.log(`${accepted} accepted, ${refused} refused, ${faults.length} faults`);
    process.exitCode = faults.length ? 1 : 0;
  });
program
  .command("kill <banks> <otherBanks>")
  .description("kill compile as it replaces one title's output with another's")
  .option("--kills <count>", "how many times", Number, 50)
  .option("--seed <number>", "for the moments", Number, 1)
  .action(async (banks, otherBanks, { kills: count, seed }) =>
    report(await kills(folder, [banks, otherBanks], count, seed)),
  );
await program.parseAsync();

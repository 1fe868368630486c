#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { InputError } from "../model/diagnostics.ts";
import { printDiagnostics } from "./terminal.ts";

const BAD_INPUT = 1;
const BAD_USAGE = 2;

const COMMANDS = new Map<string, () => Promise<(program: Command) => void>>([
  ["compile", async () => (await import("./compile.ts")).addCompileCommand],
  ["inspect", async () => (await import("./inspect.ts")).addInspectCommand],
  ["extract", async () => (await import("./extract.ts")).addExtractCommand],
  ["render", async () => (await import("./render.ts")).addRenderCommand],
  ["init", async () => (await import("./init.ts")).addInitCommand],
  ["size", async () => (await import("./size.ts")).addSizeCommand],
  ["play", async () => (await import("./play.ts")).addPlayCommand],
  ["audition", async () => (await import("./audition.ts")).addAuditionCommand],
]);

const { version, description } = createRequire(import.meta.url)("bankroll/package.json");
const program = new Command("bankroll")
  .description(description)
  .version(version)
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride();

// A command does not wait for the others' code. Help and mistakes need them all.
const named = COMMANDS.get(process.argv[2]);
for (const load of named ? [named] : COMMANDS.values()) (await load())(program);

// A reader such as `head` may close the pipe before all is printed.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && BAD_USAGE;
  else if (error instanceof InputError) {
    printDiagnostics(error.diagnostics);
    process.exitCode = BAD_INPUT;
  } else throw error;
}

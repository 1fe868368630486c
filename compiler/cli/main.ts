#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { InputError } from "../model/diagnostics.ts";
import { addAuditionCommand } from "./audition.ts";
import { addCompileCommand } from "./compile.ts";
import { addExtractCommand } from "./extract.ts";
import { addInspectCommand } from "./inspect.ts";
import { addRenderCommand } from "./render.ts";
import { addInitCommand } from "./init.ts";
import { addSizeCommand } from "./size.ts";
import { addPlayCommand } from "./play.ts";
import { printDiagnostics } from "./terminal.ts";

const BAD_INPUT = 1;
const BAD_USAGE = 2;

const { version, description } = createRequire(import.meta.url)("bankroll/package.json");
const program = new Command("bankroll")
  .description(description)
  .version(version)
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride();

addCompileCommand(program);
addInspectCommand(program);
addExtractCommand(program);
addRenderCommand(program);
addInitCommand(program);
addSizeCommand(program);
addPlayCommand(program);
addAuditionCommand(program);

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

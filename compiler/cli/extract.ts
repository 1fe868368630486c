import type { Command } from "commander";
import { addInputs } from "./input-options.ts";

export function addExtractCommand(program: Command): void {
  addInputs(program.command("extract"));
}

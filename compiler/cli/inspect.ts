import type { Command } from "commander";
import { addInputs } from "./input-options.ts";

export function addInspectCommand(program: Command): void {
  addInputs(program.command("inspect"));
}

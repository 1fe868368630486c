import type { Command } from "commander";
import { eventTree } from "../inspect/event-tree.ts";
import { inventoryOf } from "../inspect/inventory.ts";
import { drawOutline } from "../inspect/outline.ts";
import { summaryOf } from "../inspect/summary.ts";
import { readTitle } from "../read/index.ts";
import { asWarnings } from "../warning-levels.ts";
import { addInputs, splitInputs, toReadOptions, type InputFlags } from "./input-options.ts";
import { summarised } from "./summary.ts";
import { printable, printDiagnostics } from "./terminal.ts";

interface InspectFlags extends InputFlags {
  event?: string;
  json?: boolean;
}

async function inspect(operands: string[], flags: InspectFlags): Promise<void> {
  const { inputs, events } = splitInputs(operands);
  if (flags.event !== undefined) events.push(flags.event);
  const { title, diagnostics: found } = await readTitle(inputs, toReadOptions(flags));
  const diagnostics = asWarnings(found);
  const trees = events.map((name) => eventTree(title, name, inputs[0]));
  printDiagnostics(summarised(diagnostics));
  if (flags.json) {
    const document = { ...inventoryOf(title), diagnostics, ...(trees.length > 0 && { trees }) };
    process.stdout.write(`${JSON.stringify(document, null, 2)}\n`);
    return;
  }
  const lines = trees.length > 0 ? trees.flatMap(drawOutline) : summaryOf(inventoryOf(title));
  process.stdout.write(`${lines.map(printable).join("\n")}\n`);
}

export function addInspectCommand(program: Command): void {
  addInputs(program.command("inspect"))
    .description("summarise a title, or show what one event does")
    .usage("[options] <input...> [event...]")
    .option("--event <name>", "show this event's actions, containers, sounds, route and effects")
    .option("--json", "print objects, events, game syncs and media as JSON")
    .action(inspect);
}

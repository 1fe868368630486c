import { bankExport, type Layout } from "../layout.ts";
import { ModuleFile } from "../module-file.ts";
import { call } from "../../lower/code/call.ts";
import type { LoweredEvent, Program } from "../../lower/program/program.ts";
import type { Shard } from "../../lower/program/shard.ts";

function eventDoc({ duration, units, support, reasons }: LoweredEvent): (string | undefined)[] {
  return [
    duration === null ? "Plays until it is stopped." : `Lasts at most ${duration} s.`,
    units.length ? `Uses ${units.join(", ")}.` : undefined,
    support === "full"
      ? undefined
      : `Support: ${support} (${reasons.join(", ")}). See report.json.`,
  ];
}

/** It lives with its events, since a bundler puts a whole module in one chunk. */
function writeBank(file: ModuleFile, layout: Layout, bank: Program["banks"][number]): void {
  const { id, name, events } = bank;
  for (const event of events) {
    if (layout.homes.get(event.declaration)!.path !== file.path)
      file.reexport(layout.eventNames.get(event)!, event.declaration);
  }
  const declarations = events.map(({ declaration }) => declaration);
  const value = file.expression(call("bank", declarations));
  file.writer.blankLineIfLastNot();
  file.doc([`Bank "${name}" (${id}). Importing it ships all of its events.`]);
  file.writer.writeLine(
    `export const ${bankExport(layout, bank)}: ${file.imported("type Bank")} = ${value};`,
  );
}

/** A bank's module exports its events and itself. A lower layer exports all, for the modules above. */
export function declarationsModule(layout: Layout, shard: Shard): ModuleFile {
  const { homes, events } = layout;
  const { path, declarations } = layout.modules.get(shard)!;
  const names = declarations.map((declaration) => homes.get(declaration)!.name);
  if (typeof shard !== "string") names.push(bankExport(layout, shard));
  const file = new ModuleFile(path, layout, names);

  for (const declaration of declarations) {
    const { type, typeArgument, doc = [], factory } = declaration.head;
    const event = events.get(declaration);
    const keywords = event || typeof shard === "string" ? "export const" : "const";
    const name = file.nameOf(declaration);
    const typeName =
      type === "number" || type === "string"
        ? type
        : file.imported(`type ${type}`) + (typeArgument ? `<${typeArgument}>` : "");
    const value = file.expression(declaration.value);
    file.doc([...doc, ...(event ? eventDoc(event) : [])]);
    file.writer
      .writeLine(
        `${keywords} ${name}${factory ? ` = (): ${typeName} =>` : `: ${typeName} =`} ${value};`,
      )
      .newLine();
  }

  if (typeof shard !== "string") writeBank(file, layout, shard);
  return file;
}

import type { Layout } from "../layout.ts";
import { ModuleFile } from "../module-file.ts";
import type { LoweredEvent } from "../../lower/program/program.ts";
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

/** A bank's module exports only its events. A lower layer exports all, for the modules above. */
export function declarationsModule(layout: Layout, shard: Shard): ModuleFile {
  const { homes, events, eventNames } = layout;
  const { path, declarations } = layout.modules.get(shard)!;
  const file = new ModuleFile(
    path,
    layout,
    declarations.map((declaration) => homes.get(declaration)!.name),
  );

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

  for (const event of typeof shard === "string" ? [] : shard.events) {
    if (homes.get(event.declaration)!.path !== path)
      file.reexport(eventNames.get(event)!, event.declaration);
  }
  return file;
}

import { bankExport, exportNames, type Layout } from "../layout.ts";
import { ModuleFile } from "../module-file.ts";
import type { Exported, ExportedGroup, Program } from "../../lower/program/program.ts";

/** Flat exports, which is the one form that every bundler shakes. */
export function namespaceModule(
  layout: Layout,
  path: string,
  items: Exported[],
  wanted = items,
): ModuleFile {
  const file = new ModuleFile(path, layout);
  const named = [...exportNames(items, wanted)].sort(([, a], [, b]) => (a < b ? -1 : 1));
  for (const [{ declaration }, name] of named) file.reexport(name, declaration);
  return file;
}

/** One constant for each group, holding its values. */
export function groupsModule(
  layout: Layout,
  kind: "state" | "switch",
  wanted: ExportedGroup[],
): ModuleFile {
  const { program } = layout;
  const names = exportNames(kind === "state" ? program.states : program.switches, wanted);
  const file = new ModuleFile(
    kind === "state" ? "states.ts" : "switches.ts",
    layout,
    names.values(),
  );
  for (const [{ declaration, values }, name] of names) {
    const valueNames = [...exportNames(values)];
    const fields = valueNames.map(([{ code }, key]) => [key, code]);
    const types = valueNames.map(
      ([, key]) =>
        `readonly ${key}: ${file.imported(kind === "state" ? "type State" : "type Switch")}`,
    );
    file.doc(declaration.head.doc);
    file.writer
      .writeLine(
        `export const ${name}: { ${types.join("; ")} } = ${file.expression(Object.fromEntries(fields))};`,
      )
      .newLine();
  }
  return file;
}

/** What `load` takes to bring in all of a bank's events. */
export function banksModule(layout: Layout, wanted: Program["banks"]): ModuleFile {
  const file = new ModuleFile("banks.ts", layout);
  for (const [bank, name] of exportNames(layout.program.banks, wanted)) {
    const { path } = layout.modules.get(bank)!;
    file.reexportFrom(name, { path, name: bankExport(layout, bank) });
  }
  return file;
}

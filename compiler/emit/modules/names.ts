import { moduleNames } from "../distinct-names.ts";
import type { Layout } from "../layout.ts";
import { ModuleFile } from "../module-file.ts";
import { NAME_TYPES, nameTypes } from "./name-types.ts";
import { HOST, NAMED_CALLS_OWN_NAMES, rowsFor, writeNamedCalls } from "./named-calls.ts";
import type { Listed } from "../../lower/program/listed.ts";
import type { Exported, ExportedGroup, LoweredEvent } from "../../lower/program/program.ts";

const FINDERS = ["Event", "Bank", "Parameter", "Trigger", "State", "Switch"];
const OWN_NAMES = [
  ...FINDERS.flatMap((type) => [`find${type}`, rowsOf(type)]),
  ...NAME_TYPES,
  ...NAMED_CALLS_OWN_NAMES,
];

/** A bank's module name never holds a dot. */
const NO_BANK = "names/no.bank.ts";

function rowsOf(type: string): string {
  return `${type.toLowerCase()}Rows`;
}

/** Writes the rows of one kind, which the calls share, and the finder over them. */
function writeFinder(
  file: ModuleFile,
  kind: string,
  rows: { type: string; value: string },
  finder: { type: string; make: string; doc?: string },
): void {
  const typed = (type: string): string =>
    type.replace(/^\w+/, (word) => file.imported(`type ${word}`));
  const label = /^(sync|value)/.test(finder.make) ? `"${kind.toLowerCase()}", ` : "";
  const value = `/* @__PURE__ */ ${file.imported(finder.make)}(${label}${rowsOf(kind)})`;
  file.writer.writeLine(`const ${rowsOf(kind)}: ${typed(rows.type)} = ${rows.value};`).newLine();
  file.doc([finder.doc]);
  file.writer.writeLine(`export const find${kind}: ${typed(finder.type)} = ${value};`).newLine();
}

/** Writes `findEvent` and `findBank`, and returns the modules that it adds for them to import. */
function writeLazyFinders(
  file: ModuleFile,
  layout: Layout,
  listed: Listed,
  isOneScript: boolean,
): ModuleFile[] {
  const { program, modules, eventNames } = layout;
  const added: ModuleFile[] = [];
  /** Importing a module lazily ships all of it, so part of a bank gets a module of its own. */
  const partModule = (path: string, events: LoweredEvent[]): string => {
    const part = new ModuleFile(path, layout);
    for (const event of events) part.reexport(eventNames.get(event)!, event.declaration);
    added.push(part);
    return path;
  };
  const wholeModules = new Map<string, string>();
  const loader = (path: string): string => {
    const specifier = JSON.stringify(file.specifier(path));
    if (!isOneScript) return `() => import(${specifier})`;
    if (!wholeModules.has(path)) {
      wholeModules.set(path, `$module${wholeModules.size}$`);
      file.writer.writeLine(`import * as ${wholeModules.get(path)} from ${specifier};`);
    }
    return `() => ${wholeModules.get(path)}`;
  };

  const waiting = new Set(listed.events);
  const all = new Set(listed.events);
  const rows: string[] = [];
  const addRow = (path: string, events: LoweredEvent[]): void => {
    const entries = events
      .filter((event) => waiting.delete(event))
      .map((event) => {
        const key = eventNames.get(event);
        return [event.name, event.id, ...(key === event.name ? [] : [key])];
      });
    rows.push(`[${loader(path)}, ${file.expression(entries)}]`);
  };
  for (const [bank, name] of moduleNames(program.banks)) {
    const events = bank.events.filter((event) => all.has(event));
    if (!events.some((event) => waiting.has(event))) continue;
    const isWhole = events.length === bank.events.length;
    addRow(isWhole ? modules.get(bank)!.path : partModule(`names/${name}.ts`, events), events);
  }
  if (waiting.size) addRow(partModule(NO_BANK, [...waiting]), [...waiting]);

  writeFinder(
    file,
    "Event",
    { type: "EventRows", value: `[${rows}]` },
    {
      type: `LazyFinder<EventName, ${file.imported("type Event")}>`,
      make: "eventFinder",
      doc: "Finds an event by its Wwise name, in any case, or its ID, and imports its bank.",
    },
  );

  const banks = listed.banks.map(
    (bank) => `[${file.expression(bank.name)}, ${bank.id}, ${loader(modules.get(bank)!.path)}]`,
  );
  writeFinder(
    file,
    "Bank",
    { type: "BankRows", value: `[${banks}]` },
    { type: `LazyFinder<BankName, ${file.imported("type Bank")}>`, make: "bankFinder" },
  );
  return added;
}

function writeSyncFinder(file: ModuleFile, kind: string, items: Exported[]): void {
  const found = file.imported(`type ${kind}`);
  writeFinder(
    file,
    kind,
    { type: `Rows<${found}>`, value: file.expression(rowsFor(items)) },
    { type: `Finder<${kind}Name, ${found}>`, make: "syncFinder" },
  );
}

function writeValueFinder(file: ModuleFile, kind: string, groups: ExportedGroup[]): void {
  const rows = groups.map(({ name, id, declaration, values }) => [
    name,
    id,
    declaration,
    values.map((value) => [value.name, value.id]),
  ]);
  const type = `ValueFinder<${kind}GroupName, ${kind}Name, ${file.imported(`type ${kind}`)}>`;
  writeFinder(
    file,
    kind,
    { type: "GroupRows", value: file.expression(rows) },
    { type, make: "valueFinder" },
  );
}

/** Calls and look-up by name. In a title that is one script, no bank's module is lazy. */
export function namesModules(layout: Layout, listed: Listed, isOneScript = false): ModuleFile[] {
  const file = new ModuleFile("names.ts", layout, OWN_NAMES);
  file.writer.writeLine(`export * from "${HOST}";`).newLine();
  for (const text of nameTypes(listed)) file.writer.writeLine(text).newLine();
  const parts = writeLazyFinders(file, layout, listed, isOneScript);
  writeSyncFinder(file, "Parameter", listed.parameters);
  writeSyncFinder(file, "Trigger", listed.triggers);
  writeValueFinder(file, "State", listed.states);
  writeValueFinder(file, "Switch", listed.switches);
  writeNamedCalls(file, listed);
  return [file, ...parts];
}

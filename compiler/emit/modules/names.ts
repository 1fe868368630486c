import { moduleNames } from "../distinct-names.ts";
import type { Layout } from "../layout.ts";
import { ModuleFile } from "../module-file.ts";
import type { Listed } from "../../lower/program/listed.ts";
import type { Exported, ExportedGroup, LoweredEvent } from "../../lower/program/program.ts";

const TYPES = ["Event", "Bank", "Parameter", "Trigger", "State", "Switch"];
const OWN_NAMES = TYPES.flatMap((type) => [`find${type}`, `${type}Name`, `${type}GroupName`]);

/** A bank's module name never holds a dot. */
const NO_BANK = "names/no.bank.ts";

function union(items: { name: string }[]): string {
  const names = new Set(items.map(({ name }) => JSON.stringify(name)));
  return [...names].sort().join(" | ") || "never";
}

function statement(file: ModuleFile, text: string, doc?: string): void {
  file.doc([doc]);
  file.writer.writeLine(text).newLine();
}

function finder(file: ModuleFile, name: string, type: string, make: string, rows: string[]): void {
  const declared = type.replace(/^\w+/, (word) => file.imported(`type ${word}`));
  const value = `/* @__PURE__ */ ${file.imported(make)}(${rows.join(", ")})`;
  statement(file, `export const find${name}: ${declared} = ${value};`);
}

/** Writes `findEvent` and `findBank`, and returns the modules that it adds for them to import. */
function writeLazyFinders(file: ModuleFile, layout: Layout, listed: Listed): ModuleFile[] {
  const { program, modules, eventNames } = layout;
  const added: ModuleFile[] = [];
  /** Importing a module lazily ships all of it, so part of a bank gets a module of its own. */
  const partModule = (path: string, events: LoweredEvent[]): string => {
    const part = new ModuleFile(path, layout);
    for (const event of events) part.reexport(eventNames.get(event)!, event.declaration);
    added.push(part);
    return path;
  };
  const loader = (path: string): string => `() => import(${JSON.stringify(file.specifier(path))})`;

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

  statement(file, `export type EventName = ${union(listed.events)};`);
  file.doc(["Finds an event by its Wwise name, in any case, or its ID, and imports its bank."]);
  const event = file.imported("type Event");
  finder(file, "Event", `LazyFinder<EventName, ${event}>`, "eventFinder", [`[${rows}]`]);

  const banks = listed.banks.map(
    (bank) => `[${file.expression(bank.name)}, ${bank.id}, ${loader(modules.get(bank)!.path)}]`,
  );
  statement(file, `export type BankName = ${union(listed.banks)};`);
  const bank = file.imported("type Bank");
  finder(file, "Bank", `LazyFinder<BankName, ${bank}>`, "bankFinder", [`[${banks}]`]);
  return added;
}

function writeSyncFinder(file: ModuleFile, type: string, items: Exported[]): void {
  const rows = items.map(({ name, id, declaration }) => [name, id, declaration]);
  statement(file, `export type ${type}Name = ${union(items)};`);
  finder(file, type, `Finder<${type}Name, ${file.imported(`type ${type}`)}>`, "syncFinder", [
    JSON.stringify(type.toLowerCase()),
    file.expression(rows),
  ]);
}

function writeValueFinder(file: ModuleFile, type: string, groups: ExportedGroup[]): void {
  const rows = groups.map(({ name, id, declaration, values }) => [
    name,
    id,
    declaration,
    values.map((value) => [value.name, value.id]),
  ]);
  statement(file, `export type ${type}GroupName = ${union(groups)};`);
  statement(file, `export type ${type}Name = ${union(groups.flatMap(({ values }) => values))};`);
  const declared = `ValueFinder<${type}GroupName, ${type}Name, ${file.imported(`type ${type}`)}>`;
  finder(file, type, declared, "valueFinder", [
    JSON.stringify(type.toLowerCase()),
    file.expression(rows),
  ]);
}

/** Look-up by name, for games whose data names their sounds. */
export function namesModules(layout: Layout, listed: Listed): ModuleFile[] {
  const file = new ModuleFile("names.ts", layout, OWN_NAMES);
  const parts = writeLazyFinders(file, layout, listed);
  writeSyncFinder(file, "Parameter", listed.parameters);
  writeSyncFinder(file, "Trigger", listed.triggers);
  writeValueFinder(file, "State", listed.states);
  writeValueFinder(file, "Switch", listed.switches);
  return [file, ...parts];
}

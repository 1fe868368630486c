import type { Inventory, InventoryEntry } from "./inventory.ts";
import { rounded, words } from "./units.ts";

function sortedNames(entries: InventoryEntry[]): string[] {
  return entries.map(({ name }) => name).sort();
}

function section(heading: string, rows: string[], count = rows.length): string[] {
  return rows.length === 0 ? [] : ["", `${heading} (${count})`, ...rows.map((row) => `  ${row}`)];
}

function mediaRows({ media }: Inventory): string[] {
  return [...new Set(media.map(({ codec }) => codec))].sort().map((codec) => {
    const files = media.filter((each) => each.codec === codec);
    const length = files.reduce((sum, { frames, sampleRate }) => sum + frames / sampleRate, 0);
    return `${codec}: ${files.length}, ${length.toFixed(1)} s in all`;
  });
}

/** The lines that `inspect` prints when it is given no event. */
export function summaryOf(inventory: Inventory): string[] {
  const { banks, events, media, objects } = inventory;
  const bankRows = banks.map(({ name, languages }) => {
    const count = events.filter((event) => event.banks.includes(name)).length;
    return `${name}: ${count} event${count === 1 ? "" : "s"}${languages.map((each) => `, ${each}`).join("")}`;
  });
  const parameterRows = inventory.parameters.map(({ name, defaultValue, range }) => {
    const span = range ? `, from ${rounded(range.min)} to ${rounded(range.max)}` : "";
    return `${name}: default ${rounded(defaultValue)}${span}`;
  });
  const groupRows = (groups: Inventory["stateGroups"]): string[] =>
    groups.map(({ name, values }) => `${name}: ${sortedNames(values).join(", ")}`).sort();
  const objectRows = Object.entries(objects).map(([kind, count]) => `${words(kind)}: ${count}`);
  const objectCount = Object.values(objects).reduce((sum, count) => sum + count, 0);

  return [
    ...section("Banks", bankRows.sort()),
    ...section("Languages", inventory.languages),
    ...section("Objects", objectRows, objectCount),
    ...section("Media", mediaRows(inventory), media.length),
    ...section("Events", sortedNames(events)),
    ...section("Dialogue events", sortedNames(inventory.dialogueEvents)),
    ...section("Parameters", parameterRows.sort()),
    ...section("State groups", groupRows(inventory.stateGroups)),
    ...section("Switch groups", groupRows(inventory.switchGroups)),
    ...section("Triggers", sortedNames(inventory.triggers)),
    ...section("Buses", sortedNames(inventory.buses)),
  ].slice(1);
}

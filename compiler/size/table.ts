import { printable } from "../cli/terminal.ts";
import type { Size, TitleSize } from "./measure.ts";

const NUMBER_WIDTHS = [12, 12, 6, 12, 8];

function row(name: string, width: number, numbers: (string | number)[], note = ""): string {
  const cells = numbers.map((value, index) =>
    value.toLocaleString("en-US").padStart(NUMBER_WIDTHS[index]),
  );
  return [printable(name).padEnd(width), ...cells, printable(note)].join("  ").trimEnd();
}

export function sizeTable({ core, total, start, banks, events, units }: TitleSize): string {
  const width = [...events, ...units, ...banks].reduce(
    (most, { name }) => Math.max(most, name.length),
    5,
  );
  const sizeRow = (name: string, { code, media, files }: Size, note?: string): string =>
    row(name, width, [code, media, files], note);
  const headings = ["Code", "Media", "Files"];
  return [
    "In bytes. Code is minified and gzipped; an event's includes the core and its units.",
    "First sound is all that a game of these events fetches before that one is heard.",
    "",
    row("Event", width, [...headings, "First sound", "Requests"]),
    ...events.map(({ name, code, media, files, first }) =>
      row(name, width, [code, media, files, first.bytes, first.requests]),
    ),
    "",
    row("Unit", width, headings, "Brought in by"),
    ...units.map((unit) => {
      const more = unit.events.length > 1 ? ` (and ${unit.events.length - 1} more)` : "";
      return sizeRow(unit.name, unit, unit.chain.join(" ← ") + more);
    }),
    "",
    row("Core", width, [core]),
    sizeRow("Total", total),
    "",
    row("Fetch", width, ["Bytes", "Requests"]),
    row("Start", width, [start.bytes, start.requests]),
    ...banks.map(({ name, bytes, requests }) => row(name, width, [bytes, requests])),
  ].join("\n");
}

import type { Layout } from "../layout.ts";
import { ModuleFile } from "../module-file.ts";
import { sharedListsOf } from "../shared-lists.ts";
import type { PartedList } from "../../lower/program/facts.ts";

const FIELDS = `{
  readonly id: number;
  readonly name: string;
  /** An upper bound in seconds, or null when it plays until it is stopped. */
  readonly duration: number | null;
  /** Its emitter's position changes how it sounds. */
  readonly is3d: boolean;
  /** The largest max distance of its attenuations, before any scaling; null if it has none. */
  readonly radius: number | null;
  /** Nothing of it is heard beyond the radius, so it is safe to cull there. */
  readonly silentBeyondRadius: boolean;
  /** The files of the media folder that it can play. */
  readonly media: readonly string[];
  /** The Wwise names of the events that can stop some of it. */
  readonly stoppedBy: readonly string[];
}`;

/** Facts for culling: one flat constant for each event, under its name in `Events`. */
export function infoModule(layout: Layout): ModuleFile {
  const { program, eventNames } = layout;
  const file = new ModuleFile("info.ts", layout);
  const { lists, split } = sharedListsOf(program.events);
  const taken = new Set(eventNames.values());
  const unused = (name: string): string => (taken.has(name) ? unused(`${name}_`) : name);
  const [type, union] = [unused("EventInfo"), unused("union")];
  const listName = (index: number): string => unused(`list${index}`);

  file.writer.writeLine(`export interface ${type} ${FIELDS}`).newLine();
  if (lists.length) {
    // It names no global, because an event's constant could hide one.
    file.writer
      .writeLine(
        `const ${union} = (...lists: (readonly string[])[]): string[] =>
           lists.flat().sort().filter((item, index, all) => item !== all[index - 1]);`,
      )
      .newLine();
  }
  for (const [index, list] of lists.entries()) {
    file.writer.writeLine(`const ${listName(index)} = ${file.expression(list)};`).newLine();
  }

  const listText = (parts: PartedList): string => {
    const { own, shared } = split(parts);
    const texts = [...shared.map(listName), ...(own.length ? [file.expression(own)] : [])];
    return texts.length > 1 ? `/* @__PURE__ */ ${union}(${texts.join(", ")})` : (texts[0] ?? "[]");
  };
  for (const [event, constant] of [...eventNames].sort(([, a], [, b]) => (a < b ? -1 : 1))) {
    const { id, name, duration, is3d, radius, silentBeyondRadius } = event;
    const fields = Object.entries({ id, name, duration, is3d, radius, silentBeyondRadius }).map(
      ([key, value]) => `${key}: ${file.expression(value)}`,
    );
    fields.push(`media: ${listText(event.media)}`, `stoppedBy: ${listText(event.stoppedBy)}`);
    file.writer
      .writeLine(`export const ${constant}: ${type} = { ${fields.join(", ")} };`)
      .newLine();
  }
  return file;
}

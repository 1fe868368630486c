import type { Content } from "../../cache/content.ts";
import { diagnostic, type Diagnostic } from "../../model/diagnostics.ts";
import { nameOrId } from "../../model/names.ts";
import type { Title } from "../../model/title.ts";
import type { Id } from "../../model/values.ts";
import { causeOf, readBytes, readPart, type InputFile } from "../input/file.ts";
import { readConvertedMidi } from "../midi/files.ts";
import type { BankFile } from "./banks.ts";
import type { LooseMedia } from "./loose-media.ts";

/** Adds the first readable copy of each MIDI source: banks in order, then loose files. */
export async function addMidi(
  title: Title,
  banks: BankFile[],
  loose: LooseMedia[],
  notes: Diagnostic[],
): Promise<void> {
  const sources = banks.flatMap(({ contents }) => [...contents.sources]);
  const wanted = new Set(sources.filter(([, { midi }]) => midi).map(([id]) => id));
  const copies: { id: Id; file: InputFile; content?: Content }[] = [
    ...banks.flatMap(({ file, media }) => media.map((each) => ({ ...each, file }))),
    ...loose,
  ];
  const faults = new Map<Id, Diagnostic>();
  for (const { id, file, content } of copies) {
    if (!wanted.has(id) || title.midi?.has(id) || content?.length === 0) continue;
    try {
      const sequence = readConvertedMidi(
        content ? readPart(content, file.shown) : await readBytes(file),
      );
      (title.midi ??= new Map()).set(id, sequence);
      faults.delete(id);
    } catch (error) {
      const name = nameOrId(title.descriptions, "media", id);
      const message = `${file.path}: MIDI ${id} (${name}) cannot be read: ${causeOf(error)}.`;
      const place = { file: file.path, object: { kind: "media", id } };
      faults.set(id, diagnostic("WARN_MEDIA_MALFORMED", message, place));
    }
  }
  for (const [id, fault] of faults) {
    notes.push(fault);
    title.unusableMedia.push({ id, code: "WARN_MEDIA_MALFORMED" });
  }
}

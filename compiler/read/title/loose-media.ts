import { posix } from "node:path";
import { diagnostic, type Diagnostic } from "../../model/diagnostics.ts";
import type { Id } from "../../model/values.ts";
import { extensionOf, idInName, type InputFile } from "../input/file.ts";
import type { Catalogue } from "../metadata/catalogue.ts";
import type { BankFile } from "./banks.ts";
import type { LanguageNames } from "./languages.ts";
import { listed } from "./messages.ts";

/** A .wem file of its own, on disk or in a zip or a package. */
export interface LooseMedia {
  id: Id;
  language?: string;
  file: InputFile;
}

export function findLooseMedia(
  files: InputFile[],
  banks: BankFile[],
  catalogue: Catalogue,
  languages: LanguageNames,
  notes: Diagnostic[],
): LooseMedia[] {
  const played = new Set(
    banks.flatMap(({ contents }) => [...contents.sources.keys(), ...contents.pluginMedia]),
  );
  const found: LooseMedia[] = [];
  const unidentified: string[] = [];
  for (const file of files.filter(({ path }) => extensionOf(path) === "wem")) {
    const id =
      idInName(file.path) ?? catalogue.mediaByFileName.get(posix.basename(file.path).toLowerCase());
    if (file.companion && (id === undefined || !played.has(id))) continue;
    if (id === undefined) unidentified.push(file.path);
    else found.push({ id, language: languages.ofMedia(file), file });
  }
  if (unidentified.length > 0) {
    const message = `These files are not named by a media ID, no metadata lists them, and they are left out: ${listed(unidentified)}.`;
    notes.push(diagnostic("WARN_UNIDENTIFIED_MEDIA", message, { file: unidentified[0] }));
  }
  return found;
}

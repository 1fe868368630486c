import { inputError } from "../../model/diagnostics.ts";
import { nameToId } from "../../model/names.ts";
import type { Id } from "../../model/values.ts";
import { compareText, folderOf, type InputFile } from "../input/file.ts";
import type { Catalogue } from "../metadata/catalogue.ts";

const USUAL_DEFAULT = "English(US)";
/** Names in common use in Wwise projects, for titles that come with no metadata. */
const COMMON_LANGUAGES = `${USUAL_DEFAULT} English(UK) English French(France) French(Canada) French
  German Italian Spanish(Spain) Spanish(Mexico) Spanish(US) Spanish Portuguese(Brazil)
  Portuguese(Portugal) Chinese(PRC) Chinese(Taiwan) Chinese(HK) Chinese Japanese Korean Russian
  Polish Dutch Arabic`.split(/\s+/);
const SHARED = new Set([0, nameToId("SFX")]);

/** Says which language a bank or a media file is in: undefined where all languages share it. */
export class LanguageNames {
  readonly #names = new Map<Id, string>();

  constructor(catalogue: Catalogue) {
    for (const name of [...catalogue.languages, ...COMMON_LANGUAGES]) this.#learn(name);
  }

  /** A bank's header holds its language's hash, which its folder's name may match. */
  ofBank(languageId: Id, file: InputFile): string | undefined {
    if (SHARED.has(languageId)) return undefined;
    const folder = file.path.split("/").find((name) => nameToId(name) === languageId);
    if (!this.#names.has(languageId))
      this.#names.set(languageId, folder ?? `language_${languageId}`);
    return this.#names.get(languageId);
  }

  /** Loose media is in the language of its folder. Ask about the banks first. */
  ofMedia(file: InputFile): string | undefined {
    if (file.language !== undefined) {
      this.#learn(file.language);
      return this.#names.get(nameToId(file.language));
    }
    return folderOf(file.path)
      .split("/")
      .map((folder) => this.#names.get(nameToId(folder)))
      .findLast((name) => name !== undefined);
  }

  #learn(name: string): void {
    const id = nameToId(name);
    if (name !== "" && !SHARED.has(id) && !this.#names.has(id)) this.#names.set(id, name);
  }
}

/** The languages to read, the default one first. */
export function chooseLanguages(
  found: (string | undefined)[],
  wanted: string[],
  projectDefault: string | undefined,
  shown: string,
): string[] {
  const all = [...new Set(found)].filter((name) => name !== undefined).sort(compareText);
  if (wanted.length === 0) {
    const preferred = [projectDefault ?? USUAL_DEFAULT, USUAL_DEFAULT].filter((name) =>
      all.includes(name),
    );
    return [...new Set([...preferred.slice(0, 1), ...all])];
  }
  const chosen = wanted.map((request) => {
    const match = all.find((name) => name.toLowerCase() === request.toLowerCase());
    if (match) return match;
    const choices =
      all.length > 0 ? `Its languages are: ${all.join(", ")}` : "Nothing in it is localised.";
    throw inputError("ERR_UNKNOWN_LANGUAGE", shown, `has no language "${request}". ${choices}`);
  });
  return [...new Set(chosen)];
}

import { diagnostic, inputError } from "../../model/diagnostics.ts";
import { emptyObjects } from "../../model/title.ts";
import { listChunks, readBankNames, readMedia, readPluginLibraries } from "./chunks.ts";
import type { BankContents } from "./contents.ts";
import { Malformed, type Cursor } from "./cursor.ts";
import { checkHeader } from "./header.ts";
import { readHierarchy, type Report } from "./hierarchy.ts";
import { layoutOf } from "./layout.ts";
import { OverLimit } from "./limits.ts";
import { readGlobalSettings, readObstacleCurves } from "./settings.ts";

export type { BankContents, MediaUse } from "./contents.ts";

/** PLAT names the platform, which playback does not need. */
const KNOWN_CHUNKS = ["BKHD", "DIDX", "DATA", "HIRC", "STID", "STMG", "ENVS", "PLAT", "INIT"];

function readChunks(chunks: Map<string, Cursor>, file: string, bankName: string): BankContents {
  const header = chunks.get("BKHD")!;
  const contents: BankContents = {
    version: header.u32(),
    id: header.u32(),
    languageId: header.u32(),
    ...emptyObjects(),
    media: [],
    objectIds: {},
    sources: new Map(),
    pluginMedia: [],
    textures: [],
    sidechainMixes: new Map(),
    bankNames: new Map(),
    pluginLibraries: new Map(),
    diagnostics: [],
  };
  const layout = layoutOf(contents.version, header.u32());

  const report: Report = (code, problem, particulars) => {
    const place = { file, bank: bankName, ...particulars };
    contents.diagnostics.push(diagnostic(code, `${file}: ${problem}`, place));
  };

  /** For the chunks that the rest of the bank can do without. */
  function readOrSkip(tag: string, holding: string, read: (chunk: Cursor) => void): void {
    const chunk = chunks.get(tag);
    try {
      if (chunk) read(chunk);
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      const problem = `its ${holding} (${tag}) are skipped, because ${error.message}.`;
      report("WARN_CHUNK_SKIPPED", problem, { remedy: "Generate the bank again." });
    }
  }

  const [index, data, hierarchy] = ["DIDX", "DATA", "HIRC"].map((tag) => chunks.get(tag));
  if (index && data) contents.media = readMedia(index, data);
  if (hierarchy) readHierarchy(hierarchy, { layout, bankName, contents }, report);
  readOrSkip("STID", "bank names", (chunk) => (contents.bankNames = readBankNames(chunk)));
  readOrSkip(
    "INIT",
    "plug-in names",
    (chunk) => (contents.pluginLibraries = readPluginLibraries(chunk, layout)),
  );
  readOrSkip("STMG", "project settings", (chunk) => readGlobalSettings(chunk, layout, contents));
  readOrSkip("ENVS", "project curves", (chunk) => readObstacleCurves(chunk, layout, contents));
  for (const tag of chunks.keys()) {
    if (!KNOWN_CHUNKS.includes(tag))
      report("WARN_CHUNK_SKIPPED", `unknown chunk ${tag} is skipped.`);
  }
  return contents;
}

/** Reads one SoundBank. Throws `InputError` where the file as a whole cannot be used. */
export function readBank(bytes: Uint8Array, file: string, bankName: string): BankContents {
  checkHeader(bytes, file);
  try {
    return readChunks(listChunks(bytes, file), file, bankName);
  } catch (error) {
    if (error instanceof OverLimit) {
      throw inputError("ERR_BANK_LIMIT", file, `the bank ${error.message}.`);
    }
    if (!(error instanceof Malformed)) throw error;
    const cause = `the bank is damaged: ${error.message}.`;
    throw inputError("ERR_BANK_DAMAGED", file, cause);
  }
}

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { Command } from "commander";
import { onTestFinished, vi } from "vitest";
import { addExtractCommand } from "../../compiler/cli/extract.ts";
import { addInspectCommand } from "../../compiler/cli/inspect.ts";
import { InputError } from "../../compiler/model/diagnostics.ts";
import { nameOrId } from "../../compiler/model/names.ts";
import type { Title } from "../../compiler/model/title.ts";
import { readTitle, type ReadOptions } from "../../compiler/read/index.ts";
import { join, saveFiles, u32, writeTitle, type TitleFiles } from "./bank-writer/index.ts";

export const bytesOf = (text: string) => new TextEncoder().encode(text);
export const level = (value: number, frames = 480) => new Float32Array(frames).fill(value);

/** Two banks and one streamed sound. */
export function smallTitle(jumpVolume = -3) {
  return writeTitle({
    buses: [{ name: "World Sounds" }],
    states: { Mood: ["Calm", "Tense"] },
    parameters: { Speed: 5 },
    events: {
      Jump: { samples: level(0.5), volume: jumpVolume, outputBus: "World Sounds" },
      Step: { kind: "switch", group: "Floor", cases: { Wood: { samples: level(0.25) } } },
      Theme: { samples: level(0.125, 48_000), storage: "prefetched" },
    },
    banks: { Main: { events: ["Jump", "Step"] }, Music: { events: ["Theme"] } },
  });
}
export const SMALL_EVENTS = ["Jump", "Step", "Theme"];

/** A folder that lasts as long as the test. */
export function folderOf(files: TitleFiles = {}) {
  const folder = mkdtempSync(joinPath(tmpdir(), "bankroll-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return saveFiles(files, folder);
}

export function renamed(files: TitleFiles, rename: (path: string) => string): TitleFiles {
  return Object.fromEntries(Object.entries(files).map(([path, bytes]) => [rename(path), bytes]));
}

export const under = (folder: string, files: TitleFiles) =>
  renamed(files, (path) => `${folder}/${path}`);

export function without(files: TitleFiles, pattern: RegExp): TitleFiles {
  return Object.fromEntries(Object.entries(files).filter(([path]) => !pattern.test(path)));
}

export function editText(files: TitleFiles, path: string, edit: (text: string) => string) {
  return { ...files, [path]: bytesOf(edit(new TextDecoder().decode(files[path]))) };
}

export const readFolder = (files: TitleFiles, options?: ReadOptions) =>
  readTitle([folderOf(files)], options);

export const readMemory = (files: TitleFiles, options?: ReadOptions) =>
  readTitle([{ paths: Object.keys(files), read: (path) => files[path] }], options);

export function eventNames({ events, descriptions }: Title) {
  return [...events.keys()].map((id) => nameOrId(descriptions, "event", id)).sort();
}

/** The first diagnostic of the `InputError` that the work must end in. */
export async function refusal(work: Promise<unknown>) {
  const outcome = await work.catch((error) => error);
  if (outcome instanceof InputError) return outcome.diagnostics[0];
  throw new Error("The input was not refused with an InputError", { cause: outcome });
}

export interface PackedFile {
  id: number;
  bytes: Uint8Array;
  /** An index into the package's languages, of which the first is "sfx". */
  language?: number;
}

/** A Wwise file package, with 16-byte blocks. */
export function writePackage(
  banks: PackedFile[],
  media: PackedFile[],
  languages = ["sfx"],
  encoding: "utf16le" | "utf8" = "utf16le",
) {
  const names = languages.map((name) => Buffer.from(`${name}\0`, encoding));
  const offsets = names.map(
    (_, index) => 4 + 8 * names.length + Buffer.concat(names.slice(0, index)).length,
  );
  const languageTable = join([
    u32(names.length),
    offsets.map((at, index) => u32(at, index)),
    names,
  ]);
  const sizes = [languageTable.length, 4 + 20 * banks.length, 4 + 20 * media.length, 4];
  const headerEnd = sizes.reduce((sum, size) => sum + size, 28);
  let end = headerEnd;
  const data: Uint8Array[] = [];
  const tables = [banks, media].map((files) => [
    u32(files.length),
    files.map(({ id, bytes, language = 0 }) => {
      const block = Math.ceil(end / 16);
      data.push(new Uint8Array(block * 16 - end), bytes);
      end = block * 16 + bytes.length;
      return u32(id, 16, bytes.length, block, language);
    }),
  ]);
  return join([
    bytesOf("AKPK"),
    u32(headerEnd - 8, 1, ...sizes),
    languageTable,
    tables,
    u32(0),
    data,
  ]);
}

/** Runs `inspect` or `extract` in this process. */
export async function runCommand(...words: string[]) {
  const printed = { stdout: "", stderr: "" };
  const spies = (["stdout", "stderr"] as const).map((stream) =>
    vi.spyOn(process[stream], "write").mockImplementation((text) => {
      printed[stream] += text;
      return true;
    }),
  );
  const program = new Command().exitOverride();
  addInspectCommand(program);
  addExtractCommand(program);
  try {
    await program.parseAsync(words, { from: "user" });
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
  return printed;
}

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
import { saveFiles, writeTitle, type TitleFiles } from "./bank-writer/index.ts";

export { writePackage, type PackedFile } from "./package-file.ts";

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

/** Runs `inspect`, `extract` or `render` in this process. */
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
  if (words[0] === "render")
    (await import("../../compiler/cli/render.ts")).addRenderCommand(program);
  try {
    await program.parseAsync(words, { from: "user" });
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
  return printed;
}

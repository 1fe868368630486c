import { join } from "node:path";
import { encodeFloatWav } from "bankroll/node";
import { expect } from "vitest";
import { InputError } from "../../compiler/model/diagnostics.ts";
import { readTitle } from "../../compiler/read/index.ts";
import { renderCues, stageTitle } from "../../compiler/render/stage.ts";
import { parseCue } from "../../compiler/render/cues.ts";
import { bytesOf, folderOf } from "./inputs.ts";
import { RATE } from "./rig.ts";

export const stereoWav = (samples: Float32Array) =>
  encodeFloatWav({ sampleRate: RATE, channels: [samples, samples] });

/** Stereo at one level, so that the output reads as its gain. */
export const levelWav = (value: number, seconds: number) =>
  stereoWav(new Float32Array(seconds * RATE).fill(value));

/** Saves a library, given as an object or as its text, among its files. Returns its path. */
export function saveLibrary(library: object | string, files = {}) {
  const text = typeof library === "string" ? library : JSON.stringify(library);
  return join(folderOf({ ...files, "library.json": bytesOf(text) }), "library.json");
}

/** Compiles inputs. `render` takes cues as `--at` does, and gives the left channel. */
export async function playable(...inputs: Parameters<typeof readTitle>[0]) {
  const read = await readTitle(inputs);
  const stage = await stageTitle(read.title);
  const render = async (cues: string[], { seconds = 5, seed = 1 } = {}) => {
    const raised: unknown[] = [];
    const onDiagnostic = (diagnostic) => raised.push(diagnostic);
    const [left] = await renderCues(stage, cues.map(parseCue), { seconds, seed, onDiagnostic });
    expect(raised).toEqual([]);
    return left;
  };
  const codes = [...read.diagnostics, ...stage.program.diagnostics].map(({ code }) => code);
  return { ...read, ...stage, codes, render };
}

export const sampleAt = (samples: Float32Array, seconds: number) =>
  samples[Math.round(seconds * RATE)] ?? 0;
export const gainOf = (decibels: number) => 10 ** (decibels / 20);

/** The code and message of each diagnostic that the work is refused with. */
export async function refusals(work: Promise<unknown>) {
  const outcome = await work.catch((error) => error);
  if (!(outcome instanceof InputError))
    throw new Error("The input was not refused", { cause: outcome });
  return outcome.diagnostics.map(({ code, message }) => `${code} ${message}`);
}

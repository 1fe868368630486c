import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { inputError } from "../model/diagnostics.ts";
import type { Recording } from "../model/media.ts";
import { descriptionKey, nameToId } from "../model/names.ts";
import type { Plugin } from "../model/plugins.ts";
import type { Title } from "../model/title.ts";
import { createAudio } from "../read/media/index.ts";
import { asResponse } from "../read/media/response.ts";
import { readWav } from "../read/media/standard-wav.ts";

const REMEDY =
  "Give a whole WAV file of PCM or floats, or none to play the response that the banks store.";

function findReverb(title: Title, typed: string): Plugin {
  const reverbs = [...title.plugins.values()].filter(
    ({ known }) => known?.name === "convolutionReverb",
  );
  const nameOf = ({ id }: Plugin): string | undefined =>
    title.descriptions.get(descriptionKey("plugin", id))?.name;
  const found = reverbs.filter(
    (plugin) =>
      `${plugin.id}` === typed ||
      plugin.id === nameToId(typed) ||
      nameOf(plugin)?.toLowerCase() === typed.toLowerCase(),
  );
  if (found.length === 1) return found[0];

  const listed = (found.length ? found : reverbs)
    .map((plugin) => (nameOf(plugin) ? `"${nameOf(plugin)}" (${plugin.id})` : plugin.id))
    .join(", ");
  const cause = found.length
    ? `several Convolution Reverbs have this name. Give one's ID: ${listed}.`
    : `the title has no such Convolution Reverb. It has ${listed || "none"}.`;
  throw inputError("ERR_UNKNOWN_NAME", `Impulse "${typed}"`, cause);
}

function readResponse(bytes: Uint8Array, file: string): Recording {
  try {
    return asResponse(createAudio(bytes, file, ...readWav(bytes), REMEDY));
  } catch (error) {
    const cause = `cannot be used: ${(error as Error).message}.`;
    throw inputError("ERR_BAD_IMPULSE", file, cause, REMEDY);
  }
}

/** Puts WAV files in place of Convolution Reverbs' stored responses, and returns the paths that it read. */
export async function overrideImpulses(
  title: Title,
  impulses: Record<string, string | Uint8Array>,
): Promise<string[]> {
  const paths = [];
  const overridden = new Set<Plugin>();
  for (const [name, given] of Object.entries(impulses)) {
    const reverb = findReverb(title, name);
    if (overridden.has(reverb)) {
      throw inputError("ERR_BAD_IMPULSE", `Impulse "${name}"`, "that effect is given twice.");
    }
    overridden.add(reverb);
    if (typeof given !== "string") {
      reverb.response = readResponse(given, `Impulse "${name}"`);
      continue;
    }
    const bytes = await readFile(given).catch((error: Error) => {
      throw inputError("ERR_BAD_IMPULSE", given, `cannot be read: ${error.message}`);
    });
    reverb.response = readResponse(bytes, given);
    paths.push(resolve(given));
  }
  return paths;
}

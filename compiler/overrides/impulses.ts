import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { inputError } from "../model/diagnostics.ts";
import type { Audio } from "../model/media.ts";
import { descriptionKey, nameToId } from "../model/names.ts";
import type { Plugin } from "../model/plugins.ts";
import type { Title } from "../model/title.ts";
import { readWem } from "../read/media/index.ts";

/** Each instance of a stereo response holds about 3 MB for each second. */
const MAX_SECONDS = 60;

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

function readResponse(bytes: Uint8Array, file: string): Audio {
  const read = readWem(bytes, file);
  if (read.kind !== "audio" || !/^(pcm|float)/.test(read.audio.shape.codec)) {
    const cause = "is not a whole WAV file of 16, 24 or 32-bit PCM, or of 32-bit floats.";
    throw inputError("ERR_BAD_IMPULSE", file, cause);
  }
  const { audio } = read;
  const seconds = audio.shape.frames / audio.shape.sampleRate;
  if (seconds > MAX_SECONDS) {
    const cause = `lasts ${seconds.toFixed(1)} s, and a response may last ${MAX_SECONDS} s.`;
    throw inputError("ERR_BAD_IMPULSE", file, cause);
  }
  // A response is needed whole, and loses nothing whatever the title's codec.
  return { ...audio, convert: ({ flac }) => audio.convert({ flac }) };
}

/** Gives Convolution Reverbs their responses, and returns the paths that it read. */
export async function overrideImpulses(
  title: Title,
  impulses: Record<string, string | Uint8Array>,
): Promise<string[]> {
  const paths = [];
  for (const [name, given] of Object.entries(impulses)) {
    const reverb = findReverb(title, name);
    if (reverb.response) {
      throw inputError("ERR_BAD_IMPULSE", `Impulse "${name}"`, "that effect is given twice.");
    }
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

import { zipSync } from "fflate";
import { join } from "node:path";
import { encodeFloatWav } from "../../runtime-kernel/codecs/wav.ts";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { event, object, sound, source, writeProject } from "../support/wwise-project.ts";

const RATE = 48_000;

/** Stereo, and like no other take. */
function samplesOf(take: number, seconds: number) {
  return [0.01, 0.02].map((step) =>
    new Float32Array(seconds * RATE).map(
      (_, at) => Math.round(8000 * Math.sin(at * (step + take / 999))) / 2 ** 15,
    ),
  );
}

const wavOf = (take: number, seconds: number) =>
  encodeFloatWav({ sampleRate: RATE, channels: samplesOf(take, seconds) });

const byName = (names: string[], make) =>
  Object.fromEntries(names.map((name, take) => [name, make(name, take)]));

/** A bank for each take. */
function banksOf(names: string[], seconds: number, storage: "bank" | "streamed") {
  return writeTitle({
    nodes: names.map((name, take) => ({ name, storage, samples: samplesOf(take, seconds) })),
    events: byName(names, (name) => name),
    banks: byName(names, (name) => ({ events: [name] })),
  });
}

/** Each saves takes of `seconds` as one kind of input, and returns its path. */
export const LONG_TITLES = {
  "a library's WAV files"(folder: string, names: string[], seconds: number) {
    for (const [take, name] of names.entries())
      saveFiles({ [`${name}.wav`]: wavOf(take, seconds) }, folder);
    const nodes = byName(names, (mediaId) => ({ type: "sound", mediaId }));
    const library = {
      media: byName(names, (name) => `${name}.wav`),
      sfx: { events: { all: { play: names } }, nodes },
    };
    saveFiles({ "library.json": Buffer.from(JSON.stringify(library)) }, folder);
    return join(folder, "library.json");
  },
  "a project's originals"(folder: string, names: string[], seconds: number) {
    for (const [take, name] of names.entries())
      saveFiles({ [`Originals/SFX/${name}.wav`]: wavOf(take, seconds) }, folder);
    const sounds = names.map((name) => {
      const Conversion = object("Conversion", `${name} conversion`, {
        values: { RemoveDCOffset: true },
      });
      const children = [source(`${name} source`, `${name}.wav`)];
      return sound(name, { children, refs: { Conversion } });
    });
    return saveFiles(writeProject([...sounds, event("all", ...names)]), folder);
  },
  "PCM in banks": (folder: string, names: string[], seconds: number) =>
    saveFiles(banksOf(names, seconds, "bank"), folder),
  "streamed PCM": (folder: string, names: string[], seconds: number) =>
    saveFiles(banksOf(names, seconds, "streamed"), folder),
  "a zip of banks"(folder: string, names: string[], seconds: number) {
    saveFiles({ "banks.zip": zipSync(banksOf(names, seconds, "bank"), { level: 1 }) }, folder);
    return join(folder, "banks.zip");
  },
};

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { readAudioFile } from "../../compiler/read/media/standard.ts";
import { distance, resampled, type Channels, type Distance } from "./distance.ts";
import { figure, type Figure, type Settings } from "./figures.ts";
import { CLI, importTitle, node } from "./game.ts";

/** Keeps the mix clear of the output's limiter. */
const HEADROOM = 10;
const LONGEST_SECONDS = 60;

/** A pair's `case.json`. */
interface Case {
  /** The chain that Wwise rendered, as a JSON library gives it. */
  effects: { type: string; dryLevel?: number }[];
  /** Set where `wwise.wav` holds only the start. */
  frames?: number | null;
  /** The most that each distance may be; for the level, either way. */
  limits?: Partial<Distance>;
}

const readWav = async (file: string) => (await readAudioFile(readFileSync(file), file)).decode();
const scaled = (signal: Channels, gain: number) => signal.map((side) => side.map((x) => x * gain));

function readPairs(folder: string) {
  const pairs = readdirSync(folder)
    .sort()
    .map((name, index) => ({ name, event: `case${index}`, path: resolve(folder, name) }))
    .filter(({ path }) => existsSync(join(path, "case.json")))
    .map((pair) => {
      const given: Case = JSON.parse(readFileSync(join(pair.path, "case.json"), "utf8"));
      return { ...given, ...pair };
    });
  if (!pairs.length) throw new Error(`No folder in ${folder} has a case.json.`);
  return pairs;
}

type Pair = ReturnType<typeof readPairs>[number];

/** Compiles a library with an event for each pair, which plays its input through its effects. */
function compilePairs(folder: string, pairs: Pair[]) {
  const byEvent = (make: (pair: Pair) => unknown) =>
    Object.fromEntries(pairs.map((pair) => [pair.event, make(pair)]));
  const library = {
    media: byEvent(({ path }) => relative(folder, join(path, "input.wav"))),
    buses: { headroom: { gainDb: -20 * Math.log10(HEADROOM) } },
    events: byEvent(({ event }) => event),
    nodes: byEvent(({ event, effects }) => ({
      type: "sound",
      mediaId: event,
      bus: "headroom",
      effects,
    })),
  };
  const file = join(folder, "library.json");
  writeFileSync(file, JSON.stringify(library));
  node(CLI, "compile", file, "--out", join(folder, "title"), "--codec", "lossless");
  return importTitle(folder);
}

async function measure(title, { event, path, effects, frames }: Pair) {
  const input = await readWav(join(path, "input.wav"));
  const wwise = await readWav(join(path, "wwise.wav"));
  // Wwise renders effects at the original's rate, and changes the rate afterwards.
  const audio = title.start({ sampleRate: input.sampleRate });
  await audio.load(title.Events[event]);
  audio.post(title.Events[event]);
  const [left, right] = scaled(await audio.finish(LONGEST_SECONDS), HEADROOM);
  // A mono voice reaches each side at −3 dB.
  const ours = input.channels.length > 1 ? [left, right] : scaled([left], Math.SQRT2);
  const converted = (signal: Channels) =>
    signal.map((side) => resampled(side, input.sampleRate, wwise.sampleRate));

  const [{ type, dryLevel = -Infinity }] = effects;
  const isReverb = effects.length === 1 && /^(roomVerb|matrixReverb)$/.test(type);
  const direct = isReverb ? scaled(converted(input.channels), 10 ** (dryLevel / 20)) : undefined;
  const end = frames ? wwise.channels[0].length : undefined;
  const compared = converted(ours).map((side) => side.subarray(0, end));
  return distance(compared, wwise.channels, wwise.sampleRate, direct);
}

/** How far each effect is from what Wwise rendered. The run fails if a case is past its limits. */
export async function fidelity({ folder, pairs: pairsFolder }: Settings) {
  if (!pairsFolder) throw new Error("Give a folder of Wwise's renders with --pairs.");
  const pairs = readPairs(pairsFolder);
  const title = await compilePairs(folder, pairs);
  const figures: Figure[] = [];
  for (const pair of pairs) {
    for (const [key, value] of Object.entries(await measure(title, pair))) {
      const limit = pair.limits?.[key] ?? Infinity;
      const within = (key === "level" ? Math.abs(value) : value) <= limit;
      if (!within) process.exitCode = 1;
      figures.push(
        figure(`${pair.name}: ${key}`, within ? "dB" : `dB, past its limit of ${limit}`, value),
      );
    }
  }
  return figures;
}

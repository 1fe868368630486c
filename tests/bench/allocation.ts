// What the built engine allocates in Node while nothing starts, ends or changes.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { getHeapStatistics } from "node:v8";
import { crowdTitle, MAX_DISTANCE, startCrowd, VOICES } from "./crowd.ts";
import { renderBlocks } from "./engine.ts";
import { figure, type Figure, type Settings } from "./figures.ts";
import { headlessTitle } from "./game.ts";
import { musicTitle } from "./memory.ts";

/** It spans whole reviews of virtual voices. */
const WINDOW_BLOCKS = 16;

/** Until V8 has optimised a function, each fraction in it is allocated. */
const WARM_UP_SECONDS = 30;

/** Bytes a block. The median passes over the windows in which garbage was collected. */
export function allocationOf(audio) {
  const grown = (blocks: number) => {
    const before = getHeapStatistics().used_heap_size;
    renderBlocks(audio, blocks);
    return getHeapStatistics().used_heap_size - before;
  };
  // Asking for the heap's size allocates too.
  const windows = Array.from(
    { length: 15 },
    () => (grown(WINDOW_BLOCKS) - grown(0)) / WINDOW_BLOCKS,
  );
  return figure("", "", windows).median;
}

/** Starts a headless engine as where WebAssembly is refused. */
function startPlain(title, options: object) {
  const { WebAssembly } = globalThis;
  Object.assign(globalThis, { WebAssembly: undefined });
  const audio = title.start(options);
  Object.assign(globalThis, { WebAssembly });
  return audio;
}

export async function allocation({ folder }: Settings) {
  const figures: Figure[] = [];
  function titleIn(name: string, spec) {
    mkdirSync(join(folder, name));
    return headlessTitle(join(folder, name), spec);
  }
  async function measure(name: string, audio, voices: number) {
    await audio.step(WARM_UP_SECONDS);
    if (audio.engine.voices.length !== voices) throw new Error(`Not all of ${name} play.`);
    figures.push(figure(name, "bytes/block", allocationOf(audio)));
  }

  const crowd = await titleIn("crowd", crowdTitle({ virtual: true }));
  for (const [name, simd, scale] of [
    ["256 voices", true, 1],
    ["256 voices without WebAssembly", false, 1],
    ["256 virtual voices", true, MAX_DISTANCE],
  ] as const) {
    const options = { continuousVoices: VOICES };
    const audio = simd ? crowd.start(options) : startPlain(crowd, options);
    await startCrowd(audio, crowd, VOICES, scale);
    await measure(name, audio, VOICES);
  }

  const music = await titleIn("music", musicTitle(WARM_UP_SECONDS + 5));
  for (const sampleRate of [48_000, 44_100]) {
    const audio = music.start({ sampleRate });
    audio.post(music.Events.music);
    await measure(`four layers of streamed music, at ${sampleRate} Hz`, audio, 4);
  }

  // The same method must be able to see garbage.
  const littering = { engine: { render: () => (globalThis["litter"] = [Math.random()]) } };
  return [
    ...figures,
    figure("a control that makes one array a block", "bytes/block", allocationOf(littering)),
  ];
}

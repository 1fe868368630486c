// The built engine in Node, where single blocks and the heap can be watched.
import { getHeapStatistics } from "node:v8";
import { crowdTitle, levelOf, MAX_DISTANCE, RATE, startCrowd, VOICES } from "./crowd.ts";
import { against, figure, interleaved, ratio, type Figure, type Settings } from "./figures.ts";
import { headlessTitle, milliseconds } from "./game.ts";

const BLOCKS_A_SECOND = RATE / 128;
const WARM_UP_SECONDS = 4;

export function renderBlocks({ engine }, count = BLOCKS_A_SECOND) {
  for (let block = 0; block < count; block++) engine.render();
}

/** Bytes a block. The median passes over the windows in which garbage was collected. */
export function allocationOf(audio) {
  const grown = (blocks: number) => {
    const before = getHeapStatistics().used_heap_size;
    renderBlocks(audio, blocks);
    return getHeapStatistics().used_heap_size - before;
  };
  // Asking for the heap's size allocates too.
  const windows = Array.from({ length: 31 }, () => (grown(10) - grown(0)) / 10);
  return figure("", "", windows).median;
}

async function warmCrowd(title, voices: number, scale?: number) {
  const audio = title.start({ continuousVoices: voices });
  const move = await startCrowd(audio, title, voices, scale);
  await audio.step((WARM_UP_SECONDS * VOICES) / voices);
  return { audio, move };
}

export async function blocks({ folder, rounds }: Settings) {
  const { audio, move } = await warmCrowd(await headlessTitle(folder, crowdTitle()), VOICES);
  const figures: Figure[] = [];
  for (const state of ["still", "moving"]) {
    async function second() {
      const times: number[] = [];
      for (let block = 0, frame = 0; block < BLOCKS_A_SECOND; block++) {
        if (state === "moving" && block / BLOCKS_A_SECOND >= frame / 60) {
          move(audio.currentTime);
          frame++;
          await audio.step(0);
        }
        times.push(milliseconds(() => renderBlocks(audio, 1)));
      }
      return times;
    }
    await interleaved(WARM_UP_SECONDS, { second });
    const seconds = (await interleaved(rounds, { second })).second;
    const means = seconds.map((times) => times.reduce((a, b) => a + b) / times.length);
    const slowest = seconds.map((times) => Math.max(...times));
    figures.push(
      figure(`256 voices, ${state}: mean block, of 2.67 ms`, "ms", means),
      figure(`256 voices, ${state}: slowest block of each second`, "ms", slowest),
    );
    if (state === "still") {
      figures.push(figure("256 voices, still: allocated", "bytes/block", allocationOf(audio)));
    }
  }
  return figures;
}

export async function virtual({ folder, rounds }: Settings) {
  const title = await headlessTitle(folder, crowdTitle({ virtual: true }));
  const { audio: near } = await warmCrowd(title, 2000);
  const { audio: far } = await warmCrowd(title, 2000, MAX_DISTANCE);
  const [heard, unheard] = [levelOf(await near.step(0.1)), levelOf(await far.step(2))];
  if (heard < -40 || unheard > -Infinity || far.engine.voices.length !== 2000) {
    throw new Error(`The real voices are at ${heard} dB, and the virtual ones at ${unheard} dB.`);
  }
  const { real, silent } = await interleaved(rounds, {
    real: () => milliseconds(() => renderBlocks(near)),
    silent: () => milliseconds(() => renderBlocks(far)),
  });
  return [
    figure("2,000 real voices", "ms/s", real),
    figure("2,000 virtual voices", "ms/s", silent),
    against(10, 50, ratio("real ÷ virtual", real, silent)),
    figure("2,000 virtual voices: allocated", "bytes/block", allocationOf(far)),
  ];
}

// The built engine in Node, where single blocks can be timed.
import { crowdTitle, RATE, startCrowd, VOICES } from "./crowd.ts";
import { figure, interleaved, type Settings } from "./figures.ts";
import { headlessTitle, milliseconds } from "./game.ts";

const BLOCKS_A_SECOND = RATE / 128;
const WARM_UP_SECONDS = 4;

export function renderBlocks({ engine }, count = BLOCKS_A_SECOND) {
  for (let block = 0; block < count; block++) engine.render();
}

/** Returns a function that renders a second, and gives the time of each block. */
async function timerOf(title, moving: boolean) {
  const audio = title.start({ continuousVoices: VOICES });
  const move = await startCrowd(audio, title, VOICES);
  return async () => {
    const times: number[] = [];
    for (let block = 0, frame = 0; block < BLOCKS_A_SECOND; block++) {
      if (moving && block / BLOCKS_A_SECOND >= frame / 60) {
        move(audio.currentTime);
        frame++;
        await audio.step(0);
      }
      times.push(milliseconds(() => renderBlocks(audio, 1)));
    }
    return times;
  };
}

export async function blocks({ folder, rounds }: Settings) {
  const title = await headlessTitle(folder, crowdTitle());
  const sides = {
    still: await timerOf(title, false),
    moving: await timerOf(title, true),
  };
  await interleaved(WARM_UP_SECONDS, sides);
  return Object.entries(await interleaved(rounds, sides)).flatMap(([side, seconds]) => {
    const means = seconds.map((times) => times.reduce((a, b) => a + b) / times.length);
    const slowest = seconds.map((times) => Math.max(...times));
    return [
      figure(`256 voices, ${side}: mean block, of 2.67 ms`, "ms", means),
      figure(`256 voices, ${side}: slowest block of each second`, "ms", slowest),
    ];
  });
}

import { beforeAll, describe, expect, test } from "vitest";
import { BROWSERS, useBrowser } from "../support/browsers.ts";
import { chord, errorAt, SEAM_ERROR } from "../support/chord.ts";
import { largestDifference } from "../support/wav-file.ts";
import { IMPORT, useGame } from "./game.ts";

const game = useGame();
/** The chord's period, and the shortest whole number of them that is streamed. */
const FRAMES = { short: 9_600, streamed: 489_600 };

beforeAll(() => {
  const loop = (frames: number) => ({ samples: chord(frames), file: `${frames}.wav`, loops: 0 });
  const events = { short: loop(FRAMES.short), streamed: loop(FRAMES.streamed) };
  return game.build({ events }, { lossless: false });
});

describe.each(BROWSERS)("%s", (name) => {
  const run = useBrowser(name);

  test.each(Object.entries(FRAMES))(
    "a %s PCM loop is Opus, with a clean seam",
    async (event, frames) => {
      const site = await game.serve();
      const left = await run(
        site,
        `${IMPORT} return [...(await game.render(Events.${event}, ${frames + 4_800}))].map((sample) => +sample.toFixed(5));`,
      );
      const exact = chord(frames + 4_800).slice(0, 1);
      expect(site.requests.join()).toMatch(/\.ogg/);
      expect(errorAt([frames], [left], exact)).toBeLessThan(SEAM_ERROR);
      expect(largestDifference([left], exact)).toBeLessThan(0.05);
    },
  );
});

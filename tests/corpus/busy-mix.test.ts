import { createHeadlessAudio } from "bankroll/node";
import { expect, test } from "vitest";
import { staged } from "../support/compiled.ts";
import { STARSHIP } from "../support/package.ts";
import { rms } from "../support/rig.ts";
import { banksOf } from "./bank-sets.ts";

test.each([64, 300])("%i shrines out of earshot leave the music as it is", async (count) => {
  const { Events, start } = await staged([banksOf("dungeon-145")]);
  async function musicBeside(shrines: number) {
    const audio = start();
    for (let index = 0; index < shrines; index++) {
      const emitter = audio.emitter();
      emitter.setPosition(100_000, 0, 0);
      emitter.post(Events.radiantShrine);
    }
    await audio.step(0.1);
    audio.post(Events.musicStart);
    return rms((await audio.step(2))[0]);
  }
  const alone = await musicBeside(0);
  expect(alone).toBeGreaterThan(0.001);
  expect((await musicBeside(count)) / alone).toBeCloseTo(1, 2);
});

test("thirty clicks at once stay within full scale", async () => {
  const { Events, program } = await staged([STARSHIP]);
  const audio = createHeadlessAudio({ media: (file) => program.mediaFiles.get(file) });
  for (let count = 0; count < 30; count++) audio.post(Events.ui_click);
  const [left] = await audio.finish();
  expect(Math.max(...left.map(Math.abs))).toBe(1);
});

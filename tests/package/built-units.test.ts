import { join } from "node:path";
import { expect, test } from "vitest";
import { everyFeature } from "../support/bank-writer/every-feature.ts";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { staged } from "../support/compiled.ts";
import { scratchFolder, STARSHIP, succeed } from "../support/package.ts";
import { energyOf, largestDifference, readFloatWav } from "../support/wav-file.ts";

const folder = scratchFolder();

// Other tests run units from source. The build minifies them and shortens the engine's names.
test.each([
  ["starship", () => STARSHIP],
  ["every-feature", () => saveFiles(writeTitle(everyFeature), join(folder, "banks"))],
])("the built units render %s as their source does", async (title, banksOf) => {
  const banks = banksOf();
  succeed("render", banks, "--each", "--seconds", "2", "--out", join(folder, title));
  const { Events, start } = await staged([banks]);
  let energy = 0;
  for (const event of Object.values(Events)) {
    const audio = start();
    audio.emitter().post(event);
    await audio.flush();
    const fromSource = await audio.finish(2);
    const built = readFloatWav(join(folder, title, `${event.name}.wav`)).channels;
    expect([event.name, largestDifference(built, fromSource) < 1e-6]).toEqual([event.name, true]);
    energy += energyOf(built);
  }
  expect(energy).toBeGreaterThan(1);
});

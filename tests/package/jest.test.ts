// The Jest recipe of docs/bundlers.md runs the test of docs/testing.md, as they are written.
import { expect, test } from "vitest";
import { blocksUnder, filesIn, recipeGame } from "../support/recipes.ts";

const recipe = blocksUnder("bundlers", "Vitest and Jest");
const { shell } = recipeGame({
  "jest.config.js": filesIn(recipe)["jest.config.js"],
  "bankroll.config.ts": 'export default { input: "banks", out: "src/generated" };',
  "src/weapons.ts": `import type { Audio } from "bankroll";
    import { Events } from "./generated/index.js";
    export const fireWeapon = (audio: Audio) => audio.post(Events.weapon_fire);`,
  "tests/weapons.test.ts": `${blocksUnder("testing", "Code that takes an `Audio`")[0]}
    test("createAudio is headless, in the environment that was asked for", async () => {
      const { interceptAudio } = await import("bankroll/node");
      const { createAudio } = await import("bankroll");
      const engines = interceptAudio({ media: "src/generated/media" });
      fireWeapon(await createAudio());
      const [left] = await engines[0].finish();
      expect(left.some((sample) => Math.abs(sample) > 0.1)).toBe(true);
      expect(typeof document).toBe(process.env.DOCUMENT);
    });`,
});

test("Jest plays a game in its node and jsdom environments", async () => {
  const [compile, jest] = recipe.at(-1)!.trim().split("\n");
  await shell(compile);
  for (const [environment, document] of [
    ["node", "undefined"],
    ["jsdom", "object"],
  ]) {
    const { stderr } = await shell(`DOCUMENT=${document} ${jest} --env=${environment} --no-color`);
    expect(stderr).toMatch(/Tests: +2 passed, 2 total/);
  }
});

import { expect, test } from "vitest";
import { staged } from "../support/compiled.ts";
import { banksOf, generatedSets } from "./bank-sets.ts";

/** Sets with a curve that is silent at its parameter's default, and whether that silences a whole post. */
const SETS = Object.entries({ "sfml-154": false, "pirate-154": true }).filter(([set]) =>
  generatedSets.includes(set),
);

test.each(SETS)(
  "each post of %s that warns is silent until it has the values named",
  async (set, warns) => {
    const { Events, Parameters, start } = await staged([banksOf(set)]);
    async function play(event, values: string[][] = []) {
      const audio = start({ sampleRate: 8000 });
      for (const [, id, value] of values) {
        audio.setParameter(
          Object.values<any>(Parameters).find((one) => one.id === +id),
          +value,
        );
      }
      audio.post(event);
      const [left] = await audio.step(1.25);
      const warning = audio.diagnostics.find(({ code }) => code === "WARN_SILENT_DEFAULT");
      return { peak: Math.max(...left.map(Math.abs)), message: warning?.message };
    }
    let warnings = 0;
    for (const event of Object.values(Events)) {
      const { peak, message } = await play(event);
      if (!message) continue;
      warnings++;
      const fixed = await play(event, [...message.matchAll(/parameter (\d+).*?try (.+?)\)/g)]);
      expect(peak).toBeLessThan(1e-4);
      expect(fixed.message).toBeUndefined();
      expect(fixed.peak).toBeGreaterThan(1000 * peak);
    }
    expect(warnings > 0).toBe(warns);
  },
);

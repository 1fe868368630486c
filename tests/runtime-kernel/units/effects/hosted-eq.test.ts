import { expect, test } from "vitest";
import { parametricEq } from "../../../support/bank-writer/index.ts";
import { compiled } from "../../../support/compiled.ts";
import { decibels, RATE, rms, sine } from "../../../support/rig.ts";

test("an event with EQ is filtered, and one without is not", async () => {
  const tone = { samples: sine(1000, RATE), format: "float32" as const };
  const notch = parametricEq([{ type: "peaking", frequency: 1000, gain: -12, q: 1 }]);
  const { Events, start } = await compiled({
    events: { plain: tone, filtered: { ...tone, effects: [notch] } },
  });
  const levelOf = async (event) => {
    const audio = start();
    audio.post(event);
    return rms((await audio.step(0.5))[0].subarray(4800));
  };
  expect(await levelOf(Events.plain)).toBeCloseTo(0.5, 4);
  expect(decibels((await levelOf(Events.filtered)) / 0.5)).toBeCloseTo(-12, 1);
});

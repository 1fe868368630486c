import { expect, test } from "vitest";
import { staged } from "../support/compiled.ts";
import { recorded, replayed } from "../support/linked-engine.ts";
import { energyOf, largestDifference } from "../support/wav-file.ts";
import { banksOf } from "./bank-sets.ts";

test.each(["gameoff-150", "dungeon-145"])(
  "%s sounds the same on an engine that is linked for it",
  async (set) => {
    const { Events, start } = await staged([banksOf(set)]);
    const audio = start();
    const sent = recorded(audio);
    const steps: Float32Array[][] = [];
    for (const event of Object.values(Events)) {
      const emitter = audio.emitter();
      emitter.setPosition(2, 0, -1);
      const playing = emitter.post(event);
      steps.push(await audio.step(0.08));
      playing.stop(0.05);
    }
    const expected = [0, 1].map((side) =>
      Float32Array.from(steps.flatMap((step) => [...step[side]])),
    );
    for (const channels of replayed(sent, expected[0].length)) {
      expect(largestDifference(channels, expected)).toBeLessThan(1e-3);
    }
    expect(energyOf(expected)).toBeGreaterThan(1);
  },
);

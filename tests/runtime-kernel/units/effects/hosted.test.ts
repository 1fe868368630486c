import { expect, test } from "vitest";
import { f32, join, parametricEq, u32, u8 } from "../../../support/bank-writer/index.ts";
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

test("what an effect still held when its bus fell asleep is not heard when it wakes", async () => {
  // A Matrix Reverb whose tail, of 0.1 s, ends before its pre-delay does.
  const block = join([f32(0.1, 1), u32(8), f32(-96.3, 0, 0.3), u8(1), u32(0)]);
  const sound = (level) => ({
    samples: new Float32Array(7200).fill(level, 0, 1),
    outputBus: "Room",
  });
  const { Events, start } = await compiled({
    buses: [{ name: "Room", effects: [{ pluginType: 0x730003, block }] }],
    events: { click: sound(0.5), hush: sound(0) },
  });
  const audio = start();
  audio.post(Events.click);
  await audio.step(1);
  audio.post(Events.hush);
  expect(rms((await audio.step(0.5))[0])).toBe(0);
});

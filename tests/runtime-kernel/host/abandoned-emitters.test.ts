import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { setDistanceProbe } from "bankroll";
import { expect, test } from "vitest";
import { playing, rig, steady } from "../../support/rig.ts";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

test("emitters that the game lets go of are freed, and their sounds go on", async () => {
  const audio = rig();
  const held = audio.emitter();
  held.setPosition(1, 0, 0);
  (() => {
    for (let count = 0; count < 1000; count++) audio.emitter().setPosition(count, 0, 0);
    audio.emitter().post(playing(steady(0.5, 100, { loops: 0 })));
    setDistanceProbe(audio, audio.emitter());
  })();
  const emitters = async () => {
    await audio.step(0.01);
    return [...audio.engine.emitters.keys()].filter(Boolean);
  };
  // The one that is held, and the probe.
  await expect.poll(() => (collect(), emitters()), { timeout: 60_000 }).toHaveLength(2);
  expect(await emitters()).toContain(held.id);
  expect((await audio.step(0.01))[0].at(-1)).toBe(0.5);
});

import { createPortal, createRoom } from "bankroll";
import { expect, test } from "vitest";
import { staged } from "../support/compiled.ts";
import { banksOf } from "./bank-sets.ts";

test("a real title's 3D sounds pass an open door unchanged, and fall as it shuts", async () => {
  const { Events, program, start } = await staged([banksOf("dungeon-145")]);
  const levelOf = async ({ name, radius }, open?: number) => {
    const audio = start();
    const step = radius / 20;
    const cube = (x: number, side: number) =>
      ({ centre: [x * step, 0, 0], size: Array(3).fill(side * step) }) as never;
    if (open !== undefined) {
      const between = [createRoom(audio, cube(0, 2)), createRoom(audio, cube(2, 2))] as const;
      createPortal(audio, cube(1, 0.5), { between, open });
    }
    const emitter = audio.emitter();
    emitter.setPosition(2 * step, 0, 0);
    emitter.post(Events[name]);
    const samples = (await audio.step(0.5)).flatMap((channel) => [...channel]);
    return Math.sqrt(samples.reduce((sum, sample) => sum + sample ** 2, 0));
  };
  const events = program.events.filter(({ radius, media }) => radius && media.length).slice(0, 4);
  expect(events.length).toBeGreaterThan(0);
  for (const event of events as never[]) {
    const free = await levelOf(event);
    expect((await levelOf(event, 1)) / free).toBeCloseTo(1, 1);
    expect((await levelOf(event, 0.5)) / free).toBeLessThan(0.51);
    expect((await levelOf(event, 0)) / free).toBeLessThan(0.01);
  }
});

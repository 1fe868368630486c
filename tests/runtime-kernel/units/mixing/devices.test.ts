import { setAuxSends } from "bankroll";
import { expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { heard, held } from "../../../support/mixing.ts";

const MOTION = 0x01fb0007;
const NO_OUTPUT = 0x00b50007;
const SYSTEM = 0x00ae0007;

const titleWith = (deviceType, settings = {}) =>
  compiled({
    settings,
    buses: [
      { name: "hall", kind: "auxBus" },
      { name: "pad", deviceType, children: [{ name: "motor" }, { name: "shake", kind: "auxBus" }] },
    ],
    events: {
      rumble: { ...held(0.5), outputBus: "motor", priority: 100 },
      hum: { ...held(0.5), outputBus: "motor", loops: 0 },
      shot: { ...held(0.25), userSends: ["shake"], usesGameSends: true },
      engine: { ...held(0.125), loops: 0 },
      echo: { ...held(0.5), outputBus: "motor", userSends: ["hall"] },
    },
  });

test.each([
  [MOTION, [0, 0.25, 0.5]],
  [NO_OUTPUT, [0, 0.25, 0.5]],
  ["missing", [0, 0.25, 0.5]],
  [SYSTEM, [0.5, 0.75, 1]],
])("only the system's output is heard, with a second tree on device %s", async (type, levels) => {
  const title = await titleWith(type);
  for (const [index, name] of ["rumble", "shot", "echo"].entries()) {
    const [left] = await heard(title, 0.02, (audio) => {
      setAuxSends(audio, [{ bus: title.Buses.shake, level: 1 }]);
      audio.post(title.Events[name]);
    });
    expect(left[480], name).toBeCloseTo(levels[index], 6);
  }
});

test.each([{}, { maxVoices: 4 }])(
  "unheard sounds take no place from heard ones: %o",
  async (settings) => {
    const title = await titleWith(MOTION, settings);
    const [left] = await heard(title, 0.05, (audio) => {
      audio.post(title.Events.shot);
      for (let count = 0; count < 200; count++) audio.post(title.Events.rumble);
      for (let count = 0; count < 70; count++) audio.post(title.Events.hum);
      audio.post(title.Events.engine);
    });
    expect(left[2000]).toBeCloseTo(0.375, 6);
  },
);

test("an unheard sound still lasts its length", async () => {
  const title = await titleWith(MOTION);
  const audio = title.start();
  audio.post(title.Events.rumble);
  await audio.flush();
  expect((await audio.finish(3))[0].length / 48_000).toBeCloseTo(1, 1);
});

import {
  setDiffraction,
  setListenerPosition,
  setObstruction,
  setOrientation,
  setScaling,
} from "bankroll";
import { builtInParameter, rtpc } from "bankroll/v2";
import { expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { bearing, centred, heardAt, level, settled } from "../../../support/positioned.ts";
import { decibels, playing, rig, steady } from "../../../support/rig.ts";

/** Plays a sound whose level in dB is a tenth of the parameter. */
function metered(settings) {
  const input = builtInParameter({ id: 5, ...settings });
  const modifiers = [
    rtpc({
      property: "volume",
      input,
      points: [
        [-200, -20],
        [200, 20],
      ],
    }),
  ];
  const audio = rig();
  const emitter = audio.emitter();
  emitter.post(playing(steady(1, 480, { loops: 0, modifiers })));
  return {
    audio,
    emitter,
    read: async (seconds?) => 10 * decibels((await settled(audio, seconds))[0]),
  };
}

test.each([
  ["distance", [3, 4, 12], 6.5],
  ["azimuth", bearing(-120), -120],
  ["elevation", [3, 3, 0], 45],
  ["emitterCone", bearing(30), 120],
  ["listenerCone", [0, 1, 1], 135],
])("%s", async (measure, position, expected) => {
  const { emitter, read } = metered({ measure });
  expect(await read()).toBeCloseTo(0, 3);
  emitter.setPosition(...position);
  setOrientation(emitter, 1, 0, 0);
  setScaling(emitter, 2);
  expect(await read()).toBeCloseTo(expected, 3);
});

test.each([
  ["obstruction", setObstruction],
  ["diffraction", setDiffraction],
])("%s runs to 100", async (measure, set) => {
  const { emitter, read } = metered({ measure });
  set(emitter, 0.5);
  // The project's curve halves the level as well.
  expect(await read()).toBeCloseTo(50 - 60.206, 1);
});

test("a ramp slews after the listener's move", async () => {
  const { audio, emitter, read } = metered({
    measure: "distance",
    ramp: { type: "slew", up: 100, down: 0 },
  });
  emitter.setPosition(0, 0, 0);
  await read();
  setListenerPosition(audio, 80, 0, 0);
  expect(await read(0.4)).toBeCloseTo(40, 1);
  expect(await read(0.6)).toBeCloseTo(80, 3);
});

test("a bank's built-in reaches a sound, and gives a bus its default", async () => {
  const rtpcs = [
    {
      property: "volume",
      parameter: "far",
      points: [
        [0, 0],
        [100, -Infinity],
      ],
    },
  ];
  const title = await compiled({
    parameters: { far: { builtIn: "distance", defaultValue: 10 } },
    buses: [{ name: "world", rtpcs }],
    events: { go: { ...level(1), rtpcs, outputBus: "world" } },
  });
  expect(await heardAt(title, [50, 0, 0])).toEqual(centred(0.5 * 0.9));
});

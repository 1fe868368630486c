import { expect, test } from "vitest";
import { decibels, rms, samplesOf, sine } from "../../../support/rig.ts";
import { cutBy, level, started } from "./fixture.ts";

async function gainWith(node, x) {
  const { audio, Events, Parameters, render } = await started({
    events: { go: { ...level, ...node } },
  });
  audio.setParameter(Parameters.p, x);
  audio.post(Events.go);
  return (await render(0.005))();
}

test.each([
  ["log3", 0.578125],
  ["sine", 0.382683],
  ["log1", 0.34375],
  ["invertedS", 0.353553],
  ["linear", 0.25],
  ["sCurve", 0.146447],
  ["exp1", 0.15625],
  ["reciprocalSine", 0.07612],
  ["exp3", 0.015625],
  ["constant", 0],
])("a quarter of the way along a %s segment", async (shape, gain) => {
  const points = [
    [0, -Infinity, shape],
    [100, 0],
  ];
  expect(
    await gainWith({ rtpcs: [{ property: "volume", parameter: "p", points }] }, 25),
  ).toBeCloseTo(gain, 5);
});

test.each([
  ["none", 0, -12, -6],
  ["decibels", 0, -Infinity, -6.0206],
  ["decibels", 0, 6.0206, 2.4988],
  ["log", 1, 16, 4],
  ["decibelsToLinear", 1, 16, 4],
])("%s scaling from %f to %f gives %f dB half-way", async (scaling, from, to, expected) => {
  const rtpcs = [
    {
      property: "volume",
      parameter: "p",
      scaling,
      points: [
        [0, from],
        [2, to],
      ],
    },
  ];
  expect(decibels(await gainWith({ rtpcs }, 1))).toBeCloseTo(expected, 3);
});

test.each([
  ["add", -5],
  ["replace", -3],
  ["multiply", 6],
  ["max", -2],
  ["or", -2],
  ["filter", -5],
])("%s joins -3 to a base of -2 as %f", async (accumulation, expected) => {
  const gain = await gainWith({ volume: -2, rtpcs: [{ ...cutBy("p"), accumulation }] }, 3);
  expect(decibels(gain)).toBeCloseTo(expected, 3);
});

test("randomisers on every level are drawn once for each voice", async () => {
  const volume = (min, max) => ({ value: 0, random: { min, max } });
  const tone = { name: "tone", ...level, volume: volume(-2, -1), rtpcs: [cutBy("p")] };
  const { audio, Events, Parameters, render } = await started({
    nodes: [{ kind: "actorMixer", volume: volume(-12, -10), children: [tone] }],
    events: { go: "tone" },
  });
  const levels = new Set<number>();
  for (let play = 0; play < 20; play++) {
    audio.setParameter(Parameters.p, 0);
    const playing = audio.post(Events.go);
    const first = decibels((await render(0.008))());
    audio.setParameter(Parameters.p, 6);
    expect(decibels((await render(0.008))())).toBeCloseTo(first - 6, 3);
    levels.add(first);
    playing.stop();
    await render(0.016);
  }
  expect(levels.size).toBe(20);
  expect(Math.min(...levels)).toBeGreaterThan(-14);
  expect(Math.max(...levels)).toBeLessThan(-11);
});

test("initial delays, with their randomisers, add from the played node down", async () => {
  const initialDelay = { value: 0.01, random: { min: 0.005, max: 0.005 } };
  const children = [{ ...level, samples: samplesOf(10, () => 1), initialDelay }];
  const { audio, Events } = await started({
    events: { go: { kind: "randomSequence", initialDelay, children } },
  });
  await audio.load(Events.go);
  audio.post(Events.go);
  expect((await audio.step(0.05))[0].findIndex((sample) => sample > 0)).toBe(1440);
});

// A low-pass value of 50 is 3 dB down at 1,249 Hz.
test.each([
  ["sum", { lowPass: 30 }, { lowPass: 20 }],
  ["highest", { lowPass: 50 }, { lowPass: 20 }],
  ["highest", { lowPass: 30, outputBusLowPass: 50 }, { lowPass: 20 }],
  ["highest", { lowPass: 50, outputBusLowPass: 30 }, {}],
  ["highest", { lowPass: 30, states: { room: { wet: { lowPass: 50 } } } }, {}],
  ["highest", { lowPass: { value: 10, random: { min: 10, max: 10 } } }, { lowPass: 40 }],
])("filters set to %s make 50 of %j under %j", async (filters, sound, bus) => {
  const wave = sine(1249, 9600);
  const { audio, Events, States } = await started({
    settings: { filters },
    states: { room: { values: ["wet"], defaultTransition: 0 } },
    buses: [{ name: "sfx", ...bus }],
    events: { go: { samples: [wave, wave], format: "float32", outputBus: "sfx", ...sound } },
  });
  audio.setState(States.room.wet);
  audio.post(Events.go);
  const [left] = await audio.step(0.2);
  expect(rms(left.subarray(4800))).toBeCloseTo(0.5, 2);
});

import { expect, test } from "vitest";
import { compiled } from "../../support/compiled.ts";
import { decibels, RATE, rms, samplesOf, sine } from "../../support/rig.ts";

const stereo = (samples) => ({ samples: [samples, samples], format: "float32" as const });
const constant = (frames) => stereo(samplesOf(frames, () => 0.5));

async function heard(spec, seconds = 0.5) {
  const { Events, start } = await compiled(spec);
  const audio = start();
  audio.post(Events.test);
  const [left] = await audio.step(seconds);
  expect(audio.diagnostics).toEqual([]);
  return left;
}

test("volume and pitch sum over the hierarchy and the buses", async () => {
  const left = await heard({
    buses: [
      {
        name: "outer",
        busVolume: -1,
        volume: -2,
        children: [{ name: "inner", busVolume: -3, pitch: 400 }],
      },
    ],
    nodes: [
      {
        kind: "actorMixer",
        outputBus: "inner",
        volume: -4,
        pitch: 300,
        outputBusVolume: -0.5,
        children: [{ name: "leaf", volume: -5, pitch: 500, ...constant(9600) }],
      },
    ],
    events: { test: "leaf" },
  });
  expect(decibels(left[100] / 0.5)).toBeCloseTo(-15.5, 4);
  expect(left.findLastIndex(Boolean) + 1).toBe(4800);
});

/** A second-order Butterworth filter's gain, through the bilinear transform. */
function butterworth(hertz, cutoff, highPass) {
  const ratio = Math.tan((Math.PI * hertz) / RATE) / Math.tan((Math.PI * cutoff) / RATE);
  return -10 * Math.log10(1 + (highPass ? 1 / ratio : ratio) ** 4);
}

// The cutoffs are those of Wwise's published table.
test.each([
  { property: "lowPass", values: [20, 30], cutoff: 1249, hertz: 1250 },
  { property: "lowPass", values: [20, 30], cutoff: 1249, hertz: 5000 },
  { property: "lowPass", values: [15, 0], cutoff: 13_500, hertz: 16_000 },
  { property: "highPass", values: [25, 15], cutoff: 528, hertz: 200 },
])(
  "$property $values cuts $hertz Hz as a filter at $cutoff Hz",
  async ({ property, values, cutoff, hertz }) => {
    const left = await heard({
      nodes: [
        {
          kind: "actorMixer",
          [property]: values[0],
          children: [{ name: "leaf", [property]: values[1], ...stereo(sine(hertz, RATE)) }],
        },
      ],
      events: { test: "leaf" },
    });
    const gain = decibels(rms(left.subarray(4800)) * Math.SQRT2);
    expect(Math.abs(gain - butterworth(hertz, cutoff, property === "highPass"))).toBeLessThan(0.05);
  },
);

test("a parameter's jump is spread over a block, so it does not click", async () => {
  const points = [
    [0, -60],
    [1, 0],
  ];
  const { Events, Parameters, start } = await compiled({
    events: {
      test: { ...constant(RATE), rtpcs: [{ property: "volume", parameter: "level", points }] },
    },
  });
  const audio = start();
  audio.post(Events.test);
  await audio.step(128 / RATE);
  audio.setParameter(Parameters.level, 1);
  const [left] = await audio.step(256 / RATE);
  expect(left[63]).toBeCloseTo((0.0005 + 0.5) / 2, 4);
  expect(left[127]).toBeCloseTo(0.5, 6);
});

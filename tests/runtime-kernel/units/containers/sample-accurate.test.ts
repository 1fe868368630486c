import { compressor, continuousSequence, delay, inserts, sampleAccurate, sound } from "bankroll/v2";
import { expect, test } from "vitest";
import { clip, master, nextId, playing, rig, runs, sine } from "../../../support/rig.ts";
import { continuous, largestDifference, level, list, renderNode } from "./support.ts";

/** The resampler looks into the next piece only, by 18 frames at the highest pitch here. */
const CUTS = [0, 301, 1000, 1019, 1280, 2777, 4000];
const piecesOf = (samples: Float32Array) =>
  CUTS.slice(1).map((end, index) => samples.slice(CUTS[index], end));
const joined = (children, settings = {}) =>
  continuous(children, { transition: "sampleAccurate", ...settings });

test.each([
  { sampleRate: 48_000, settings: {} },
  { sampleRate: 44_100, settings: {} },
  { sampleRate: 22_050, settings: { pitch: -317 } },
  { sampleRate: 48_000, settings: { pitch: 1900 } },
  { sampleRate: 44_100, settings: { lowPass: 50 } },
])(
  "a cut sine equals the whole at $sampleRate Hz with $settings",
  async ({ sampleRate, settings }) => {
    const samples = sine(997, 4000, sampleRate);
    const format = { sampleRate, format: "float32" };
    const whole = await renderNode({ samples, ...format, ...settings }, 11_000);
    expect(Math.max(...whole.left)).toBeGreaterThan(0.5);

    const [a, b, c, d, e, f] = piecesOf(samples).map((piece) => ({ samples: piece, ...format }));
    const flat = joined([a, b, c, d, e, f], settings);
    const nested = joined(
      [joined([a, list([b])]), list([joined([c, d])]), joined([e]), f],
      settings,
    );
    // A position can round to the next of the kernel's 1,024 rows.
    const oneRow = (2 * Math.PI * 997) / sampleRate / 1024;
    for (const node of [flat, nested]) {
      expect(largestDifference((await renderNode(node, 11_000)).left, whole.left)).toBeLessThan(
        oneRow,
      );
    }
  },
);

test("a looping child joins after its last pass", async () => {
  const { heard } = await renderNode(joined([level(0.1, 100, { loops: 3 }), level(0.2, 50)]), 400);
  expect(heard).toEqual([
    [0.1, 300],
    [0.2, 50],
    [0, 50],
  ]);
});

async function play(node) {
  const audio = rig();
  const event = playing(node);
  await audio.load(event);
  audio.post(event);
  const [left] = await audio.step(0.5);
  expect(audio.diagnostics).toEqual([]);
  return { left, audio };
}

const soundOf = (channels: Float32Array[], features) =>
  sound({ id: nextId(), bus: master, source: clip(channels), features });
const chainOf = (children) =>
  continuousSequence({ id: nextId(), children, transition: sampleAccurate() });
const echo = () =>
  delay({ time: 0.1, feedback: 0, feedbackOn: false, wetDryMix: 50, outputGain: 0 });
const squash = () =>
  compressor({
    threshold: -20,
    ratio: 8,
    attack: 0.02,
    release: 0.1,
    outputGain: 0,
    channelLink: true,
  });

test("insert effects live on across the chain, as on one sound", async () => {
  const features = [inserts({ chain: () => [squash(), echo()] })];
  const samples = sine(997, 4000);
  const whole = await play(soundOf([samples], features));
  const cut = await play(chainOf(piecesOf(samples).map((piece) => soundOf([piece], features))));
  expect(Math.max(...whole.left.subarray(4000))).toBeGreaterThan(0.01);
  expect(largestDifference(cut.left, whole.left)).toBeLessThan(1e-5);
});

test("a tail that the next child cannot take over rings on under it", async () => {
  const flat = (value: number) => [0, 1].map(() => new Float32Array(100).fill(value));
  const echoed = () => soundOf(flat(0.8), [inserts({ chain: () => [echo()] })]);
  const alone = await play(echoed());
  const { left, audio } = await play(
    chainOf([chainOf([echoed()]), soundOf(flat(0.1), []), soundOf(flat(0.2), [])]),
  );
  expect(runs(left.map((sample, frame) => sample - alone.left[frame]))).toEqual([
    [0, 100],
    [0.1, 100],
    [0.2, 100],
    [0, 23_700],
  ]);
  expect(Math.max(...left.subarray(4800))).toBeGreaterThan(0.1);
  expect(audio.idle).toBe(true);
});

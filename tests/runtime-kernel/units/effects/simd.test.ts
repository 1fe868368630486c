import { afterEach, describe, expect, test, vi } from "vitest";
import { nepersFor } from "../../../../runtime-kernel/units/dsp/loops/nepers.ts";
import { ROOM_VERB_LOOPS } from "../../../../runtime-kernel/units/dsp/loops/room-verb.ts";
import { Workspace } from "../../../../runtime-kernel/units/dsp/workspace.ts";
import { sharing } from "../../../support/both-loops.ts";
import { compiled } from "../../../support/compiled.ts";
import { band, rig } from "../../../support/effect-rig.ts";
import { largestError, peak, whiteNoise } from "../../../support/measure.ts";
import { EFFECTS } from "../../../support/plugin-blocks.ts";
import { start, unevenBlocks } from "../../../support/plugin-player.ts";

afterEach(() => void vi.unstubAllGlobals());

/** Lists the WebAssembly memories made from now on. */
function watchMemories() {
  const made = [];
  class Memory extends WebAssembly.Memory {
    constructor(size) {
      super(size);
      made.push(this);
    }
  }
  vi.stubGlobal("WebAssembly", Object.create(WebAssembly, { Memory: { value: Memory } }));
  return made;
}

const LENGTH = 24_000;
/** Noise that swells and fades, differently on each channel. */
const bursts = (channels) =>
  Array.from({ length: channels }, (_, channel) =>
    whiteNoise(LENGTH, channel + 1).map((x, frame) => x * Math.sin(frame / 900 + channel) ** 4),
  );
const response = {
  sampleRate: 44_100,
  channels: [1, 2].map((seed) => whiteNoise(12_000, seed).map((x) => x / 60)),
};

/** Each gives a function that plays on for half of the input, and one that changes settings. */
function reverb(name, settings, channels, context) {
  const options = { input: bursts(channels), response, context, blocks: unevenBlocks() };
  const { run, set } = start(name, settings, { ...options, keepAll: true });
  return { set, half: () => run(LENGTH / 2) };
}
function insert(name, settings, channels, context) {
  const [input, blocks] = [bursts(channels), unevenBlocks()];
  const { run, set } = rig(name, settings, { channels, ...context });
  return { set, half: () => run(LENGTH / 2, (frame, channel) => input[channel][frame], blocks) };
}

const BANDS = {
  ...band("band1", { type: "peaking", frequency: 20, gain: 24, q: 100 }),
  ...band("band2", { type: "highShelf", frequency: 9000, gain: -6 }),
};
const CASES = [
  ["roomVerb", reverb, { toneOn: true, filter1Gain: 6 }, { decayTime: 9, diffusion: 30 }],
  ["roomVerb", reverb, { quality: 3, density: 0, roomShape: 0 }, { quality: 16 }],
  ["matrixReverb", reverb, { delayCount: 12, dryLevel: -96.3 }, { reverbTime: 9, hfRatio: 6 }],
  ["convolutionReverb", reverb, {}, { preDelay: 3 }],
  ["parametricEq", insert, BANDS, { band2Frequency: 500 }],
  ["compressor", insert, { threshold: -30, ratio: 8, attack: 0.002 }, { channelLink: false }],
  ["expander", insert, { threshold: -10, ratio: 5, channelLink: false }, { channelLink: true }],
  ["peakLimiter", insert, { threshold: -20 }, { channelLink: false }],
];

describe.each([1, 2])("with %i channels", (channels) => {
  test.each(CASES)("%s gives the same samples without WebAssembly", (name, play, first, then) => {
    function render() {
      const { half, set } = play(name, first, channels, sharing());
      const before = half();
      set(then);
      return [...before, ...half()];
    }
    const memories = watchMemories();
    const simd = render();
    expect(memories.some(({ buffer }) => new Int32Array(buffer).some(Boolean))).toBe(true);
    vi.stubGlobal("WebAssembly", undefined);
    render().forEach((plain, index) => {
      expect(peak(plain)).toBeGreaterThan(1e-3);
      expect(largestError(simd[index], (frame) => plain[frame]) / peak(plain)).toBeLessThan(1e-5);
    });
  });
});

test.each(["compressor", "expander", "peakLimiter"])(
  "a linked %s cuts 6 channels alike",
  (name) => {
    const settings = { threshold: name === "expander" ? 0 : -20, ratio: 4, channelLink: true };
    const level = (_, channel) => (channel === 3 ? 0.9 : 0.01);
    const gains = rig(name, settings, { channels: 6 })
      .run(LENGTH, level)
      .map((samples, channel) => samples.at(-1) / level(0, channel));
    expect(gains[0]).toBeLessThan(0.8);
    for (const gain of gains) expect(gain).toBeCloseTo(gains[0], 6);
  },
);

test("the SIMD logarithm and exponential are right to rounding", () => {
  const { block, loops } = nepersFor(sharing());
  const powers = block.map((_, index) => 1e-20 * 1.53 ** index);
  block.set(powers);
  loops.logarithms(128);
  expect(largestError(block, (index) => Math.log(powers[index]))).toBeLessThan(4e-6);
  const cuts = block.map((_, index) => -index / 4.1);
  block.set(cuts);
  loops.exponentials(128);
  expect(block[0]).toBe(1);
  const ratios = block.map((gain, index) => gain / Math.exp(cuts[index]));
  expect(largestError(ratios, () => 1)).toBeLessThan(2e-6);
});

describe("WebAssembly memory", () => {
  test("is lent to one effect at a time, and again once that has ended", () => {
    const context = sharing();
    const lend = () => new Workspace(context, ROOM_VERB_LOOPS, 1000);
    const spaces = [lend(), lend(), lend()];
    expect(spaces.map((space) => space.take(1000))).toEqual([0, 1000, 2000]);
    expect(() => spaces[0].take(1)).toThrow("outgrew");
    spaces[1].end();
    spaces[1].end();
    expect([lend().take(1000), lend().take(1000)]).toEqual([1000, 3000]);
  });

  test.each(["roomVerb", "matrixReverb", "convolutionReverb"])(
    "carries nothing from one %s to the next",
    (name) => {
      const context = sharing();
      const play = (input) => {
        const { run, unit } = start(name, {}, { input, response, context });
        const output = run(LENGTH);
        unit.end();
        return output;
      };
      const first = play(bursts(2));
      play([0, 1].map(() => new Float32Array(LENGTH).fill(NaN)));
      expect(play(bursts(2))).toEqual(first);
    },
  );

  test("is reused when a change of size makes a reverb again", () => {
    const memories = watchMemories();
    const { run, set } = start("roomVerb", {}, { context: sharing(), keepAll: true });
    const atFirst = memories.length;
    for (let change = 0; change < 60; change++) {
      set({ density: change });
      run(1100);
    }
    expect(memories.length).toBe(atFirst);
  });

  test("is reused as voices end or are stopped, and without it nothing is reported", async () => {
    const sound = { samples: whiteNoise(480), effects: [EFFECTS.roomVerb.active] };
    const { Events, start } = await compiled({ events: { sound } });
    async function play(times) {
      const onDiagnostic = vi.fn();
      const audio = start({ onDiagnostic });
      audio.post(Events.sound);
      const [first] = await audio.step(0.6);
      const atFirst = memories.length;
      for (let round = 0; round < times; round++) {
        const playing = [0, 1, 2, 3, 4, 5].map(() => audio.post(Events.sound));
        await audio.step(0.01);
        for (const stopped of playing.slice(3)) stopped.stop();
        await audio.step(0.6);
      }
      expect(memories.length).toBe(atFirst);
      expect(onDiagnostic).not.toHaveBeenCalled();
      return first;
    }
    const memories = watchMemories();
    const simd = await play(12);
    vi.stubGlobal("WebAssembly", undefined);
    const plain = await play(0);
    expect(peak(plain.subarray(4800))).toBeGreaterThan(1e-3);
    expect(largestError(simd, (frame) => plain[frame])).toBeLessThan(1e-5);
  });
});

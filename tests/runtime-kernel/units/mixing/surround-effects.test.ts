import { describe, expect, test } from "vitest";
import { f32, join, u32, u8 } from "../../../support/bank-writer/index.ts";
import { compiled } from "../../../support/compiled.ts";
import { gainOf } from "../../../support/mixing.ts";
import { EFFECTS } from "../../../support/plugin-blocks.ts";
import { level, playAt } from "../../../support/positioned.ts";
import { rms, samplesOf, sine } from "../../../support/rig.ts";
import { BED, bed, inSpeakers, speakersAt } from "../../../support/surround.ts";

const plugin = (pluginType: number, ...parts) => ({ pluginType, block: join(parts) });
const onSound = (effect, sound = bed()) =>
  compiled({ events: { go: { ...sound, effects: [effect] } } }, { channels: 8 });
const onBus = (effect, sound = bed()) =>
  compiled(
    { buses: [{ name: "bus", effects: [effect] }], events: { go: { ...sound, outputBus: "bus" } } },
    { channels: 8 },
  );
const scaled = (gain, others) => ({
  ...Object.fromEntries(Object.entries(BED).map(([name, value]) => [name, value * gain])),
  ...others,
});
/** One click in each of these channels of 5.1, and silence after it. */
const clicks = (...channels: number[]) => ({
  samples: Array.from({ length: 6 }, (_, at) =>
    samplesOf(4800, (frame) => +(!frame && channels.includes(at)) / 2),
  ),
  format: "float32",
});
async function rendered(title, seconds = 0.4, channels = "5.1") {
  const { audio } = playAt(title, undefined, undefined, { channels });
  const output = await audio.step(seconds);
  expect(audio.diagnostics).toEqual([]);
  return output as Float32Array[];
}

describe.each([onSound, onBus])("%o", (on) => {
  test.each([
    [
      "Gain has an LFE gain",
      plugin(0x8b0003, f32(-6, -20)),
      scaled(gainOf(-6), { LFE: BED.LFE / 10 }),
    ],
    ["Delay can leave the LFE", plugin(0x6a0003, f32(1, 0, 100, 0), u8(0, 0)), { LFE: BED.LFE }],
    ["or take it", plugin(0x6a0003, f32(1, 0, 100, 0), u8(0, 1)), {}],
    [
      "Tremolo can leave the centre",
      plugin(0x830003, f32(0, 1), u32(0), f32(0, 50, 0), u32(0), f32(0, -20), u8(0, 1)),
      scaled(0.1, { C: BED.C }),
    ],
    [
      // The loudest channel is 6 dB over the threshold, and is let 3 dB over it.
      "a linked Peak Limiter turns all down together",
      plugin(0x6e0003, f32(-12.0412, 2, 0.001, 0.01, 0), u8(0, 1)),
      scaled(Math.SQRT1_2, { LFE: BED.LFE }),
    ],
  ])("%s", async (_, effect, gains) => {
    expect(await speakersAt(await on(effect), "5.1")).toEqual(inSpeakers("5.1", gains));
  });
});

test("every effect runs on 7.1, and on 5.1 media in stereo", async () => {
  const tone = {
    samples: Array(6).fill(sine(440, 4800).map((sample) => sample / 8)),
    format: "float32",
    loops: 0,
  };
  const names = Object.keys(EFFECTS).filter((name) => name !== "convolutionReverb");
  const events = Object.fromEntries(
    names.map((name) => [name, { ...tone, effects: [EFFECTS[name].active] }]),
  );
  const title = await compiled({ events }, { channels: 8 });
  for (const [channels, heard] of [
    ["7.1", [0, 1, 6, 7]],
    ["stereo", [0, 1]],
  ] as const) {
    for (const name of names) {
      const audio = title.start({ channels });
      audio.post(title.Events[name]);
      const output = await audio.step(0.2);
      expect([name, ...audio.diagnostics]).toEqual([name]);
      for (const channel of heard) expect(rms(output[channel]), name).toBeGreaterThan(1e-3);
    }
  }
});

test("a linked Compressor hears all channels", async () => {
  const compressor = plugin(0x6c0003, f32(-30, 2, 0, 0, 0), u8(1, 1));
  const output = await rendered(await onBus(compressor, level(0.01, 0, 0, 0, 0, 0.6)));
  // Its level is the mean power of the six.
  const over = 10 * Math.log10((0.01 ** 2 + 0.6 ** 2) / 6) + 30;
  expect(output[0].at(-1)! / 0.01).toBeCloseTo(gainOf(-over / 2), 2);
});

test("Stereo Delay takes the centre, and echoes to the rear", async () => {
  const side = (input) => [u32(input), f32(0.1, -12, -12)];
  const delay = plugin(0x870003, side(1), side(3), u32(0), f32(0, 1000, 1, 0, 0, 100), u8(0, 0));
  const sums = (await rendered(await onBus(delay, clicks(2)))).map((samples) =>
    samples.reduce((sum, each) => sum + each),
  );
  expect(sums).toEqual(inSpeakers("5.1", { C: 0.5, SL: 0.5 }));
});

test("RoomVerb's levels set what each speaker gives and gets", async () => {
  const room = async ([front, rear, centre, lfe], inputs, channel) => {
    const effect = plugin(
      0x760003,
      f32(
        0.2,
        2,
        100,
        180,
        0,
        100,
        1,
        0,
        1000,
        1,
        0,
        10_000,
        1,
        front,
        rear,
        centre,
        lfe,
        -96.3,
        0,
        0,
      ),
      [u8(0), u32(23), f32(0, 0, 0, 80, 100), u32(8), u8(0), u32(0, 0, 0, 1, 0, 2), f32(...inputs)],
      new Uint8Array(44),
    );
    return (await rendered(await onBus(effect, clicks(channel)))).map(rms);
  };
  const full = await room([0, 0, 0, 0], [0, 0], 2);
  expect(Math.min(...full)).toBeGreaterThan(1e-4);
  const ratios = async (...settings: Parameters<typeof room>) =>
    (await room(...settings)).map((each, at) => each / full[at]);
  expect(await ratios([-20, -6, -96.3, -40], [0, 0], 2)).toEqual(
    inSpeakers("5.1", { L: 0.1, R: 0.1, LFE: 0.01, SL: gainOf(-6), SR: gainOf(-6) }),
  );
  expect(await ratios([0, 0, 0, 0], [-20, 0], 2)).toEqual(Array(6).fill(expect.closeTo(0.1, 3)));
  expect(await ratios([0, 0, 0, 0], [0, -96.3], 3)).toEqual(inSpeakers("5.1", {}));
});

test("a tone for the LFE is heard only there", async () => {
  const source = plugin(0x640002, f32(50, -6, 1), u32(8));
  const title = await compiled({ events: { go: { plugin: source } } });
  const levels = async (layout) => (await rendered(title, 0.2, layout)).map(rms);
  expect(await levels("5.1")).toEqual(inSpeakers("5.1", { LFE: gainOf(-6) * Math.SQRT1_2 }));
  expect(await levels("quad")).toEqual(inSpeakers("quad", {}));
  expect(await levels("stereo")).toEqual(inSpeakers("stereo", {}));
});

import { getParameter } from "bankroll";
import { describe, expect, test } from "vitest";
import { mixChannels } from "../../../../compiler/effects/sidechain.ts";
import { linkSidechains } from "../../../../compiler/read/title/sidechains.ts";
import { playable, saveLibrary } from "../../../support/libraries.ts";
import { heard } from "../../../support/mixing.ts";
import { changeOf, stagedProject, toneEvent, toneFiles } from "../../../support/modern-project.ts";
import { RATE } from "../../../support/rig.ts";
import { object, plugin, workUnit } from "../../../support/wwise-project.ts";

const [EQ, COMPRESSOR, EXPANDER, SEND, RECEIVE, MULTIBAND_METER] = [105, 108, 109, 193, 194, 196];
/** The RMS level of each side of a tone, and of the two summed to mono at -3 dB each. */
const [SIDE, MONO] = [-15.01, -12];

const effect = (name, id, values = {}, refs = {}) => plugin("Effect", name, id, { values, refs });
const send = (values = {}) => effect("send", SEND, values, { SidechainRef: "Mix" });

/** "Key" plays into a sending bus, muted by default. "Bed" is 500 Hz, through the effect under test. */
function project({
  onBus,
  onSound,
  sender = send(),
  mix = {},
  key = 2500,
  keyVolume = -200,
  more = [],
}: any) {
  const buses = [
    object("Bus", "Keys", { values: { BusVolume: keyVolume }, refs: { Effect0: sender } }),
    object("Bus", "Beds", { refs: onBus ? { Effect0: onBus } : {} }),
  ];
  return stagedProject(
    [
      object("SidechainMix", "Mix", { values: mix }),
      toneEvent("Key", key, { refs: { OutputBus: "Keys" } }),
      toneEvent("Bed", 500, { refs: { OutputBus: "Beds", ...(onSound && { Effect0: onSound }) } }),
      ...more,
    ],
    {
      files: {
        "Busses/Mixer.wwu": workUnit("Mixer", [
          object("Bus", "Main Audio Bus", { children: buses }),
        ]),
      },
    },
  );
}

async function played(title, ...events) {
  for (const name of events) expect(title.reportOf(name).support).toBe("full");
  const post = (audio) => events.forEach((name) => audio.post(title.Events[name]));
  return (await heard(title, 0.6, post))[0];
}
const bedChange = async (title, ...events) => changeOf(await played(title, "Bed", ...events), 500);

describe("a Compressor with a sidechain", () => {
  const ducker = (values = {}) =>
    effect("ducker", COMPRESSOR, { Threshold: -30, Ratio: 3, ...values }, { SidechainRef: "Mix" });

  test.each(["onBus", "onSound"])("%s is ducked by the key, and not by itself", async (place) => {
    const title = await project({ [place]: ducker() });
    expect(await bedChange(title)).toBeCloseTo(0, 2);
    expect(await bedChange(title, "Key")).toBeCloseTo((-(MONO + 30) * 2) / 3, 1);
  });

  test("hears a stereo mix at the send's volume", async () => {
    const mix = { SidechainMixChannelConfig: 12_546 };
    const title = await project({ onBus: ducker(), mix, sender: send({ Volume: -6 }) });
    expect(await bedChange(title, "Key")).toBeCloseTo((-(SIDE - 6 + 30) * 2) / 3, 1);
  });

  test("hears only its own scope", async () => {
    const scoped = ducker({ SidechainScope: 1 });
    expect(await bedChange(await project({ onBus: scoped }), "Key")).toBeCloseTo(0, 2);
    const both = await project({ onBus: scoped, sender: send({ SidechainScope: 1 }) });
    expect(await bedChange(both, "Key")).toBeCloseTo(-12, 1);
  });

  test("lets go when the key ends", async () => {
    const title = await project({ onBus: ducker({ ReleaseTime: 0.05 }) });
    const audio = title.start();
    audio.post(title.Events.Key);
    await audio.step(0.8);
    audio.post(title.Events.Bed);
    const [left] = await audio.step(0.8);
    expect(changeOf(left, 500, 0.1)).toBeLessThan(-10);
    expect(changeOf(left, 500, 0.6)).toBeCloseTo(0, 1);
  });
});

test("an Expander is opened by its key", async () => {
  const onBus = effect(
    "gate",
    EXPANDER,
    { Threshold: -6, Ratio: 2, AttackTime: 0.01, ReleaseTime: 0.01 },
    { SidechainRef: "Mix" },
  );
  const title = await project({ onBus });
  expect(await bedChange(title)).toBeLessThan(-80);
  expect(await bedChange(title, "Key")).toBeCloseTo(MONO + 6, 1);
});

describe("Sidechain Receive", () => {
  const receive = effect("receive", RECEIVE, { Volume: -6 }, { SidechainRef: "Mix" });
  const keyAt = (frame) => 10 ** (-12 / 20) * Math.sin((2 * Math.PI * 100 * frame) / RATE);

  test("replaces its input with the mix, 512 frames late", async () => {
    const left = await played(await project({ onBus: receive, key: 100 }), "Bed", "Key");
    expect(left.subarray(0, 513).some(Boolean)).toBe(false);
    for (const frame of [513, 700, 20_000]) {
      expect(left[frame]).toBeCloseTo(keyAt(frame - 512) * 10 ** (-6 / 20), 3);
    }
  });

  test("is in step with a send that delays its output", async () => {
    const sender = send({ DelayOutput: true });
    const title = await project({ onBus: receive, sender, key: 100, keyVolume: 0 });
    const left = await played(title, "Bed", "Key");
    expect(left[700]).toBeCloseTo(keyAt(700 - 512) * (1 + 10 ** (-6 / 20)), 3);
  });
});

describe("a dynamic band", () => {
  const band = (values, refs = {}) =>
    effect(
      "eq",
      EQ,
      {
        NumBands: 1,
        FilterTypeBand1: 6,
        FrequencyBand1: 500,
        QFactorBand1: 4,
        DynamicsEnableBand1: true,
        ...values,
      },
      refs,
    );

  test.each([
    ["rests under its threshold", { ThresholdBand1: -6, RangeBand1: -12, GainBand1: 2 }, 2],
    ["cuts by the excess", { ThresholdBand1: -17, RangeBand1: -12 }, -5],
    ["stops at its range", { ThresholdBand1: -40, RangeBand1: -12, GainBand1: 2 }, -10],
    ["boosts with a positive range", { ThresholdBand1: -16, RangeBand1: 9 }, 4],
  ])("%s", async (_, values, change) => {
    expect(await bedChange(await project({ onSound: band(values) }))).toBeCloseTo(change, 1);
  });

  test("takes its attack time", async () => {
    const onBus = band({ ThresholdBand1: -60, RangeBand1: -10, AttackTimeBand1: 1 });
    const left = await played(await project({ onBus }), "Bed");
    expect(changeOf(left, 500, 0.45)).toBeCloseTo(-10 * (1 - Math.exp(-2.2 * 0.5)), 0);
  });

  test("hears only its own part of a sidechain", async () => {
    const onBus = band({ ThresholdBand1: -20, RangeBand1: -12 }, { DynamicsSidechainRef: "Mix" });
    expect(await bedChange(await project({ onBus, key: 2500 }), "Key")).toBeCloseTo(0, 1);
    expect(await bedChange(await project({ onBus, key: 500 }), "Key")).toBeCloseTo(MONO + 4, 1);
  });
});

test("a Multiband Meter writes each band's level", async () => {
  const names = ["Whole", "Low", "Top"];
  const refs = {
    GameParameter_Band0: "Whole",
    GameParameter_Band1: "Low",
    GameParameter_Band4: "Top",
  };
  const values = { HighFrequency_Band1: 250, HighRolloff_Band1: 1, LowFrequency_Band4: 500 };
  const title = await project({
    onBus: effect("meter", MULTIBAND_METER, values, refs),
    more: names.map((name) => object("GameParameter", name, { values: { Min: -96, Max: 12 } })),
  });
  const audio = title.start();
  audio.post(title.Events.Bed);
  const [left] = await audio.step(0.6);
  expect(changeOf(left, 500)).toBeCloseTo(0, 2);
  // A Butterworth filter is 3 dB down at its cutoff, and one of 12 dB 12.3 down an octave on.
  for (const [index, level] of [MONO, MONO - 12.3, MONO - 3.01].entries()) {
    expect(await getParameter(audio, title.Parameters[names[index]])).toBeCloseTo(level, 1);
  }
});

test("effects that need none of this ship none of it", async () => {
  const onBus = effect("plain", COMPRESSOR, { Threshold: -30 });
  const title = await project({
    onBus,
    onSound: effect("eq", EQ, { GainBand1: 3 }),
    sender: onBus,
  });
  expect(title.code).not.toMatch(/sidechain|keyed|dynamic/i);
});

test("a JSON library names its mixes", async () => {
  const ducker = { type: "compressor", threshold: -30, ratio: 3, sidechain: "voices" };
  const library = {
    media: { key: "2500.wav", bed: "500.wav" },
    buses: {
      keys: { effects: [{ type: "sidechainSend", sidechain: "voices" }] },
      beds: { effects: [ducker] },
    },
    nodes: {
      key: { type: "sound", mediaId: "key", bus: "keys" },
      bed: { type: "sound", mediaId: "bed", bus: "beds" },
    },
    events: { key: "key", bed: "bed" },
  };
  const { render } = await playable(saveLibrary(library, toneFiles));
  expect(changeOf(await render(["0 post key", "0 post bed"]), 500)).toBeCloseTo(-12, 1);
});

test("banks give a send its mix's width, and an EQ its senders' scope", () => {
  const sender = { sidechain: 7, sidechainScope: "emitter", sidechainChannels: 1 };
  const eq = { sidechain: 7, sidechainScope: "global" };
  const plugins = new Map<number, any>([
    [1, { known: { name: "sidechainSend", settings: sender } }],
    [2, { known: { name: "parametricEq", settings: eq } }],
  ]);
  linkSidechains(plugins, [{ contents: { sidechainMixes: new Map([[7, 12_546]]) } } as any]);
  expect([sender.sidechainChannels, eq.sidechainScope]).toEqual([2, "emitter"]);
  expect([16_641, 3584, 6_353_158].map(mixChannels)).toEqual([1, 2, 2]);
});

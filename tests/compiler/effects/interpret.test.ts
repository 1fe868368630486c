import { describe, expect, test } from "vitest";
import { boundSettings } from "../../../compiler/effects/bounds.ts";
import { interpretPlugin } from "../../../compiler/effects/index.ts";
import { definitionOf } from "../../support/effect-rig.ts";

/** Packs words such as "f0.5 u3 b1": a float, a 32-bit integer and a byte. */
function pack(text) {
  const types = { f: Float32Array, u: Uint32Array, b: Uint8Array };
  const words = text.trim().split(/\s+/);
  return Uint8Array.from(
    words.flatMap((word) => [...new Uint8Array(types[word[0]].of(Number(word.slice(1))).buffer)]),
  );
}

function rtpc(property, ys, accumulation = "add", scaling = "none", kind = "parameter") {
  const points = ys.map((y, x) => ({ x, y, shape: "linear" }));
  return { property, input: { kind, id: 1 }, accumulation, curve: { scaling, points } };
}
const group = (...values) => ({
  group: 1,
  changeAt: "immediate",
  states: values.map((each, id) => ({ id, values: each })),
});

function interpret(name, text, { rtpcs = [], states = [], baseValues = [] } = {}) {
  const { pluginType } = definitionOf(name);
  return interpretPlugin({
    pluginType,
    block: pack(text),
    controls: { rtpcs, states },
    baseValues,
  });
}

const FLAT_BAND = "u6 f0 f1000 f1 b1 ";
const OFF_BAND = "u0 f0 f1000 f1 b0 ";
const LFO = "f40 f2.5 u2 f10 f30 f-90 u3 f45";
const LFO_SETTINGS = {
  depth: 40,
  frequency: 2.5,
  waveform: "square",
  smoothing: 10,
  pulseWidth: 30,
  phaseOffset: -90,
  spreadMode: "random",
  phaseSpread: 45,
};
const METER = {
  attack: 0.1,
  release: 0.2,
  min: -60,
  max: 3,
  hold: 0.5,
  mode: "rms",
  scope: "global",
  applyDownstreamVolume: true,
  parameter: 4000000000,
};
const STEREO_DELAY = "u1 f0.2 f-3 f-4 u3 f0.3 f-5 f-6 u4 f1 f800 f2 f-7 f-8 f-100 b1 b0";

test.each([
  ["gain", "f-3.3 f6", { gain: -3.3, lfeGain: 6 }],
  [
    "parametricEq",
    `u1 f3 f80 f2 b1 ${OFF_BAND} u6 f-4 f900 f0.7 b1 f1 b1`,
    {
      band1On: true,
      band1Type: "highPass",
      band1Frequency: 80,
      band3On: true,
      band3Type: "peaking",
      band3Gain: -4,
      band3Frequency: 900,
      band3Q: 0.7,
      outputGain: 1,
    },
  ],
  [
    "parametricEq",
    "f2 b1 u0 b0 b2 u2 u0 b6 b12 f100 f5 f1 b7 b36 f4000 f0 f3",
    {
      band2On: true,
      band2Type: "resonantLowPass",
      band2RollOff: 36,
      band2Frequency: 4000,
      band2Q: 3,
      outputGain: 2,
    },
  ],
  [
    "compressor",
    "f-12 f4 f0.01 f0.2 f3 b1 b0",
    { threshold: -12, ratio: 4, attack: 0.01, release: 0.2, outputGain: 3, channelLink: false },
  ],
  [
    "peakLimiter",
    "f-1 f10 f0.005 f0.1 f2 b0 b1",
    {
      threshold: -1,
      ratio: 10,
      lookAhead: 0.005,
      release: 0.1,
      outputGain: 2,
      channelLink: true,
      processLfe: false,
    },
  ],
  ["meter", "f0.1 f0.2 f-60 f3 f0.5 b1 b1 b0 b1 u4000000000", { ...METER, infiniteHold: true }],
  ["meter", "f0.1 f0.2 f-60 f3 f0.5 b1 b0 b1 u4000000000", { ...METER, infiniteHold: false }],
  [
    "delay",
    "f0.25 f30 f40 f-2 b0 b1",
    { time: 0.25, feedback: 30, wetDryMix: 40, outputGain: -2, feedbackOn: false },
  ],
  [
    "stereoDelay",
    STEREO_DELAY,
    {
      leftInput: "center",
      leftTime: 0.2,
      leftFeedback: -3,
      leftCrossfeed: -4,
      rightInput: "none",
      rightTime: 0.3,
      rightFeedback: -5,
      rightCrossfeed: -6,
      filterType: "lowPass",
      filterGain: 1,
      filterFrequency: 800,
      filterQ: 2,
      dryLevel: -7,
      wetLevel: -8,
      feedbackOn: true,
      crossfeedOn: false,
    },
  ],
  [
    "flanger",
    `f3 f0.9 f-0.8 f0.7 ${LFO} f-1 f60 b1 b0 b0`,
    {
      delay: 3,
      blend: 0.9,
      feedForward: -0.8,
      feedback: 0.7,
      ...LFO_SETTINGS,
      outputGain: -1,
      wetDryMix: 60,
      processCenter: false,
      processLfe: false,
      lfoOn: true,
    },
  ],
  ["tremolo", `${LFO} f-1 b1 b1`, { ...LFO_SETTINGS, outputGain: -1 }],
  [
    "guitarDistortion",
    `${OFF_BAND.repeat(4)} u6 f0 f500 f3 b1 ${OFF_BAND} u3 f70 f20 f10 f-6 f90`,
    {
      post2On: true,
      post2Type: "notch",
      post2Frequency: 500,
      post2Q: 3,
      type: "fuzz",
      drive: 70,
      tone: 20,
      rectification: 10,
      outputGain: -6,
      wetDryMix: 90,
    },
  ],
])("reads a block of %s", (name, block, settings) => {
  const { known } = interpret(name, block);
  expect(known).toMatchObject({ name, neutral: false, stretch: 1 });
  expect(known.settings).toEqual(settings);
});

test.each([
  ["another size", "gain", "f0 f0 b0"],
  ["a NaN", "gain", "fNaN f0"],
  ["an infinity", "delay", "fInfinity f0 f0 f0 b0 b0"],
  ["a choice that does not exist", "tremolo", "f1 f1 u5 f0 f0 f0 u0 f0 f0 b0 b0"],
  ["a dynamic band and no dynamics", "parametricEq", "f0 b1 u0 b0 b1 u1 u1 b6 b12 f100 f5 f1"],
  ["fewer bands than it counts", "parametricEq", "f0 b1 u0 b0 b2 u1 u0 b6 b12 f100 f5 f1"],
])("a block with %s is not known, and keeps its controls", (_, name, block) => {
  const rtpcs = [rtpc("unknown:0", [0, 1])];
  expect(interpret(name, block, { rtpcs })).toEqual({ rtpcs, states: [] });
});

describe("controls", () => {
  test("are named by ID, and start from their base", () => {
    const plugin = interpret("gain", "f0 f0", {
      rtpcs: [rtpc("unknown:0", [0, 1]), rtpc("unknown:1", [0, 1])],
      states: [group({ "unknown:0": -3, "unknown:1": 2, "unknown:9": 1 })],
      baseValues: [{ parameterId: 0, value: Math.fround(-4.1) }],
    });
    expect(plugin.known.settings).toEqual({ gain: -4.1, lfeGain: 0 });
    expect(plugin.rtpcs).toEqual([rtpc("gain", [0, 1]), rtpc("lfeGain", [0, 1])]);
    expect(plugin.states).toEqual([group({ gain: -3, lfeGain: 2, "unknown:9": 1 })]);
  });

  test.each([
    ["one setting holds its base", [Math.fround(0.3)], ["rightTime"]],
    ["none does", [12], ["unknown:20"]],
    ["two do", [-3], ["unknown:20"]],
    ["only one with an ID of its own does", [-7], ["unknown:20"]],
    ["another ID has the same base", [800, 800], ["unknown:20", "unknown:21"]],
  ])("an unlisted ID, when %s", (_, values, keys) => {
    const { rtpcs } = interpret("stereoDelay", STEREO_DELAY.replace("f-4", "f-3"), {
      rtpcs: values.map((_value, i) => rtpc(`unknown:${20 + i}`, [0, 1])),
      baseValues: values.map((value, i) => ({ parameterId: 20 + i, value })),
    });
    expect(rtpcs.map(({ property }) => property)).toEqual(keys);
  });

  test("an effect is neutral only while nothing can move it", () => {
    const flat = (...rtpcs) =>
      interpret("parametricEq", `${FLAT_BAND.repeat(3)} f0 b1`, { rtpcs }).known;
    expect(flat()).toMatchObject({ neutral: true, seconds: 0 });
    expect(flat(rtpc("unknown:7", [2, 3], "replace", "log")).neutral).toBe(true);
    expect(flat(rtpc("unknown:99", [0, 1])).neutral).toBe(false);
    expect(flat(rtpc("unknown:6", [0, 3]))).toMatchObject({
      neutral: false,
      settings: { band2On: true, band2Gain: 0 },
    });
  });

  test("a tail is bounded by the most feedback that controls can give", () => {
    const seconds = (...rtpcs) =>
      interpret("delay", "f0.5 f0 f100 f0 b1 b1", { rtpcs }).known.seconds;
    expect(seconds()).toBeCloseTo(0.5, 2);
    // At −20 dB a trip, three trips reach −60 dB.
    expect(seconds(rtpc("unknown:1", [0, 10]))).toBeCloseTo(1.5, 2);
    expect(seconds(rtpc("unknown:1", [0, 100]))).toBeNull();
  });
});

test.each([
  ["curves add", 1, [rtpc("x", [-2, 5, 3]), rtpc("x", [1, 2])], [], 0, 8],
  ["a boost in dB", 0, [rtpc("x", [-0.5, 0.5], "add", "decibels")], [], -6.02, 6.02],
  [
    "endless dB curves stop at the range",
    0,
    [rtpc("x", [-1, -1], "add", "decibels"), rtpc("x", [0, 1], "add", "decibels")],
    [],
    -50,
    0,
  ],
  ["a parameter replaces", 1, [rtpc("x", [1, 3], "replace", "log")], [], 10, 100],
  ["a modulator may not", 1, [rtpc("x", [5, 6], "replace", "none", "modulator")], [], 1, 6],
  ["curves multiply", -2, [rtpc("x", [0.5, 3], "multiply")], [], -6, -1],
  [
    "state groups add, and may be in no state",
    1,
    [],
    [group({ x: 2 }, { x: 4 }), group({ x: -3 }, { x: 1 })],
    -2,
    6,
  ],
])("bounds: %s", (_, x, rtpcs, states, low, high) => {
  const { lowest, highest, varying } = boundSettings(
    { x: { default: 0, min: -50, max: 100 } },
    { x },
    { rtpcs, states },
  );
  expect(lowest.x).toBeCloseTo(low, 2);
  expect(highest.x).toBeCloseTo(high, 2);
  expect([...varying]).toEqual(["x"]);
});

test("bounds of a switch and a choice are a switch and a choice", () => {
  const fields = { on: { default: false }, pick: { default: "a", choices: ["a", "b", "c", "d"] } };
  const rtpcs = [rtpc("on", [0, 1], "or"), rtpc("pick", [1, 2], "replace")];
  expect(boundSettings(fields, { on: false, pick: "d" }, { rtpcs, states: [] })).toMatchObject({
    lowest: { on: false, pick: "b" },
    highest: { on: true, pick: "c" },
  });
});

describe("the layouts of Wwise 2025.1", () => {
  const dynamics = (sidechain) => `f-5.1 f8 f0.2 f0.3 f2 f0 b1 b0 b1 u${sidechain}`;

  test.each(["compressor", "expander"])("a %s is read, with its sidechain", (name) => {
    expect(interpret(name, dynamics(0)).known.settings).toEqual({
      threshold: -5.1,
      ratio: 8,
      attack: 0.2,
      release: 0.3,
      outputGain: 2,
      channelLink: false,
    });
    expect(interpret(name, dynamics(1234)).known).toMatchObject({
      variant: expect.stringMatching(/^keyed/),
      settings: { sidechain: 1234, sidechainScope: "global" },
    });
  });

  test.each([
    ["seconds", "f0.1 f0.1", "f0.02 f0.3"],
    ["milliseconds", "f100 f100", "f20 f300"],
  ])("an EQ's dynamics follow all its bands, in %s", (_, usual, times) => {
    const bands = "b4 b12 f100 f0 f1 b6 b12 f900 f0 f2";
    const block = `f0 b1 u77 b0 b2 u3 u2 ${bands} f0 f0 ${usual} f-30 f-9 ${times}`;
    const { variant, settings } = interpret("parametricEq", block).known;
    expect(variant).toBe("dynamicEq");
    expect(settings).toEqual({
      band2On: true,
      band2Type: "peaking",
      band2Frequency: 900,
      band2Gain: 0,
      band2Q: 2,
      band2Dynamic: true,
      band2Threshold: -30,
      band2Range: -9,
      band2Attack: 0.02,
      band2Release: 0.3,
      outputGain: 0,
      sidechain: 77,
      sidechainScope: "global",
    });
  });

  test("a Sidechain Send and Receive are read, unless a hidden filter is set", () => {
    const shared = { sidechain: 77, sidechainScope: "emitter", volume: -3 };
    expect(interpret("sidechainReceive", "u77 u1 f-3 u0").known.settings).toEqual(shared);
    expect(interpret("sidechainSend", "u77 u1 f-3 u0 b1").known.settings).toEqual({
      ...shared,
      delayOutput: true,
      sidechainChannels: 1,
    });
    expect(interpret("sidechainSend", "u77 u1 f-3 u9 b1").known).toBeUndefined();
  });

  test("a Multiband Meter keeps the bands that are on and write a parameter", () => {
    const levels = [0, 0, 55, 66, 0].map((id) => `u${id} f0 f0 f0.5 f-40 f0`).join(" ");
    const edges = [0, 1, 1, 0, 1].map((on) => `b${on} b2 b3 f200 f400`).join(" ");
    expect(
      interpret("multibandMeter", `b1 b0 u16641 b0 b0 ${levels} ${edges}`).known.settings,
    ).toEqual({
      mode: "rms",
      scope: "global",
      applyDownstreamVolume: false,
      infiniteHold: false,
      band2Parameter: 55,
      band2Attack: 0,
      band2Hold: 0,
      band2Release: 0.5,
      band2Min: -40,
      band2Max: 0,
      band2LowSections: 2,
      band2HighSections: 3,
      band2LowFrequency: 200,
      band2HighFrequency: 400,
    });
  });

  test("a Meter is read", () => {
    const { known } = interpret("meter", "b1 b0 u0 b1 b0 u4000000000 f0.1 f0.5 f0.2 f-60 f3");
    expect(known.settings).toEqual({ ...METER, infiniteHold: false });
  });
});

test("each of Synth One's settings has a parameter ID", () => {
  const { parameterIds, fields } = definitionOf("synthOne");
  expect(Object.values(parameterIds)).toEqual(expect.arrayContaining(Object.keys(fields)));
  expect(parameterIds).toMatchObject({
    2: "baseFrequency",
    4: "outputLevel",
    10: "osc1Pwm",
    13: "osc2Transpose",
    17: "fmAmount",
  });
});

// The same plug-ins as a bank stores them, as a project does, and as a JSON library says them.
import { f32, join, u16, u32, u8 } from "../../support/bank-writer/bytes.ts";
import { curve, element, object } from "../../support/wwise-project.ts";

const value = (base, random = 0, automated = false) => [f32(base, random), u8(automated)];
const stored = (id, ...points) => [
  u32(id),
  u16(points.length),
  points.map(([x, y, shape = 4]) => [f32(x, y), u32(shape)]),
];
const deflectors = (...each) => {
  const inner = each.map((values, at) => object("PluginInnerObject", `d${at}`, { values }));
  return element("PluginInnerObjectList", element("List", ...inner));
};
const curves = (named) => {
  const infos = Object.entries(named).map(
    ([name, points]) => `<CurveInfo Name="${name}">${curve(name, 1, ...points)}</CurveInfo>`,
  );
  return element("CurveList", ...infos);
};

export const WIND = {
  id: 119,
  block: join([
    [f32(2, 0), u16(0), f32(4, 2, 0.75, 1)],
    [value(100, 5, true), value(45), value(0), value(0.5), value(-1), value(2), value(-3)],
    [u16(1), f32(20), f32(10, -90, 4000, 30, -2)],
    [u16(1), stored(0, [0, 0, 8], [2, 50])],
  ]),
  values: {
    Duration: 2,
    ChannelMask: 0,
    MinDistance: 4,
    AttenuationRollOff: 2,
    MaxDistance: 20,
    VelocityDynamicRange: 0.75,
    AverageVelocity: 100,
    AverageVelocityRandom: 5,
    AverageVelocityAutomate: true,
    Direction: 45,
    Variability: 0,
    FrequencyScale: -1,
    QFactorScale: 2,
    GainOffset: -3,
  },
  more:
    element(
      "PluginData",
      curves({
        AverageVelocity: [
          [0, 0, "Exp3"],
          [2, 50],
        ],
        Direction: [[0, 9]],
      }),
    ) + deflectors({ PanX: -50, Frequency: 4000, QFactor: 30, Gain: -2 }),
  json: {
    type: "wind",
    duration: 2,
    channels: "mono",
    minDistance: 4,
    rollOff: 2,
    maxDistance: 20,
    dynamicRange: 0.75,
    speed: 100,
    speedRandom: 5,
    direction: 45,
    variability: 0,
    frequencyShift: -1,
    qShift: 2,
    gain: -3,
    speedCurve: [
      { time: 0, value: 0, interpolation: "exp3" },
      { time: 2, value: 50 },
    ],
    deflectors: [{ x: -50, y: 0, frequency: 4000, q: 30, gain: -2 }],
  },
};

const point = (x, y) => element("Point", element("XPos", x), element("YPos", y));
const PATH = element(
  "Path",
  element("Path2D", element("PointList", point(-30, 10), point(20, 10))),
);
export const WOOSH = {
  id: 120,
  block: join([
    [f32(0.4, 0.1), u16(1), f32(10, 1, 1, 1), u16(1), f32(0.2, 3), u8(false), u16(4)],
    [value(5, 0, true), value(0), value(0), value(0, 0, true), u16(2)],
    [u16(3), f32(100, 1, 0), f32(200, 3, -3), f32(400, 9, -6)],
    [u16(2), stored(26, [0, 0, 9], [0.3, 0], [0.4, -96.3]), stored(0, [0, 0], [0.4, 90])],
    [u16(2), f32(0.5), f32(0, -0.3, 0.1), f32(0.5, 0.2, 0.1)],
  ]),
  values: {
    Duration: 0.4,
    DurationRandom: 0.1,
    NoiseColor: 1,
    DistanceAttenuation: false,
    SpeedPointTimeRandom: 0.2,
    SpeedPointSpeedRandom: 3,
    Oversampling: 4,
    Speed: 5,
    SpeedAutomate: true,
    GainOffsetAutomate: true,
  },
  more:
    element(
      "PluginData",
      element(
        "WooshData",
        curves({
          Speed: [
            [0, 0],
            [0.4, 90],
          ],
          GainOffset: [
            [0, 0],
            [0.3, 0],
            [0.4, -96.3],
          ],
        }),
        PATH,
      ),
    ) +
    deflectors(
      { Frequency: 100, QFactor: 1, SectionRatio: 2 },
      { Frequency: 400, QFactor: 9, Gain: -6, Anchor: true },
    ),
  json: {
    type: "woosh",
    duration: 0.4,
    durationRandom: 0.1,
    noiseColor: "pink",
    attenuationOn: false,
    pointTimeRandom: 0.2,
    pointSpeedRandom: 3,
    oversampling: 4,
    speed: 5,
    speedCurve: [
      { time: 0, value: 0 },
      { time: 0.4, value: 90 },
    ],
    gainCurve: [0, 0.3, 0.4].map((time) => ({ time, value: time < 0.4 ? 0 : -96.3 })),
    deflectors: [
      { frequency: 100, q: 1, gain: 0 },
      { frequency: 200, q: 3, gain: -3 },
      { frequency: 400, q: 9, gain: -6, anchor: true },
    ],
    path: [
      { x: -30, y: 10 },
      { x: 20, y: 10 },
    ],
  },
};

export const MASTERING = {
  id: 186,
  block: join([
    [u8(1, 1, 1, 1), u32(1), u8(1, 1, 1, 1, 0, 0), u32(3), f32(5000, -2, 3), new Uint8Array(80)],
    [u32(2, 2), f32(40), u8(1, 1, 1, 1, 1), f32(300, 1000, 6000)],
    [f32(-5, 2, 0.02, 0.3, 0, 1), f32(0, 1, 0.01, 0.1, 4, 0), new Uint8Array(48)],
    [f32(-6, -12), new Uint8Array(40), u32(2), f32(-1, 0.5, 0.2, 6), u8(0)],
  ]),
  values: {
    paramEqNumBands: 1,
    paramBand1FilterMode: 3,
    paramBand1Frequency: 5000,
    paramBand1Gain: -2,
    paramBand1Resonance: 3,
    compressorNumBands: 2,
    compressorLinkMode: 2,
    compressorLinkStrength: 40,
    compressorLinkStereoPairs: true,
    compressorCrossoverFrequency1: 300,
    compressorBand1Threshold: -5,
    compressorBand1Ratio: 2,
    compressorBand1Attack: 0.02,
    compressorBand1Release: 0.3,
    compressorBand1Knee: 1,
    compressorBand2MakeupGain: 4,
    masterVolumeChannel1: -6,
    masterVolumeChannel2: -12,
    limiterMode: 2,
    limiterThreshold: -1,
    limiterAttack: 0.5,
    limiterRelease: 0.2,
    limiterOutputGain: 6,
    limiterLinkChannels: false,
  },
  json: {
    type: "masteringSuite",
    eqCount: 1,
    eq1Type: "peaking",
    eq1Frequency: 5000,
    eq1Gain: -2,
    eq1Q: 3,
    bandCount: 2,
    linkMode: "partial",
    linkStrength: 40,
    linkPairs: true,
    crossover1: 300,
    band1Threshold: -5,
    band1Ratio: 2,
    band1Attack: 0.02,
    band1Release: 0.3,
    band1Knee: 1,
    band2Gain: 4,
    volume1: -6,
    volume2: -12,
    limiterMode: "advanced",
    limiterThreshold: -1,
    limiterAttack: 0.5,
    limiterRelease: 0.2,
    limiterGain: 6,
    limiterLink: false,
  },
};

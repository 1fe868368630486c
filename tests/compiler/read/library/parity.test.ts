import { describe, expect, test } from "vitest";
import { compile } from "../../../../compiler/index.ts";
import { nameToId } from "../../../../compiler/model/names.ts";
import { f32, gain, join, u32, writeTitle } from "../../../support/bank-writer/index.ts";
import { folderOf } from "../../../support/inputs.ts";
import { playable, refusals, saveLibrary, stereoWav } from "../../../support/libraries.ts";
import { RATE, rms, sine } from "../../../support/rig.ts";
import { stereo } from "../../../support/timeline.ts";

const [low, high, mid] = [220, 1500, 660].map((hertz) => sine(hertz, RATE / 4).map((x) => x / 4));
const FILES = { "low.wav": stereoWav(low), "high.wav": stereoWav(high), "mid.wav": stereoWav(mid) };
const media = { low: "low.wav", high: "high.wav", mid: "mid.wav" };
const sound = (mediaId, more = {}) => ({ type: "sound", mediaId, release: 0.01, ...more });
const line = (...points) => points.map(([x, value]) => ({ x, value }));
const gains = (...points) => points.map(([x, level]) => ({ x, gain: level }));
const straight = (...points) => ({ points, scaling: "none" });
const cut = (level) => ({ type: "gain", gain: level });

/** One looping sound, as each of the two writes it. */
const hum = (bank = {}, library = {}, titles = [{}, {}]) => ({
  bank: {
    nodes: [stereo("hum", low, { loops: 0, ...bank })],
    ...titles[0],
    events: { go: "hum", ...titles[0].events },
  },
  library: {
    nodes: { hum: sound("low", { loop: true, ...library }) },
    events: { go: "hum" },
    ...titles[1],
  },
});
const acting = (bankActions, actions, bank = {}, library = {}, titles = [{}, {}]) => ({
  ...hum(bank, library, [
    {
      ...titles[0],
      events: Object.fromEntries(bankActions.map((each, at) => [`act${at}`, [each]])),
    },
    { ...titles[1], programs: Object.fromEntries(actions.map((each, at) => [`act${at}`, [each]])) },
  ]),
  cues: actions.map((_, at) => `${0.3 * (at + 1)} post act${at}`),
});
const bySpeed = [
  { rtpcs: [{ property: "volume", parameter: "speed", ...straight([0, 0], [1, -96]) }] },
  { rtpcCurves: [{ rtpc: "speed", points: line([0, 0], [1, -96]) }] },
];
const twoTones = { a: sound("low"), b: sound("high"), c: sound("mid") };
const three = (more = {}) =>
  [low, high, mid].map((samples, at) => stereo("abc"[at], samples, more));

const CASES = {
  "a virtual voice that resumes": {
    ...hum(
      { ...bySpeed[0], virtual: { belowThreshold: "virtual", onReturn: "resume" } },
      { ...bySpeed[1], virtual: { onReturn: "resume" } },
    ),
    cues: ["0.2 parameter speed=1", "0.5013 parameter speed=0"],
    without: (library) => delete library.nodes.hum.virtual,
  },
  "a voice that is killed under the project's threshold": {
    ...hum(
      { ...bySpeed[0], virtual: { belowThreshold: "kill" } },
      { ...bySpeed[1], virtual: { belowThreshold: "kill" } },
      [{ settings: { volumeThreshold: -30 } }, { projectSettings: { volumeThresholdDb: -30 } }],
    ),
    cues: ["0.2 parameter speed=0.5", "0.5 parameter speed=0"],
    without: (library) => delete library.projectSettings,
  },
  "a limit that makes voices virtual": {
    ...hum(
      {
        loops: 2,
        virtual: { belowThreshold: "virtual" },
        limit: { max: 1, global: true, discardsNewest: true, usesVirtualBehaviour: true },
      },
      {
        loop: undefined,
        playCount: 2,
        virtual: {},
        limit: { maxInstances: 1, behavior: "reject-newest", overLimit: "virtual" },
      },
    ),
    cues: ["0.3 post go"],
    without: (library) => delete library.nodes.hum.limit.overLimit,
  },
  "any property, with its range and its states": {
    ...hum(
      {
        makeUpGain: { value: -3, random: { min: -6, max: 0 } },
        panX: -60,
        positioning: { panner: "balanceFade" },
        states: { mood: { tense: { panX: 120 } } },
      },
      {
        properties: { makeUpGain: -3, panX: -60 },
        propertyRanges: { makeUpGain: { min: -6, max: 0 } },
        positioning: { panner: "balanceFade" },
        stateProperties: [{ group: "mood", cases: { tense: { properties: { panX: 120 } } } }],
      },
      [{ states: { mood: { defaultTransition: 0 } } }, {}],
    ),
    cues: ["0.3 state mood=tense"],
    without: (library) => (library.nodes.hum.stateProperties[0].cases.tense = {}),
  },
  "a path": {
    ...hum(
      {
        positioning: {
          listenerRelative: true,
          spatialisation: "position",
          automation: {
            relativeTo: "listener",
            order: "sequence",
            continuous: false,
            loops: false,
            transition: 0,
            paths: [
              {
                points: [
                  { x: -5, y: 0, z: 1, duration: 0.5 },
                  { x: 5, y: 0, z: 1, duration: 0 },
                ],
              },
            ],
          },
        },
      },
      {
        positioning: {
          automation: {
            paths: [
              {
                points: [
                  { x: -5, z: 1, durationMs: 500 },
                  { x: 5, z: 1 },
                ],
              },
            ],
          },
        },
      },
    ),
  },
  "an LFO that a parameter deepens": {
    ...hum(
      { rtpcs: [{ property: "pitch", modulator: "wobble", ...straight([0, 0], [1, 400]) }] },
      { rtpcCurves: [{ property: "pitch", modulator: "wobble", points: line([0, 0], [1, 400]) }] },
      [
        {
          modulators: {
            wobble: {
              kind: "lfo",
              scope: "voice",
              frequency: 4,
              waveform: 1,
              depth: 25,
              rtpcs: [
                {
                  property: "depth",
                  parameter: "speed",
                  accumulation: "replace",
                  ...straight([0, 25], [1, 75]),
                },
              ],
            },
          },
        },
        {
          modulators: {
            wobble: {
              type: "lfo",
              frequency: 4,
              waveform: "triangle",
              depth: 25,
              rtpcCurves: [{ property: "depth", rtpc: "speed", points: line([0, 25], [1, 75]) }],
            },
          },
        },
      ],
    ),
    cues: ["0.4 parameter speed=1"],
  },
  "a parameter with a slew rate": {
    ...hum(bySpeed[0], bySpeed[1], [
      { parameters: { speed: { ramp: { kind: "slew", up: 0.5, down: 2 } } } },
      { parameters: { speed: { ramp: { type: "slew", up: 0.5, down: 2 } } } },
    ]),
    cues: ["0.1 parameter speed=0.3"],
    without: (library) => delete library.parameters,
  },
  "mute, seek and break": acting(
    [
      { kind: "mute", target: "hum" },
      { kind: "unmute", target: "hum", fade: 0.125 },
      { kind: "seek", target: "hum", position: 0.125, relative: true },
      { kind: "break", target: "hum" },
    ],
    [
      { kind: "mute", targetId: "hum" },
      { kind: "unmute", targetId: "hum", transitionMs: 125 },
      { kind: "seek", targetId: "hum", positionPercent: 12.5 },
      { kind: "break", targetId: "hum" },
    ],
  ),
  "Post Event": acting([{ kind: "postEvent", event: "go" }], [{ kind: "post-event", event: "go" }]),
  "actions on effects": acting(
    [
      { kind: "bypassEffect", target: "hum", slot: 0, bypassed: false },
      { kind: "setEffect", scope: "global", target: "hum", slot: 0, plugin: "deep" },
      { kind: "resetEffect", scope: "global", target: "hum", slot: "all" },
      { kind: "resetBypass", target: "hum", slot: 0 },
    ],
    [
      { kind: "bypass-effect", targetId: "hum", slots: [0], bypassed: false },
      { kind: "set-effect", targetId: "hum", effect: cut(-18) },
      { kind: "reset-effect", targetId: "hum" },
      { kind: "reset-bypass-effect", targetId: "hum", slots: [0] },
    ],
    { effects: [{ ...gain(-6), bypassed: true }] },
    { effects: [{ ...cut(-6), bypassed: true }] },
    [{ effects: { deep: gain(-18) } }, {}],
  ),
  "effects on the device": hum({}, {}, [
    { deviceEffects: [gain(-9)] },
    { deviceEffects: [cut(-9)] },
  ]),
  HDR: {
    bank: {
      buses: [{ name: "world", hdr: {}, hdrThreshold: -20, hdrRatio: 4, hdrRelease: 0.25 }],
      events: {
        go: stereo("a", low, { loops: 0, volume: -20, outputBus: "world" }),
        bang: stereo("b", high, { outputBus: "world" }),
      },
    },
    library: {
      buses: { world: { hdr: { thresholdDb: -20, ratio: 4, releaseMs: 250 } } },
      events: { go: "a", bang: "b" },
      nodes: {
        a: sound("low", { loop: true, gainDb: -20, bus: "world" }),
        b: sound("high", { bus: "world" }),
      },
    },
    cues: ["0.3 post bang"],
    without: (library) => delete library.buses.world.hdr,
  },
  "a mixer's volume, limit and stop": {
    bank: {
      nodes: [
        {
          kind: "actorMixer",
          name: "all",
          volume: -6,
          limit: { max: 2, global: true },
          children: three({ loops: 0 }),
        },
      ],
      events: { go: "a", b: "b", c: "c", hush: [{ kind: "stop", target: "all" }] },
    },
    library: {
      nodes: {
        all: { type: "mixer", gainDb: -6, limit: { maxInstances: 2 } },
        ...Object.fromEntries(
          Object.entries(twoTones).map(([key, node]) => [
            key,
            { ...node, loop: true, mixer: "all" },
          ]),
        ),
      },
      events: { go: "a", b: "b", c: "c" },
      programs: { hush: [{ kind: "stop", targetId: "all" }] },
    },
    cues: ["0.2 post b", "0.4 post c", "0.8 post hush"],
  },
  "a sequence that turns back": {
    bank: {
      events: {
        go: {
          kind: "randomSequence",
          order: "sequence",
          reversesAtEnd: true,
          continuous: true,
          loops: 0,
          transition: "none",
          children: three(),
        },
      },
    },
    library: {
      events: { go: "list" },
      nodes: {
        ...twoTones,
        list: {
          type: "sequence",
          reversesAtEnd: true,
          continuous: { loopCount: 0 },
          children: ["a", "b", "c"],
        },
      },
    },
  },
  "a driven switch whose child plays on": {
    bank: {
      switches: {
        gear: {
          drivenBy: {
            parameter: "speed",
            steps: [
              { x: 0, value: "slow" },
              { x: 5, value: "fast" },
            ],
          },
        },
      },
      events: {
        go: {
          kind: "switch",
          group: "gear",
          continuous: true,
          children: three({ loops: 0, onSwitch: { continuesAcrossChanges: true } }),
          cases: { slow: ["a", "b"], fast: ["a", "c"] },
        },
      },
    },
    library: {
      drivenSwitches: {
        gear: {
          rtpc: "speed",
          steps: [
            { x: 0, value: "slow" },
            { x: 5, value: "fast" },
          ],
        },
      },
      events: { go: "engine" },
      nodes: {
        ...Object.fromEntries(
          Object.entries(twoTones).map(([key, node]) => [key, { ...node, loop: true }]),
        ),
        engine: {
          type: "switch",
          group: "gear",
          continuous: {},
          cases: { slow: ["a", "b"], fast: ["a", "c"] },
          childSettings: { a: { continuesAcrossChanges: true } },
        },
      },
    },
    cues: ["0.4013 parameter speed=6"],
    without: (library) => delete library.nodes.engine.childSettings,
  },
  "a blend track": {
    bank: {
      events: {
        go: {
          kind: "blend",
          children: three({ loops: 0 }),
          tracks: [
            {
              crossfade: "speed",
              children: {
                a: [
                  [0, 1],
                  [1, 0],
                ],
                b: [
                  [0, 0],
                  [1, 1],
                ],
              },
              rtpcs: [{ property: "pitch", parameter: "speed", ...straight([0, 0], [1, 700]) }],
            },
          ],
        },
      },
    },
    library: {
      events: { go: "engine" },
      nodes: {
        ...Object.fromEntries(
          Object.entries(twoTones).map(([key, node]) => [key, { ...node, loop: true }]),
        ),
        engine: {
          type: "blend",
          children: ["a", "b", "c"],
          tracks: [
            {
              crossfade: { rtpc: "speed" },
              children: { a: gains([0, 1], [1, 0]), b: gains([0, 0], [1, 1]) },
              rtpcCurves: [{ property: "pitch", rtpc: "speed", points: line([0, 0], [1, 700]) }],
            },
          ],
        },
      },
    },
    cues: ["0.4 parameter speed=0.75"],
    without: (library) => delete library.nodes.engine.tracks[0].rtpcCurves,
  },
};

describe("a library sounds as a bank does, with", () => {
  test.each(Object.entries(CASES))("%s", async (_, { bank, library, cues = [], without }) => {
    const render = async (input) =>
      (await playable(input)).render(["0 post go", ...cues], { seconds: 1.6 });
    const saved = (json) => saveLibrary({ media, ...json }, FILES);
    const [wanted, found] = [
      await render(folderOf(writeTitle(bank))),
      await render(saved(library)),
    ];
    const distance = (samples) =>
      rms(new Float32Array(2 * RATE).map((_, at) => (wanted[at] ?? 0) - (samples[at] ?? 0)));
    expect(rms(wanted)).toBeGreaterThan(0.005);
    expect(found.length).toBe(wanted.length);
    expect(distance(found)).toBeLessThan(1e-5);
    if (!without) return;
    const lesser = structuredClone(library);
    without(lesser);
    expect(distance(await render(saved(lesser)))).toBeGreaterThan(1e-3);
  });
});

test("a clip follows its automation, and a generator can be a clip", async () => {
  const clips = [
    {
      source: { type: "sine", frequency: 1000, gain: 0, duration: 1 },
      srcDuration: 1000,
      automation: { volume: line([0, -6], [499, -6], [500, -18]) },
    },
  ];
  const music = {
    eventTargets: { go: ["bar"] },
    nodes: {
      bar: { type: "music-segment", children: ["tone"] },
      tone: { type: "music-track", clips },
    },
  };
  const left = await (await playable(saveLibrary({ music }))).render(["0 post go"], { seconds: 1 });
  const level = (from) => 20 * Math.log10(rms(left.subarray(from * RATE, (from + 0.2) * RATE)));
  // A full-scale sine is 3 dB down, and mono another 3 on each side.
  expect(level(0.2)).toBeCloseTo(-12.02, 1);
  expect(level(0.7)).toBeCloseTo(-24.02, 1);
});

test("dialogue events, external sources, streams, banks and custom plug-ins reach the code", async () => {
  const block = join([f32(0.5), u32(3)]);
  const library = {
    media,
    events: { radio: { play: "line", banks: ["Voices"] } },
    dialogueEvents: {
      greet: {
        argumentGroups: [{ groupId: "mood" }],
        cases: { calm: "a", "*": { nodeId: "b", probability: 50 } },
      },
    },
    nodes: {
      a: sound("low", { streamed: true }),
      b: sound("high"),
      line: {
        type: "sound",
        external: "message",
        effects: [
          { type: "custom", pluginId: "0x00AA1233", block: Buffer.from(block).toString("base64") },
        ],
      },
    },
  };
  const { title, exports, codes } = await playable(saveLibrary(library, FILES));
  expect(Object.keys(exports.Dialogues)).toEqual(["greet"]);
  expect(Object.keys(exports.ExternalSources)).toEqual(["message"]);
  expect(Object.keys(exports.Banks)).toContain("Voices");
  expect(title.dialogueEvents.get(nameToId("greet"))!.tree.paths).toEqual([
    { keys: [0], node: nameToId("b"), weight: 50, probability: 50 },
    { keys: [nameToId("calm")], node: nameToId("a"), weight: 50, probability: 100 },
  ]);
  expect(title.nodes.get(nameToId("a"))).toMatchObject({ source: { streamed: true } });
  expect(codes).toEqual(["WARN_UNKNOWN_PLUGIN"]);

  const plugins = { "0x00AA1233": { from: "./crusher.js", export: "crusher" } };
  const { files, report } = await compile(saveLibrary(library, FILES), {
    plugins,
    codec: "lossless",
  });
  expect(report.events).toMatchObject([{ name: "radio", support: "full" }]);
  expect([...files.values()].join().replace(/\s/g, "")).toContain(`block:[${[...block]}]`);
});

test.each([
  [
    { a: sound("low", { properties: { panX: 5 } }) },
    'sets panX, which needs its own "positioning.panner"',
  ],
  [{ a: sound("low", { properties: { userSend1Volume: -3 } }) }, 'needs its own "sends"'],
  [{ a: sound("low", { properties: { makeupGain: 3 } }) }, 'Did you mean "makeUpGain"?'],
  [{ a: sound("low", { mixer: "b" }), b: sound("low") }, "names a sound, where a mixer must be"],
  [
    { a: sound("low", { mixer: "m" }), m: { type: "mixer", mixer: "m" } },
    "closes a cycle of mixers",
  ],
  [
    {
      a: { type: "random", children: ["b"] },
      b: sound("low", { mixer: "m" }),
      m: { type: "mixer" },
    },
    'is on a child of "a"',
  ],
  [
    { a: { type: "blend", children: [], tracks: [{ children: { b: null } }] } },
    "is not one of the container's children",
  ],
  [
    { a: sound("low", { rtpcCurves: [{ modulator: "lfo", points: line([0, 0]) }] }) },
    'names the modulator "lfo"',
  ],
])("a setting that could do nothing is refused: %#", async (nodes, words) => {
  const saved = saveLibrary({ media, events: { go: "a" }, nodes }, FILES);
  expect(JSON.stringify(await refusals(compile(saved))).replaceAll('\\"', '"')).toContain(words);
});

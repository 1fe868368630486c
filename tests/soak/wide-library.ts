// The keys of a JSON library that `library.json` leaves out.
const sound = (more = {}) => ({ type: "sound", mediaId: "tone", ...more });
const line = (key: string, ...points: number[][]) => points.map(([x, y]) => ({ x, [key]: y }));
const cut = { type: "gain", gain: -6 };
const depth = [{ property: "depth", rtpc: "speed", points: line("value", [0, 25], [1, 75]) }];
const path = {
  points: [
    { x: -5, z: 1, durationMs: 100 },
    { x: 5, z: 1 },
  ],
};
const steps = [
  { x: 0, value: "slow" },
  { x: 0.5, value: "fast" },
];

export const wideLibrary = {
  media: { tone: "tone.wav", tune: "tune.mid" },
  projectSettings: { volumeThresholdDb: -60 },
  deviceEffects: [cut],
  parameters: { speed: { ramp: { type: "slew", up: 5, down: 2 } } },
  drivenSwitches: { gear: { rtpc: "speed", steps } },
  modulators: {
    wobble: { type: "lfo", frequency: 4, waveform: "triangle", depth: 25, rtpcCurves: depth },
  },
  buses: { world: { hdr: { thresholdDb: -20, ratio: 4, releaseMs: 250 } } },
  nodes: {
    all: { type: "mixer", gainDb: -6, bus: "world", limit: { maxInstances: 4 } },
    hum: sound({
      mixer: "all",
      playCount: 2,
      virtual: { onReturn: "resume" },
      limit: { maxInstances: 1, behavior: "reject-newest", overLimit: "virtual" },
      properties: { makeUpGain: -3, panX: -60 },
      propertyRanges: { makeUpGain: { min: -6, max: 0 } },
      positioning: { panner: "balanceFade" },
      stateProperties: [{ group: "mood", cases: { tense: { properties: { panX: 120 } } } }],
      effects: [{ ...cut, bypassed: true }],
      rtpcCurves: [
        { property: "pitch", modulator: "wobble", points: line("value", [0, 0], [1, 400]) },
      ],
    }),
    flying: sound({ streamed: true, positioning: { automation: { paths: [path] } } }),
    organ: sound({ loop: true, midi: { rootNote: 48 } }),
    ...Object.fromEntries([..."abcdef"].map((name) => [name, sound()])),
    list: {
      type: "sequence",
      reversesAtEnd: true,
      continuous: { loopCount: 0 },
      children: ["a", "b"],
    },
    gears: {
      type: "switch",
      group: "gear",
      continuous: {},
      cases: { slow: ["c"], fast: ["c", "d"] },
      childSettings: { c: { continuesAcrossChanges: true } },
    },
    layers: {
      type: "blend",
      children: ["e", "f"],
      tracks: [
        {
          crossfade: { rtpc: "speed" },
          children: { e: line("gain", [0, 1], [1, 0]), f: line("gain", [0, 0], [1, 1]) },
        },
      ],
    },
  },
  events: {
    hum: { play: "hum", banks: ["Voices"] },
    ...Object.fromEntries(["flying", "list", "gears", "layers"].map((name) => [name, name])),
  },
  programs: {
    adjust: [
      { kind: "mute", targetId: "hum" },
      { kind: "unmute", targetId: "hum", transitionMs: 125 },
      { kind: "seek", targetId: "hum", positionPercent: 12.5 },
      { kind: "break", targetId: "list" },
      { kind: "post-event", event: "hum" },
      { kind: "bypass-effect", targetId: "hum", slots: [0], bypassed: false },
      { kind: "set-effect", targetId: "hum", effect: cut },
      { kind: "reset-effect", targetId: "hum" },
    ],
  },
  dialogueEvents: {
    greet: {
      argumentGroups: [{ groupId: "mood" }],
      cases: { calm: "hum", "*": { nodeId: "flying", probability: 50 } },
    },
  },
  music: {
    eventTargets: { song: ["bar"] },
    nodes: {
      bar: {
        type: "music-segment",
        children: ["sine", "notes"],
        midiTarget: "organ",
        midiTempo: "file",
      },
      sine: {
        type: "music-track",
        clips: [
          {
            source: { type: "sine", frequency: 1000, gain: -12, duration: 1 },
            srcDuration: 400,
            automation: { volume: line("value", [0, -6], [200, -18]) },
          },
        ],
      },
      notes: { type: "music-track", clips: [{ sourceId: "tune", beginTrimOffset: 10 }] },
    },
  },
};

import { gain, parametricEq, type NodeSpec, type TitleSpec } from "./bank-writer/index.ts";
import { compressor, delay, EFFECTS, SOURCES } from "./plugin-blocks.ts";

/** A tone of whole cycles, at a low rate so that it is small. */
function tone(cycles: number, seconds: number, sampleRate = 8000) {
  const frames = Math.round(seconds * sampleRate);
  const samples = Float32Array.from(
    { length: frames },
    (_, frame) => 0.25 * Math.sin((2 * Math.PI * cycles * frame) / frames),
  );
  return { samples, sampleRate, file: `${cycles}-${frames}.wav` };
}

const [low, middle, high] = [tone(4, 0.02), tone(12, 0.03), tone(32, 0.04)];

const curve = (property, input, from: number, to: number): any => ({
  property,
  ...input,
  scaling: "none",
  points: [
    [0, from],
    [1, to],
  ],
});
const bySpeed = { parameter: "speed" };
const children = () => [{ ...low }, { ...middle }, { ...high }];

const playlist = (name: string, transition, settings = {}): NodeSpec => ({
  kind: "randomSequence",
  name,
  continuous: true,
  transition,
  transitionDuration: 0.01,
  outputBus: "sfx",
  children: children(),
  ...settings,
});

const segment = (name: string, clip): any => ({
  kind: "musicSegment",
  name,
  children: [{ kind: "musicTrack", clips: [clip] }],
});

const nodes: NodeSpec[] = [
  {
    name: "shot",
    ...high,
    markers: [{ frame: 80, label: "hit" }],
    outputBus: "sfx",
    pitch: { value: 0, random: { min: -200, max: 200 } },
    limit: { max: 4, global: true },
    userSends: ["hall"],
    states: { mood: { tense: { volume: -6, lowPass: 30 } } },
  },
  {
    name: "engine",
    ...middle,
    loops: 0,
    outputBus: "sfx",
    usesGameSends: true,
    limit: { max: 2, global: true, usesVirtualBehaviour: true },
    virtual: { belowThreshold: "virtual", onReturn: "fromElapsed" },
    positioning: { spatialisation: "position", attenuation: "near" },
    rtpcs: [curve("pitch", bySpeed, 0, 700), curve("volume", { modulator: "wobble" }, -6, 0)],
  },
  {
    name: "echo",
    ...low,
    effects: [parametricEq([{ type: "peaking", frequency: 200, gain: 3 }]), delay(0.02, 0, 50)],
    rtpcs: [curve("volume", { modulator: "swell" }, -20, 0)],
  },
  { name: "beep", plugin: SOURCES.sine, volume: -12, limit: { max: 2, global: true } },
  { name: "wind", ...tone(1100, 11, 500), limit: { max: 2, global: true } },
  { name: "radio", external: "message" },
  { name: "line", outputBus: "voice", localised: { English: { ...low }, French: { ...high } } },
  { kind: "randomSequence", name: "step", globalHistory: false, children: children() },
  { kind: "randomSequence", name: "scale", order: "sequence", children: children() },
  playlist("faded", "crossfadePower"),
  playlist("spaced", "delay", { order: "sequence", resetsOnPlay: false }),
  playlist("chain", "sampleAccurate", { order: "sequence", effects: [compressor(-30, 2)] }),
  playlist("gun", "triggerRate", { loops: 0, transitionDuration: 0.05 }),
  {
    kind: "switch",
    name: "floor",
    group: "surface",
    defaultValue: "wood",
    continuous: true,
    cases: { wood: { ...low }, stone: { ...high, onSwitch: { fadeIn: 0.01, fadeOut: 0.01 } } },
  },
  {
    kind: "blend",
    name: "crowd",
    children: [{ name: "murmur", ...low }, { ...middle }],
    tracks: [{ crossfade: "speed", children: { murmur: curve("volume", {}, 1, 0).points } }],
  },
  {
    kind: "musicSwitch",
    name: "score",
    outputBus: "music",
    groups: ["mood"],
    paths: { "*": "theme", tense: "battle" },
    meter: { tempo: 600 },
    rules: [{ exitAt: "nextBeat", fadeOut: { time: 0.02, offset: 0.02 } }],
    stingers: [{ trigger: "hit", segment: "sting" }],
    children: [
      {
        kind: "musicPlaylist",
        name: "theme",
        root: { loops: 0, items: ["verse", "chorus"] },
        children: [segment("verse", tone(44, 0.2)), segment("chorus", tone(66, 0.2))],
      },
      segment("battle", tone(88, 0.2)),
      segment("sting", high),
    ],
  },
];

const on = (target: string, kind, settings = {}) => [{ kind, target, ...settings }];

/** Short sounds that between them use most of the kernel. Each top node has an event of its name. */
export const busyTitle: TitleSpec = {
  settings: { maxVoices: 64, volumeThreshold: -50 },
  parameters: { speed: { defaultValue: 0.5, ramp: { kind: "slew", up: 20, down: 20 } } },
  states: { mood: { values: ["calm", "tense"], defaultTransition: 0.05 } },
  switches: { surface: ["wood", "stone"] },
  effects: { quiet: gain(-9) },
  modulators: {
    wobble: { kind: "lfo", frequency: 8, scope: "object" },
    swell: { kind: "envelope", attack: 0.01, decay: 0.01, sustainTime: 0.01, release: 0.01 },
  },
  attenuations: {
    near: {
      curves: {
        dryVolume: [
          [0, 0],
          [40, -Infinity],
        ],
      },
    },
  },
  buses: [
    { name: "sfx", hdr: {}, hdrThreshold: -6, hdrRatio: 4, effects: [gain(-1)] },
    { name: "voice", ducks: [{ bus: "music", fadeOut: 0.02, fadeIn: 0.02 }], duckRecovery: 0.01 },
    { name: "music" },
    { name: "hall", kind: "auxBus", effects: [EFFECTS.matrixReverb.active] },
  ],
  nodes,
  dialogueEvents: { greet: { groups: ["surface"], paths: { "*": "line", stone: "shot" } } },
  events: {
    ...Object.fromEntries(nodes.map(({ name }) => [name, name])),
    later: [
      { kind: "play", node: "step", delay: 0.02, fade: 0.01, probability: 80 },
      { kind: "postEvent", event: "shot", delay: 0.03 },
    ],
    syncs: [
      { kind: "setState", group: "mood", value: "tense" },
      { kind: "setSwitch", group: "surface", value: "stone" },
      { kind: "setParameter", parameter: "speed", value: 1, fade: 0.05 },
      { kind: "trigger", trigger: "hit" },
    ],
    adjust: [
      ...on("engine", "setProperty", { property: "volume", value: -6, fade: 0.02 }),
      ...on("step", "mute"),
      ...on("echo", "bypassEffect", { slot: 0 }),
      ...on("sfx", "setEffect", { slot: 0, plugin: "quiet" }),
      ...on("wind", "seek", { position: 6 }),
    ],
    restore: [
      ...on("engine", "resetProperty", { property: "volume" }),
      ...on("step", "unmute"),
      ...on("echo", "resetBypass", { slot: 0 }),
      ...on("sfx", "resetEffect", { slot: 0 }),
      ...on("step", "resetPlaylist"),
      ...on("echo", "releaseEnvelope"),
    ],
    hold: [{ kind: "pause" }, { kind: "resume", master: true, delay: 0.03, scope: "object" }],
    release: [{ kind: "resume", master: true }],
    leave: [{ kind: "break" }],
    hush: [{ kind: "stop", fade: 0.02 }],
  },
};

import { everyFeature } from "../support/bank-writer/every-feature.ts";
import type { TitleSpec } from "../support/bank-writer/index.ts";
import { busyTitle } from "../support/busy-title.ts";
import { EFFECTS, SOURCES } from "../support/plugin-blocks.ts";

const tone = {
  samples: Float32Array.from({ length: 4000 }, (_, frame) => Math.sin(frame / 2) / 2),
  sampleRate: 8000,
  file: "tone.wav",
};
const line = (from: number, to: number): any => [
  [0, from],
  [1, to],
];
const two = { wood: { ...tone }, stone: { ...tone, volume: -6 } };

/** What the busy title lacks. */
const events: TitleSpec["events"] = {
  layered: { kind: "blend", children: [{ ...tone }, { ...tone, pitch: 700 }] },
  swelling: {
    kind: "blend",
    continuous: true,
    children: [{ name: "swollen", ...tone }],
    tracks: [{ crossfade: "speed", children: { swollen: line(0, 1) } }],
  },
  switched: {
    kind: "switch",
    group: "surface",
    defaultValue: "stone",
    cases: structuredClone(two),
  },
  geared: {
    kind: "switch",
    group: "gear",
    cases: { low: { ...tone, onSwitch: { firstOnly: true } } },
  },
  timed: { ...tone, rtpcs: [{ property: "volume", modulator: "clock", points: line(-20, 0) }] },
  ranged: { ...tone, rtpcs: [{ property: "lowPass", parameter: "range", points: line(0, 60) }] },
  panned: { ...tone, panX: -50, positioning: { panner: "balanceFade" }, priority: 70, limit: 2 },
  aimed: { ...tone, positioning: { spatialisation: "position", attenuation: "beam" } },
  flying: {
    ...tone,
    positioning: {
      spatialisation: "position",
      automation: {
        paths: [
          {
            points: [
              { x: -5, y: 0, z: 5, duration: 0.5 },
              { x: 5, y: 0, z: 5, duration: 0 },
            ],
          },
        ],
      },
    },
  },
  measured: { ...tone, outputBus: "sfx", normalisesLoudness: true, tracksHdrEnvelope: true },
  folded: { ...tone, outputBus: "mono", lowPass: 20, outputBusLowPass: 40 },
  stateless: [
    { kind: "disableStates", target: "shot" },
    { kind: "play", node: "shot" },
  ],
  groove: {
    kind: "musicSegment",
    states: { pace: { fast: { playbackSpeed: 2, volume: -3 } } },
    statesChangeAt: { pace: "nextBeat" },
    children: [
      {
        kind: "musicTrack",
        clips: [
          { ...tone, automation: { volume: line(0, -20) } },
          { ...tone, subTrack: 1 },
        ],
        switching: { group: "surface", defaultValue: "wood", values: ["wood", "stone"] },
      },
    ],
  },
};

/** What the frozen output was compiled from: small, and using all the constructors that it can. */
export const wideTitle: TitleSpec = {
  ...busyTitle,
  settings: { ...everyFeature.settings, ...busyTitle.settings },
  parameters: { ...busyTitle.parameters, range: { builtIn: "distance" } },
  states: { ...busyTitle.states, pace: { values: ["slow", "fast"], defaultTransition: 0 } },
  switches: { ...busyTitle.switches, ...everyFeature.switches },
  modulators: { ...busyTitle.modulators, clock: { kind: "time", duration: 0.3 } },
  attenuations: { ...busyTitle.attenuations, beam: everyFeature.attenuations!.near },
  buses: [...busyTitle.buses!, { name: "mono", channels: 1 }],
  events: {
    ...busyTitle.events,
    ...events,
    ...Object.fromEntries(Object.entries(SOURCES).map(([name, plugin]) => [name, { plugin }])),
    ...Object.fromEntries(
      Object.entries(EFFECTS).map(([name, { active }]) => [name, { ...tone, effects: [active] }]),
    ),
  },
};

/** What only a JSON library can say. */
export const wideLibrary = {
  sfx: {
    events: { limited: { play: ["placed", "gap"], limit: { maxInstances: 1 } } },
    nodes: {
      placed: { type: "sound", source: { type: "sine", frequency: 440 }, spatial: true },
      gap: { type: "silence" },
    },
  },
};

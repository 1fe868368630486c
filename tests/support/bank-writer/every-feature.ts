import { f32, gain, MASTER_BUS, parametricEq, type TitleSpec, u8 } from "./index.ts";

const samples = Float32Array.of(0, 0.25, 0.5, -0.5, -1, 0.125, 0, 0);
const second = new Float32Array(1000);
const clip = { samples: second, sampleRate: 1000 };
const range = (value: number, min: number, max: number) => ({ value, random: { min, max } });

/** A title that uses all that the writer can write, with a different value in each field. */
export const everyFeature: TitleSpec = {
  settings: {
    volumeThreshold: -60,
    maxVoices: 40,
    filters: "highest",
    obstacleCurves: {
      obstructionLowPass: null,
      occlusionHighPass: [
        [0, 0],
        [100, 30],
      ],
    },
  },
  parameters: {
    speed: { defaultValue: 3, ramp: { kind: "slew", up: 10, down: 20 } },
    range: { builtIn: "distance", ramp: { kind: "filter", up: 0.5, down: 0.25 } },
    health: 100,
  },
  states: {
    mood: {
      values: ["calm"],
      defaultTransition: 0.5,
      transitions: [{ from: "calm", to: "tense", time: 2 }],
    },
  },
  switches: {
    gear: {
      drivenBy: {
        parameter: "speed",
        steps: [
          { x: 0, value: "low" },
          { x: 50, value: "high" },
        ],
      },
    },
  },
  effects: {
    tone: {
      ...parametricEq([{ type: "peaking", frequency: 800, gain: 6, q: 2 }], -1),
      rtpcs: [
        {
          property: 2,
          parameter: "speed",
          accumulation: "replace",
          scaling: "log",
          points: [
            [0, 100],
            [1, 10_000],
          ],
        },
      ],
      states: { mood: { tense: { 1: -3 } } },
    },
    foreign: {
      pluginType: 0x00071233,
      block: u8(1, 2, 3),
      media: { 77: u8(9, 9, 9, 9) },
      rtpcs: [{ property: 300, parameter: "speed", points: [[0, 1]] }],
    },
  },
  deviceEffects: [gain(-1)],
  attenuations: {
    near: {
      curves: {
        dryVolume: [
          [0, 0],
          [50, -Infinity],
        ],
        userSendVolume: null,
        spread: [
          [0, 100, "exp1"],
          [50, 0],
        ],
        occlusionLowPass: [
          [0, 0],
          [100, 70],
        ],
      },
      heightSpread: false,
      cone: { inner: 60, outer: 200, volume: -9, lowPass: 20, highPass: 10 },
      rtpcs: [{ property: "coneLowPass", parameter: "speed", points: [[0, 5]] }],
    },
  },
  modulators: {
    wobble: {
      kind: "lfo",
      scope: "global",
      depth: range(80, -5, 5),
      frequency: 4,
      waveform: 2,
      smoothing: 10,
      pulseWidth: 25,
      initialPhase: 90,
      attack: 0.5,
      rtpcs: [
        {
          property: "frequency",
          parameter: "speed",
          points: [
            [0, 1],
            [1, 8],
          ],
        },
      ],
    },
    swell: {
      kind: "envelope",
      scope: "voice",
      stopsPlayback: false,
      trigger: "noteOff",
      attack: 0.25,
      attackCurve: 30,
      decay: 0.75,
      sustainLevel: 60,
      sustainTime: 2,
      release: 1.5,
    },
    clock: { kind: "time", duration: 3, loops: 2, playbackRate: 0.5, initialDelay: 1 },
  },
  buses: [
    { name: MASTER_BUS, busVolume: -1 },
    {
      name: "world",
      volume: -2,
      channels: 2,
      hdrThreshold: -12,
      hdrRatio: 4,
      hdrRelease: 0.5,
      hdr: { exponentialRelease: false, output: { parameter: "window", min: -6, max: 24 } },
      limit: { max: 9, discardsNewest: true, ignoresParent: true },
      ducks: [
        {
          bus: "score",
          volume: -9,
          fadeOut: 0.25,
          fadeIn: 0.75,
          curve: "sine",
          property: "busVolume",
        },
      ],
      duckRecovery: 0.5,
      maxDuck: -20,
      effects: [null, "tone"],
      userSends: ["hall"],
      rtpcs: [
        {
          property: "busVolume",
          parameter: "health",
          scaling: "none",
          points: [
            [0, -12],
            [100, 0],
          ],
        },
      ],
      states: { mood: { tense: { busVolume: -4 } } },
      statesChangeAt: { mood: "nextBar" },
      children: [{ name: "hall", kind: "auxBus" }],
    },
    { name: "score" },
  ],
  nodes: [
    {
      kind: "actorMixer",
      name: "mixer",
      outputBus: "world",
      usesGameSends: true,
      effects: [gain(-2)],
      priority: 60,
      children: [
        { name: "bare", samples },
        {
          name: "rich",
          samples: [samples, samples.toReversed()],
          sampleRate: 22_050,
          loopPoints: { start: 2, end: 6 },
          markers: [
            { frame: 1, label: "go" },
            { frame: 5, label: "end" },
          ],
          loops: range(3, -1, 2),
          volume: range(-6, -1, 2),
          pitch: 300,
          lowPass: 20,
          highPass: 10,
          makeUpGain: 2,
          initialDelay: 0.25,
          priority: 70,
          priorityDistanceOffset: -20,
          userSend1Volume: -7,
          userSend1LowPass: 11,
          userSend1HighPass: 12,
          gameSendVolume: -8,
          outputBusVolume: -9,
          outputBusLowPass: 13,
          outputBusHighPass: 14,
          panX: -50,
          spatialMix: 75,
          outputBus: "score",
          userSends: [null, "hall"],
          usesGameSends: false,
          reflectionsBus: "hall",
          effects: [
            { shareSet: "tone", bypassed: true },
            null,
            { ...gain(-3), name: "trim", rendered: true },
          ],
          bypassAllEffects: true,
          limit: { max: 4, global: true, usesVirtualBehaviour: true },
          virtual: { belowThreshold: "virtual", onReturn: "resume" },
          normalisesLoudness: true,
          tracksHdrEnvelope: true,
          positioning: {
            panner: "balanceFade",
            spatialisation: "positionAndOrientation",
            attenuation: "near",
            holdEmitter: true,
            diffraction: true,
            automation: {
              relativeTo: "listener",
              order: "random",
              continuous: true,
              loops: true,
              transition: 0.5,
              paths: [
                {
                  points: [
                    { x: 1, y: 2, z: 3, duration: 0.25 },
                    { x: 4, y: 5, z: 6, duration: 0 },
                  ],
                },
                { points: [{ x: 7, y: 8, z: 9, duration: 0 }], randomRange: { x: 1, y: 2, z: 3 } },
              ],
            },
          },
          rtpcs: [
            {
              property: "volume",
              parameter: "speed",
              points: [
                [0, -20, "sCurve"],
                [1, 20],
              ],
            },
            {
              property: "lowPass",
              modulator: "wobble",
              points: [
                [0, 0],
                [1, 40],
              ],
            },
          ],
          states: { mood: { calm: { volume: -3, pitch: -100 }, tense: { lowPass: 30 } } },
        },
      ],
    },
    { name: "streamed", samples, storage: "streamed", format: "float32" },
    { name: "prefetched", samples, storage: "prefetched" },
    { name: "silence", plugin: { name: "pause", pluginType: 0x00650002, block: f32(2, 0, 0) } },
    { name: "outside", external: "voice_slot" },
    {
      name: "line",
      localised: { English: { samples }, French: { samples: second, file: "ligne.wav" } },
    },
    {
      kind: "randomSequence",
      name: "shuffled",
      order: "shuffle",
      avoidRepeats: 2,
      globalHistory: false,
      continuous: true,
      loops: range(4, -1, 1),
      transition: "crossfadePower",
      transitionDuration: range(0.5, -0.25, 0.125),
      children: [{ samples, weight: 25 }, { samples }],
    },
    {
      kind: "randomSequence",
      name: "ordered",
      order: "sequence",
      reversesAtEnd: true,
      resetsOnPlay: false,
      playlist: ["b", "a", "b"],
      children: [
        { name: "a", samples },
        { name: "b", samples },
      ],
    },
    {
      kind: "switch",
      name: "by_mood",
      group: "mood",
      defaultValue: "calm",
      continuous: true,
      cases: {
        calm: {
          name: "soft",
          samples,
          onSwitch: {
            firstOnly: true,
            continuesAcrossChanges: false,
            playsToEnd: true,
            fadeIn: 0.25,
            fadeOut: 0.5,
          },
        },
        tense: ["soft", { name: "hard", samples }],
      },
    },
    {
      kind: "blend",
      name: "layers",
      continuous: true,
      children: [{ name: "idle", samples }],
      tracks: [
        {
          crossfade: "speed",
          children: {
            idle: [
              [0, 1, "sine"],
              [10, 0],
            ],
          },
          rtpcs: [{ property: "pitch", parameter: "speed", points: [[0, 50]] }],
        },
      ],
    },
    {
      kind: "musicSwitch",
      name: "music",
      outputBus: "score",
      groups: ["mood", "gear"],
      continuesAcrossChanges: false,
      paths: { "calm/*": "list", "calm/high": null, "*/low": "sting" },
      meter: { tempo: 90, beatsPerBar: 3, beatValue: 8, gridPeriod: 2, gridOffset: 0.5 },
      stingers: [
        {
          trigger: "hit",
          segment: "sting",
          playAt: "nextCustomCue",
          cueFilter: "drop",
          dontRepeatFor: 3,
          allowsNextSegment: false,
        },
      ],
      rules: [
        {
          sources: ["list", "nothing"],
          destinations: ["sting"],
          exitAt: "nextBeat",
          exitCueFilter: "drop",
          playsPostExit: false,
          fadeOut: { time: 1, curve: "exp3", offset: 0.5 },
          fadeIn: { time: 2, curve: "log3", offset: -0.25 },
          syncTo: "randomCustomCue",
          entryCueFilter: "rise",
          matchesSourceCueName: true,
          jumpItem: "again",
          playsPreEntry: false,
          bridge: {
            segment: "verse",
            fadeIn: { time: 0.125 },
            fadeOut: { time: 0.75 },
            playsPreEntry: false,
          },
        },
      ],
      children: [
        {
          kind: "musicSegment",
          name: "sting",
          children: [
            {
              kind: "musicTrack",
              name: "notes",
              midiTarget: "bare",
              clips: [{ midi: u8(1, 2, 3, 4), sourceDuration: 2 }],
            },
          ],
        },
        {
          kind: "musicPlaylist",
          name: "list",
          playbackSpeed: 2,
          root: {
            name: "top",
            loops: 0,
            items: [
              {
                name: "pick",
                mode: "randomStep",
                shuffles: true,
                avoidRepeats: 2,
                items: [{ name: "again", segment: "verse", weight: 10, loops: range(2, -1, 3) }],
              },
              "verse",
            ],
          },
          children: [
            {
              kind: "musicSegment",
              name: "verse",
              entry: 0.25,
              exit: 1.25,
              cues: [{ time: 0.75, name: "drop" }],
              children: [
                { kind: "musicTrack", name: "empty", mode: "random", clips: [] },
                {
                  kind: "musicTrack",
                  name: "drums",
                  lookAhead: 0.25,
                  clips: [
                    {
                      ...clip,
                      playAt: 1,
                      beginTrim: 0.125,
                      endTrim: -0.25,
                      automation: {
                        volume: [
                          [0, 0],
                          [0.5, -20],
                        ],
                        fadeIn: [
                          [0, 0, "sine"],
                          [0.25, 1],
                        ],
                      },
                    },
                    { event: "simple", subTrack: 1, playAt: 0.5 },
                  ],
                  switching: {
                    group: "gear",
                    defaultValue: "low",
                    values: ["low", "high"],
                    exitAt: "nextBar",
                    cueFilter: "drop",
                    fadeOut: { time: 0.5 },
                    fadeIn: { time: 0.25, offset: -0.25 },
                  },
                },
              ],
            },
          ],
        },
      ],
    },
  ],
  events: {
    simple: "bare",
    speak: "line",
    all: [
      {
        kind: "play",
        node: "rich",
        delay: range(0.5, -0.25, 0.125),
        fade: 2,
        curve: "log1",
        probability: 75,
      },
      { kind: "postEvent", event: "simple" },
      { kind: "trigger", trigger: "hit" },
      { kind: "setState", group: "mood", value: "tense" },
      { kind: "setSwitch", group: "gear", value: "high" },
      {
        kind: "setParameter",
        parameter: "speed",
        value: range(5, -1, 2),
        relative: true,
        bypassesRamp: true,
      },
      { kind: "resetParameter", parameter: "speed", scope: "global" },
      { kind: "stop", scope: "global", exceptions: ["rich", "score"], dialogue: false },
      { kind: "pause", target: "world", delayedResumes: false },
      { kind: "resume", master: true, stateTransitions: false },
      { kind: "break", target: "rich" },
      { kind: "mute", target: "rich" },
      { kind: "unmute" },
      { kind: "releaseEnvelope", target: "rich" },
      { kind: "resetPlaylist", target: "ordered" },
      { kind: "enableStates", target: "rich" },
      { kind: "disableStates", target: "rich" },
      { kind: "seek", target: "rich", position: 1.5, snapsToMarker: true },
      { kind: "seek", target: "rich", position: range(0.25, 0, 0.5), relative: true },
      ...(["volume", "pitch", "lowPass", "highPass", "busVolume"] as const).flatMap((property) => [
        {
          kind: "setProperty",
          property,
          target: "world",
          value: 7,
          relative: property === "pitch",
        } as const,
        { kind: "resetProperty", property, target: "world" } as const,
      ]),
      { kind: "bypassEffect", target: "rich", slot: 2 },
      { kind: "bypassEffect", target: "rich", slot: "all", bypassed: false },
      { kind: "resetBypass", target: "rich", slot: 2 },
      { kind: "resetBypass", target: "rich", slot: "all" },
      { kind: "setEffect", target: "world", slot: 3, plugin: "foreign" },
      { kind: "resetEffect", target: "world", slot: "all" },
    ],
  },
  dialogueEvents: {
    remark: {
      groups: ["gear"],
      mode: "weighted",
      probability: 80,
      paths: { "*": "bare", high: { node: "rich", weight: 20, probability: 30 } },
    },
  },
  banks: { Main: {}, Voice: { events: ["speak"] } },
};

import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { pluginDefinitions } from "../../../../compiler/effects/index.ts";
import { bytesOf } from "../../../support/inputs.ts";
import {
  gainOf,
  levelWav,
  playable,
  sampleAt,
  saveLibrary,
  stereoWav,
} from "../../../support/libraries.ts";
import { pcmWav } from "../../../support/library-example.ts";
import { decibels, RATE, rms, runs, sine } from "../../../support/rig.ts";

const FILES = {
  "a.wav": levelWav(0.5, 2),
  "b.wav": levelWav(0.125, 0.3),
  "c.wav": levelWav(0.25, 0.01),
};
const MEDIA = { 777: { path: "a.wav" }, 778: { path: "b.wav" }, 779: "c.wav" };
const sound = (mediaId, more = {}) => ({ type: "sound", mediaId, ...more });
const library = (sfx, more = {}, files = {}) =>
  playable(saveLibrary({ media: MEDIA, sfx, ...more }, { ...FILES, ...files }));

const FIRE = {
  nodeId: "1",
  delayMs: 100,
  delayRangeMs: { min: -50, max: 100 },
  probability: 75,
  fadeInMs: 250,
  fadeCurve: 4,
};
const WEAPON_FIRE = {
  schemaVersion: 2,
  events: { weapon_fire: [FIRE] },
  programs: {
    weapon_fire: [
      { kind: "switch", group: "ship_size", value: "large" },
      { kind: "play", child: FIRE },
      {
        kind: "stop",
        targetId: "2",
        targetFlags: 0,
        scope: "game-object",
        mode: "element",
        delayMs: 1000,
        transitionMs: 250,
        curve: 4,
        actionFlags: 6,
        exceptions: [],
      },
    ],
  },
  nodes: {
    1: {
      type: "switch",
      scope: "switch",
      group: "ship_size",
      cases: { small: { nodeId: "10" }, large: { nodeId: "2" } },
      default: { nodeId: "10" },
    },
    2: {
      type: "blend",
      children: [
        { nodeId: "10", gainDb: -3 },
        {
          nodeId: "11",
          gainCurves: [
            {
              rtpc: "weapon_intensity",
              scope: "object",
              points: [
                { x: 0, gain: 0, interpolation: 5 },
                { x: 1, gain: 1, interpolation: 9 },
              ],
            },
          ],
        },
      ],
    },
    10: sound("777", { matchIds: ["10", "2"], spatial: true }),
    11: sound("778", { playbackRate: 1, playCount: 2, loop: false, spatial: false }),
  },
};

test("weapon_fire is delayed, chancy, faded in, layered by its parameter and stopped", async () => {
  const mono = { "a.wav": pcmWav(new Float32Array(2 * RATE).fill(0.5), RATE) };
  const { render, codes } = await library(WEAPON_FIRE, {}, mono);
  expect(codes).toEqual([]);
  const body = 0.5 * gainOf(-3) * Math.SQRT1_2;
  const starts: number[] = [];
  for (let seed = 1; seed <= 24; seed++) {
    const intensity = seed % 2;
    const left = await render([`0 parameter weapon_intensity=${intensity}`, "0 post weapon_fire"], {
      seed,
    });
    const start = left.findIndex((sample) => sample > 1e-6) / RATE;
    if (start < 0) continue;
    starts.push(start);
    const both = body + intensity * 0.125;
    expect(sampleAt(left, start + 0.125)).toBeCloseTo(both / 2, 2);
    // The layer plays twice, for 0.6 s.
    expect(sampleAt(left, start + 0.55)).toBeCloseTo(both, 4);
    expect(sampleAt(left, start + 0.65)).toBeCloseTo(body, 4);
    expect(sampleAt(left, 1.125)).toBeCloseTo(body / 2, 2);
    expect(sampleAt(left, 1.26)).toBe(0);
  }
  expect(starts.length).toBeGreaterThan(12);
  expect(starts.length).toBeLessThan(24);
  expect(Math.min(...starts)).toBeGreaterThanOrEqual(0.05);
  expect(Math.max(...starts)).toBeLessThan(0.201);
  expect(Math.max(...starts) - Math.min(...starts)).toBeGreaterThan(0.075);
});

test("a state adds gain and pitch, over the time that its catalog gives", async () => {
  const { render } = await library({
    events: { hum: ["1"] },
    nodes: {
      1: sound(777, {
        stateProperties: [{ group: "combat", cases: { danger: { gainDb: -6, pitchCents: 1200 } } }],
      }),
    },
    stateTransitions: [
      {
        groupId: "7",
        group: "combat",
        defaultTransitionMs: 0,
        states: [
          { stateId: "8", state: "Danger" },
          { stateId: "9", state: "calm" },
        ],
        transitions: [{ fromId: "8", toId: "9", transitionMs: 400 }],
      },
    ],
  });
  const danger = await render(["0 state combat=danger", "0 post hum"]);
  expect(sampleAt(danger, 0.99)).toBeCloseTo(0.5 * gainOf(-6), 4);
  expect(sampleAt(danger, 1.01)).toBe(0);
  const calming = await render(["0 state combat=danger", "0 post hum", "0.2 state combat=calm"]);
  expect(sampleAt(calming, 0.4)).toBeCloseTo(0.5 * gainOf(-3), 1);
  expect(sampleAt(calming, 0.7)).toBeCloseTo(0.5, 4);
});

test("a bus ducks another, and lets it back after its recovery", async () => {
  const targets = [
    {
      targetBusId: "200",
      volumeDb: -6,
      fadeOutMs: 250,
      fadeInMs: 500,
      curve: 4,
      targetProperty: "voice-volume",
    },
  ];
  const { render } = await library(
    {
      events: { bed: [1], voice: [2] },
      nodes: {
        1: sound(777, { loop: true, outputBusId: "200", busPathIds: ["200", "1"] }),
        2: sound(778, { outputBusId: "100", busPathIds: ["100", "1"], authoredBusVolumeDb: -6 }),
      },
    },
    {
      busDucking: {
        schemaVersion: 1,
        sources: { 100: { recoveryMs: 1000, maxDuckVolumeDb: -96, targets } },
      },
    },
  );
  const left = await render(["0 post bed", "0.5 post voice"], { seconds: 2.5 });
  const wanted = [0.5, 0.625 * gainOf(-6), 0.5 * gainOf(-6), 0.5];
  for (const [index, time] of [0.4, 0.78, 1.75, 2.35].entries())
    expect(sampleAt(left, time)).toBeCloseTo(wanted[index], 3);
});

const EQ = {
  effectId: "900",
  slotIndex: 1,
  type: "parametric-eq",
  bands: [{ index: 1, filterType: "peaking", gainDb: -13, frequencyHz: 120, q: 5 }],
  outputGainDb: 0,
  processLfe: true,
};

test("a bus's equaliser cuts 13 dB at 120 Hz", async () => {
  const { render } = await library(
    { events: { low: [1] }, nodes: { 1: sound(777, { outputBusId: "500", busPathIds: ["500"] }) } },
    { busEffects: { schemaVersion: 1, buses: { 500: [EQ] } } },
    { "a.wav": stereoWav(sine(120, RATE)) },
  );
  expect(
    decibels(rms((await render(["0 post low"])).subarray(RATE / 2, RATE)) * Math.SQRT2),
  ).toBeCloseTo(-13, 1);
});

test("the bus graph gives gains, sends and stored effects, and no gain counts twice", async () => {
  const block = Buffer.concat([
    new Uint8Array(Float32Array.of(0.1, 0, 100, 0).buffer),
    Uint8Array.of(0, 1),
  ]);
  const routed = { outputBusId: "20", busPathIds: ["20", "10"], authoredBusVolumeDb: -6 };
  const send = {
    slotIndex: 0,
    targetBusId: "30",
    gainDb: -12,
    lowPass: 0,
    highPass: 0,
    dynamic: false,
  };
  const { render, codes } = await library(
    { events: { tick: [1] }, nodes: { 1: sound(779, routed) } },
    {
      busGraph: {
        buses: {
          10: { type: "audio-bus" },
          20: {
            type: "audio-bus",
            parentBusId: "10",
            properties: [{ id: 4, rawValue: 0xc0c00000 }],
          },
          30: {
            type: "auxiliary-bus",
            parentBusId: "10",
            effects: [{ slotIndex: 0, effectId: "5", bypass: false }],
          },
        },
        effects: {
          5: {
            pluginId: 0x6a0003,
            parameterByteLength: 18,
            parametersBase64: block.toString("base64"),
          },
        },
        routes: [{ ...routed, userAuxSends: [send] }],
        sfxRoutes: { 1: 0 },
      },
      busRtpcs: {
        buses: {
          10: [
            {
              rtpc: "level",
              defaultValue: 1,
              scaling: 2,
              points: [
                { x: 0, value: -1 },
                { x: 2, value: 0 },
              ],
            },
          ],
        },
      },
      busStates: {
        buses: {
          20: [
            { groupId: "3", group: "mood", states: [{ stateId: "4", state: "low", gainDb: -20 }] },
          ],
        },
      },
    },
  );
  expect(codes).toEqual([]);
  const left = await render(["0 post tick"]);
  expect(sampleAt(left, 0.005)).toBeCloseTo(0.125 * gainOf(-6), 5);
  expect(sampleAt(left, 0.105)).toBeCloseTo(0.125 * gainOf(-12), 5);
  expect(sampleAt(await render(["0 state mood=low", "0 post tick"]), 0.005)).toBeCloseTo(
    0.125 * gainOf(-26),
    5,
  );
});

test("sequences, silences, and edges inside containers keep their timing", async () => {
  const { render } = await library({
    events: { chain: ["chain"], once: ["once"], layers: ["layers"] },
    nodes: {
      tick: sound(779),
      bed: sound(777),
      nothing: { type: "silence" },
      gap: { type: "timed-silence", durationMs: 20 },
      chain: {
        type: "sequence",
        children: ["tick", "gap", "nothing", { nodeId: "tick", gainDb: -20, delayMs: 10 }],
        continuous: { loopCount: 1 },
      },
      once: { type: "sequence", children: ["tick"], loop: false },
      layers: {
        type: "parallel",
        children: [
          { nodeId: "bed", fadeInMs: 400 },
          { nodeId: "tick", probability: 0 },
        ],
      },
    },
  });
  expect(runs(await render(["0 post chain"])).slice(0, 3)).toEqual([
    [0.25, 480],
    [0, 1440],
    [0.025, 480],
  ]);
  const once = await render(["0 post once", "0.1 post once"]);
  expect([sampleAt(once, 0.005), sampleAt(once, 0.105)]).toEqual([0.25, 0]);
  const layers = await render(["0 post layers"]);
  for (const time of [0.008, 0.2, 1])
    expect(sampleAt(layers, time)).toBeCloseTo(0.5 * Math.min(time / 0.4, 1), 2);
});

test("an action reaches a sound through each copy and each of its matchIds, once", async () => {
  const quieter = (targetId) => [{ kind: "set-voice-volume", targetId, volumeDb: -6 }];
  const { render, codes, title } = await library({
    events: { both: [1], alone: [3] },
    programs: {
      mixer: quieter(9),
      leaf: quieter(3),
      parent: quieter(1),
      stop: [{ kind: "stop", mode: "all-except", exceptions: [{ targetId: 2 }] }],
    },
    nodes: {
      1: { type: "parallel", children: [2, 3] },
      2: sound(777, { matchIds: [2, 1, 9] }),
      3: sound(777, { matchIds: [3, 1, 9], release: "200ms" }),
    },
  });
  expect(codes).toEqual([]);
  expect([...title.nodes.values()].filter(({ kind }) => kind === "actorMixer")).toHaveLength(2);
  const after = async (event, time = 0.5) =>
    sampleAt(
      await render(["0 post both", "0 post alone", `0.1 post ${event}`], { seconds: 0.6 }),
      time,
    );
  expect(await after("mixer")).toBeCloseTo(1.5 * gainOf(-6), 4);
  expect(await after("parent")).toBeCloseTo(1.5 * gainOf(-6), 4);
  expect(await after("leaf")).toBeCloseTo(0.5 + gainOf(-6), 4);
  expect(await after("stop", 0.2)).toBeCloseTo(1, 2);
  expect(await after("stop")).toBeCloseTo(0.5, 4);
});

test("a node keeps one place and one limit, however it is reached", async () => {
  const both = (nodeId) => ({ [nodeId]: nodeId, [`soft_${nodeId}`]: [{ nodeId, gainDb: -20 }] });
  const { render } = await library({
    events: { ...both("turns"), ...both("solo") },
    nodes: {
      turns: { type: "sequence", children: ["first", "second"] },
      first: sound(779),
      second: sound(778),
      solo: sound(777, { limit: { maxInstances: 1, behavior: "reject-newest" } }),
    },
  });
  const turns = await render(["0 post turns", "0.1 post soft_turns"]);
  expect(sampleAt(turns, 0.105)).toBeCloseTo(0.0125, 5);
  expect(sampleAt(await render(["0 post solo", "0.1 post soft_solo"]), 0.5)).toBe(0.5);
});

test("a global curve ignores a value that is set on the emitter", async () => {
  const points = [0, 1].map((x) => ({ x, gain: x }));
  const curved = (scope) => sound(777, { gainCurves: [{ rtpc: "level", scope, points }] });
  const { render } = await library({
    events: { object: "object", global: "global" },
    programs: { set: [{ kind: "set-game-parameter", rtpc: "level", gameParameterValue: 1 }] },
    nodes: { object: curved("object"), global: curved("global") },
  });
  for (const [event, level] of Object.entries({ object: 0.5, global: 0.25 })) {
    const left = await render(["0 parameter level=0.5", "0 post set", `0 post ${event}`]);
    expect(sampleAt(left, 0.5)).toBeCloseTo(level, 4);
  }
});

test("a gzipped schema 1 library plays ranges of banks, and its catalog's stops take 50 ms", async () => {
  const wem = FILES["c.wav"];
  const json = {
    schema: "carbonenginejs.audioLibrary",
    schemaVersion: 1,
    metadata: {
      Events: {
        hum: {
          eventID: 5,
          soundbanks: ["Hums.bnk"],
          isLoop: 1,
          is2D: 1,
          eventsStoppedBy: ["hush"],
        },
        hush: { eventID: 6 },
      },
    },
    media: { 2: { resPath: "res:/audio/2.wem" } },
    banks: { "hums.bnk": { storagePath: "ab/hums" } },
    embeddedMedia: { 1: { bank: "hums.bnk", offset: 16, byteLength: wem.length } },
    eventMedia: { hum: ["1", "2"] },
  };
  const { render, codes, program } = await playable(
    { path: "eve/library.json.gz", bytes: gzipSync(bytesOf(JSON.stringify(json))) },
    { path: "eve/ab/hums", bytes: Buffer.concat([Buffer.alloc(16), wem, Buffer.alloc(9)]) },
  );
  expect(codes).toEqual(["WARN_MISSING_MEDIA"]);
  expect(program.events[0]).toMatchObject({ id: 5, name: "hum", banks: ["Hums"] });
  const left = await render(["0 post hum", "0.5 post hush"]);
  for (const [time, level] of [
    [0.4, 0.25],
    [0.525, 0.125],
    [0.56, 0],
  ])
    expect(sampleAt(left, time)).toBeCloseTo(level, 2);
});

test("media of an absent bank is found by its ID, and a set of banks has its own module", async () => {
  const json = {
    metadata: { Events: { hum: { soundbanks: ["Common.bnk", "Hums.bnk"], is2D: 1 } } },
    banks: { "hums.bnk": { storagePath: "ab/hums" } },
    embeddedMedia: { 1: { bank: "hums.bnk", offset: 16, byteLength: 99 } },
    eventMedia: { hum: ["1"] },
  };
  const { render, codes, files } = await playable(saveLibrary(json, { "1.wem": FILES["c.wav"] }));
  expect(codes).toEqual([]);
  expect(sampleAt(await render(["0 post hum"]), 0.005)).toBe(0.25);
  for (const bank of ["Common", "Hums"])
    expect(files.get(`banks/${bank}.ts`)).toMatch(
      /export \{ hum \} from "..\/graph\/banks_\d+\.js"/,
    );
});

test("every effect and source compiles from its defaults, and Carbon's units are converted", async () => {
  const effects = [
    ...pluginDefinitions
      .filter(({ role }) => role === "effect")
      .map(({ name }) => ({ type: name, ...(name === "convolutionReverb" && { response: 779 }) })),
    { type: "flanger", delayTimeSeconds: 0.002, processLfe: true },
    {
      type: "roomverb",
      dryLevelDb: Math.fround(-96.3),
      toneControlsEnabled: true,
      toneFilters: [{ index: 2, gainDb: 3, insert: "early-reflections", filterType: "lowshelf" }],
    },
    {
      type: "guitar-distortion",
      distortionType: "heavy",
      driveRtpcCurve: { rtpc: "hull", points: [{ x: 0, value: 10 }] },
    },
  ];
  const sources = pluginDefinitions
    .filter(({ role }) => role === "source")
    .map(({ name }) => [name, { type: "sound", source: { type: name } }]);
  const nodes = { all: sound(779, { sourceEffects: effects }), ...Object.fromEntries(sources) };
  const { title, codes, render } = await library({
    events: Object.fromEntries(Object.keys(nodes).map((name) => [name, name])),
    nodes,
  });
  expect(codes.filter((code) => code !== "WARN_NEVER_STOPPED")).toEqual([]);
  const last = (name) => [...title.plugins.values()].findLast(({ known }) => known!.name === name)!;
  expect(last("flanger").known!.settings.delay).toBe(2);
  expect(last("roomVerb").known!.settings).toMatchObject({
    dryLevel: -96.3,
    filter3Position: "early",
    filter3Type: "lowShelf",
  });
  expect(last("guitarDistortion")).toMatchObject({
    known: { settings: { type: "heavy" } },
    rtpcs: [{ property: "drive" }],
  });
  expect(rms((await render(["0 post sine"])).subarray(0, RATE))).toBeCloseTo(gainOf(-12) / 2, 3);
});

test("music follows a state at the next bar, and plays a stinger on the next beat", async () => {
  const part = (name, sourceId) => ({
    [`${name}_track`]: { type: "music-track", clips: [{ sourceId }] },
    [name]: { type: "music-segment", children: [`${name}_track`] },
  });
  const { render, codes } = await library(undefined, {
    music: {
      nodes: {
        ...part("calm", 777),
        ...part("fight", 778),
        ...part("hit", 779),
        fighting: { type: "music-playlist-container", playlist: [{ segmentId: "fight", loop: 0 }] },
        score: {
          type: "music-switch-container",
          meter: { tempo: 240 },
          argumentGroups: [{ groupId: "mood", groupType: "state" }],
          cases: { "*": "calm", fight: "fighting" },
          rules: [{ src: { syncType: "nextBar", playPostExit: false } }],
          stingers: [{ trigger: "hit", segmentId: "hit" }],
        },
      },
      eventTargets: { start: ["score"] },
      eventStops: { end: ["score"] },
      switchSetters: { fight: [{ kind: "state", groupId: "mood", targetId: "fight" }] },
    },
  });
  expect(codes).toEqual([]);
  const left = await render(["0 post start", "0.1 trigger hit", "0.6 post fight", "2.42 post end"]);
  expect([0.2, 0.255, 0.9, 1.1, 2.4, 2.6].map((time) => sampleAt(left, time))).toEqual([
    0.5, 0.75, 0.5, 0.125, 0.125, 0,
  ]);
  expect(sampleAt(left, 2.445)).toBeCloseTo(0.0625, 3);
});

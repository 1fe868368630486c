import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { writeTitle } from "../../../support/bank-writer/index.ts";
import { folderOf } from "../../../support/inputs.ts";
import {
  gainOf,
  levelWav,
  playable,
  sampleAt,
  saveLibrary,
  stereoWav,
} from "../../../support/libraries.ts";
import { RATE, rms, sine } from "../../../support/rig.ts";
import { level, stereo } from "../../../support/timeline.ts";
import { nameToId } from "../../../../compiler/model/names.ts";

test("a title renders the same samples from JSON as from a bank", async () => {
  const [low, high] = [220, 1500].map((hertz) => sine(hertz, RATE / 4).map((sample) => sample / 4));
  const block = Buffer.concat([
    new Uint8Array(Float32Array.of(0.125, 25, 100, 0).buffer),
    Uint8Array.of(1, 1),
  ]);
  const banks = writeTitle({
    buses: [
      { name: "bed", busVolume: -3 },
      {
        name: "steps",
        duckRecovery: 0.125,
        ducks: [{ bus: "bed", volume: -9, fadeOut: 0.125, fadeIn: 0.25 }],
      },
      { name: "echo", kind: "auxBus", effects: [{ pluginType: 0x6a0003, block }] },
    ],
    states: { mood: { defaultTransition: 0.25 } },
    attenuations: {
      near: {
        curves: {
          dryVolume: [
            [0, 0],
            [20, -Infinity],
          ],
        },
      },
    },
    nodes: [
      stereo("hum", low, {
        loops: 0,
        outputBus: "bed",
        states: { mood: { tense: { pitch: 700, lowPass: 40 } } },
        rtpcs: [
          {
            parameter: "speed",
            property: "volume",
            scaling: "none",
            points: [
              [0, -12],
              [8, 0],
            ],
          },
        ],
      }),
    ],
    events: {
      hum: [
        { kind: "play", node: "hum", fade: 0.125 },
        { kind: "stop", target: "hum", delay: 1.5, fade: 0.25 },
      ],
      step: {
        kind: "randomSequence",
        avoidRepeats: 0,
        outputBus: "steps",
        userSends: ["echo"],
        userSend0Volume: -6,
        pitch: { value: 0, random: { min: -200, max: 200 } },
        positioning: {
          listenerRelative: true,
          spatialisation: "position",
          attenuationEnabled: true,
          attenuation: "near",
        },
        children: [stereo("a", high, { volume: -2 }), stereo("b", low)],
      },
    },
  });
  const library = {
    media: { low: "low.wav", high: "high.wav" },
    buses: {
      bed: { gainDb: -3 },
      steps: {
        recoveryMs: 125,
        ducks: [{ targetBusId: "bed", volumeDb: -9, fadeOutMs: 125, fadeInMs: 250 }],
      },
      echo: {
        type: "auxiliary-bus",
        effects: [{ type: "delay", time: 0.125, feedback: 25, wetDryMix: 100 }],
      },
    },
    attenuations: { near: { maxDistance: 20 } },
    stateTransitions: [{ group: "mood", defaultTransitionMs: 250 }],
    events: { step: "step" },
    programs: {
      hum: [
        { kind: "play", child: { nodeId: "hum", fadeInMs: 125 } },
        { kind: "stop", targetId: "hum", delayMs: 1500, transitionMs: 250 },
      ],
    },
    nodes: {
      hum: {
        type: "sound",
        mediaId: "low",
        loop: true,
        bus: "bed",
        stateProperties: [{ group: "mood", cases: { tense: { pitchCents: 700, lowPass: 40 } } }],
        rtpcCurves: [
          {
            rtpc: "speed",
            points: [
              { x: 0, value: -12 },
              { x: 8, value: 0 },
            ],
          },
        ],
      },
      step: {
        type: "random",
        bus: "steps",
        attenuation: "near",
        sends: [{ targetBusId: "echo", gainDb: -6 }],
        pitchCentsRanges: [{ min: -200, max: 200 }],
        children: [{ nodeId: "a", gainDb: -2 }, "b"],
      },
      a: { type: "sound", mediaId: "high" },
      b: { type: "sound", mediaId: "low" },
    },
  };
  const cues = [
    "0 position 3,0,-4",
    "0 post hum",
    "0.2 post step",
    "0.4 parameter speed=6",
    "0.6 state mood=tense",
    "0.7 post step",
    "1 post step",
  ];
  const fromBank = await (await playable(folderOf(banks))).render(cues);
  const fromJson = await (
    await playable(saveLibrary(library, { "low.wav": stereoWav(low), "high.wav": stereoWav(high) }))
  ).render(cues);
  expect(rms(fromBank)).toBeGreaterThan(0.01);
  expect(fromJson.length).toBe(fromBank.length);
  expect(fromJson.findIndex((sample, frame) => sample !== fromBank[frame])).toBe(-1);
});

test("a library after banks replaces events and media, uses their buses, and is in the report", async () => {
  const banks = folderOf(
    writeTitle({
      buses: [{ name: "Music", busVolume: -6 }],
      events: {
        Theme: { name: "score", samples: new Float32Array(8) },
        Stop_Theme: [{ kind: "stop", target: "score" }],
        Jump: level("jump", 0.5, 4800),
      },
    }),
  );
  const jump = nameToId("jump.wav");
  const path = saveLibrary(
    {
      media: { theme: "theme.wav", [jump]: "theme.wav" },
      sfx: {
        events: { Theme: "rendered", Extra: nameToId("jump") },
        nodes: { rendered: { type: "sound", mediaId: "theme", bus: "music", loop: true } },
      },
    },
    { "theme.wav": levelWav(0.25, 0.1) },
  );
  const { render, files, inputPaths } = await playable(
    banks,
    join(banks, "SoundbanksInfo.xml"),
    path,
  );
  const theme = await render(["0 post Theme", "0.5 post Stop_Theme"]);
  expect(sampleAt(theme, 0.4)).toBeCloseTo(0.25 * gainOf(-6), 5);
  expect(sampleAt(theme, 0.6)).toBe(0);
  for (const event of ["Jump", "Extra"])
    expect(sampleAt(await render([`0 post ${event}`]), 0.05)).toBe(0.25);

  const report = JSON.parse(files.get("report.json") as string);
  expect(report.overrides.map(({ kind, name, replaces }) => [kind, name, replaces])).toEqual([
    ["media", `${jump}`, true],
    ["media", "theme", false],
    ["event", "Extra", false],
    ["event", "Theme", true],
  ]);
  expect(report.events.find(({ name }) => name === "Theme")).toMatchObject({
    override: "library.json",
    support: "full",
  });
  expect(report.events.find(({ name }) => name === "Jump")).not.toHaveProperty("override");
  expect(inputPaths).toEqual(
    expect.arrayContaining([banks, path, join(dirname(path), "theme.wav")]),
  );
});

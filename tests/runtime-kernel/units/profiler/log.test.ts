import { postTrigger, profile } from "bankroll";
import { expect, test, vi } from "vitest";
import { nameOrId, nameToId } from "../../../../compiler/model/names.ts";
import { readTitle } from "../../../../compiler/read/index.ts";
import { writeTitle } from "../../../support/bank-writer/index.ts";
import { compiled, inputOf } from "../../../support/compiled.ts";
import { FADE, IN_3D } from "../../../support/positioned.ts";
import { level } from "../limits/voices.ts";

/** Metadata does not name nodes. */
const NODES = "steps on_grass on_stone tick crackle rare late score calm fight bridge hit".split(
  " ",
);

/** A profiled engine. `next` renders a moment and gives the lines logged since it was last called. */
async function profiled(spec, options = {}) {
  const title = await compiled(spec);
  const { descriptions } = (await readTitle(inputOf(writeTitle(spec)))).title;
  const audio = title.start(options);
  const lines: string[] = [];
  const profiler = profile(audio, {
    nameOf: (kind, id, group) =>
      kind === "node"
        ? NODES.find((name) => nameToId(name) === id)
        : nameOrId(descriptions, kind, id, group),
    onLog: ({ event, message }) => lines.push(event ? `${event}: ${message}` : message),
  });
  async function next(seconds = 0.06) {
    await audio.step(seconds);
    await audio.flush();
    return lines.splice(0);
  }
  return { ...title, audio, profiler, next };
}

const sound = (name: string, settings = {}) => ({ name, ...level(0.1), ...settings });

const terrain = (settings = {}) => ({
  switches: { Terrain: ["grass", "stone", "flying"] },
  events: {
    step: {
      kind: "switch",
      name: "steps",
      group: "Terrain",
      cases: { grass: sound("on_grass"), stone: sound("on_stone") },
      ...settings,
    },
  },
});

test("a post is logged from its choice to its end", async () => {
  const { audio, next, Events, Switches } = await profiled(terrain());
  audio.setSwitch(Switches.Terrain.stone);
  audio.post(Events.step);
  expect(await next(1.1)).toEqual([
    "set Terrain=stone",
    "step: posted",
    "step: steps chose on_stone for Terrain=stone",
    "step: on_stone started",
    "step: ended: finished",
  ]);
  expect(audio.diagnostics).toEqual([]);
});

test.each([
  [{}, "step: steps has no child for Terrain=flying"],
  [{ defaultValue: "grass" }, "step: steps chose on_grass, its default for Terrain=flying"],
])("a value with no child is named (%o)", async (settings, line) => {
  const { audio, next, Events, Switches } = await profiled(terrain(settings));
  audio.setSwitch(Switches.Terrain.flying);
  audio.post(Events.step);
  expect(await next()).toContain(line);
});

test("a continuous switch says so once when it changes to nothing", async () => {
  const { audio, next, Events, Switches } = await profiled(terrain({ continuous: true }));
  audio.setSwitch(Switches.Terrain.grass);
  audio.post(Events.step);
  await next();
  audio.setSwitch(Switches.Terrain.flying);
  audio.emitter().setSwitch(Switches.Terrain.stone);
  expect(await next()).toEqual([
    "set Terrain=flying",
    "step: steps has no child for Terrain=flying",
    "set Terrain=stone",
  ]);
});

test("music says which values led to a child or to none, and what is a bridge or a stinger", async () => {
  const segment = (name: string, seconds: number) => ({
    kind: "musicSegment",
    name,
    children: [{ kind: "musicTrack", clips: [level(0.1, seconds)] }],
  });
  const { audio, next, Events, States, Triggers } = await profiled({
    states: { mood: ["easy", "tense", "lost"] },
    triggers: ["win"],
    events: {
      music: {
        kind: "musicSwitch",
        name: "score",
        groups: ["mood"],
        paths: { easy: "calm", tense: "fight" },
        children: [
          segment("calm", 4),
          segment("fight", 4),
          segment("bridge", 0.5),
          segment("hit", 0.5),
        ],
        rules: [
          {
            sources: ["calm"],
            destinations: ["fight"],
            exitAt: "nextBeat",
            bridge: { segment: "bridge" },
          },
        ],
        stingers: [{ trigger: "win", segment: "hit", playAt: "immediate" }],
      },
    },
  });
  const decisions = async (seconds: number) =>
    (await next(seconds)).filter((line) => !/started|posted|^set /.test(line));
  audio.setState(States.mood.easy);
  audio.post(Events.music);
  expect(await decisions(0.1)).toEqual(["music: score chose calm for mood=easy"]);
  audio.setState(States.mood.tense);
  expect(await decisions(1.2)).toEqual([
    "music: score makes its transition through bridge",
    "music: score chose fight for mood=tense",
  ]);
  postTrigger(audio, Triggers.win);
  expect(await decisions(0.3)).toEqual(["music: stinger: hit"]);
  audio.setState(States.mood.lost);
  expect(await decisions(0.1)).toEqual(["music: score has no child for mood=lost"]);
});

test.each([
  [true, "click: tick refused: limit 2 on bus UI"],
  [false, "click: tick evicted: limit 2 on bus UI"],
])("a bus's limit is the cause of what it costs (newest: %s)", async (discardsNewest, line) => {
  const { audio, next, Events } = await profiled({
    buses: [{ name: "UI", limit: { max: 2, discardsNewest } }],
    events: { click: sound("tick", { outputBus: "UI" }) },
  });
  for (const _ of [1, 2]) audio.post(Events.click);
  expect((await next()).join()).not.toContain("limit");
  audio.post(Events.click);
  expect((await next()).filter((text) => text.includes("limit"))).toEqual([line]);
});

test("the project's limit and a full pool are told apart", async () => {
  const events = { click: sound("tick") };
  const limited = await profiled({ events, settings: { maxVoices: 1 } });
  const pooled = await profiled({ events }, { oneShotVoices: 1 });
  for (const { audio, Events } of [limited, limited, pooled, pooled]) audio.post(Events.click);
  expect(await limited.next()).toContain("click: tick refused: limit 1 on the project");
  expect((await pooled.next()).join()).toContain("click: tick evicted: WARN_VOICE_LIMIT: All 1 ");
  expect(pooled.audio.diagnostics).toHaveLength(1);
});

test.each([
  ["virtual", "is virtual"],
  ["continue", "is inaudible"],
  ["kill", "evicted"],
])("a voice that is too far is logged with its distance (%s)", async (belowThreshold, fate) => {
  const { audio, next, Events } = await profiled({
    attenuations: { range: { curves: { dryVolume: FADE } } },
    events: {
      fire: sound("crackle", {
        positioning: { ...IN_3D, attenuation: "range" },
        virtual: { belowThreshold },
      }),
    },
  });
  const emitter = audio.emitter();
  emitter.post(Events.fire);
  await next();
  emitter.setPosition(0, 0, -410);
  expect(await next()).toEqual([
    `fire: crackle ${fate}: below −80 dB at distance 410`,
    ...(belowThreshold === "kill" ? ["fire: ended: stopped"] : []),
  ]);
  emitter.setPosition(0, 0, -1);
  expect(await next()).toEqual(belowThreshold === "kill" ? [] : ["fire: crackle is audible again"]);
});

test("a voice that a parameter silences names the parameter and its bus", async () => {
  const points = [
    [0, -Infinity],
    [100, 0],
  ];
  const { audio, next, Events } = await profiled({
    parameters: { sfx_volume: 0 },
    buses: [{ name: "sfx", rtpcs: [{ property: "busVolume", parameter: "sfx_volume", points }] }],
    events: { click: sound("tick", { outputBus: "sfx" }) },
  });
  audio.post(Events.click);
  expect(await next()).toContain(
    "click: tick is inaudible: below −80 dB, mostly by parameter sfx_volume on bus sfx",
  );
});

test("an action that chance leaves out is logged, and a delayed one is not", async () => {
  const { audio, next, Events } = await profiled({
    events: {
      maybe: [
        { kind: "play", node: sound("rare"), probability: 0 },
        { kind: "play", node: sound("late"), probability: 99.99, delay: 0.01 },
      ],
    },
  });
  audio.post(Events.maybe);
  expect(await next()).toEqual([
    "maybe: posted",
    "maybe: rare skipped: probability 0%",
    "maybe: late started",
  ]);
});

test("media that cannot be loaded is the cause of a failed voice", async () => {
  const media = () => Promise.reject(new Error("gone"));
  const { audio, next, Events } = await profiled({ events: { click: sound("tick") } }, { media });
  audio.post(Events.click);
  expect(await next()).toContain("click: tick failed: its media or its source could not be loaded");
});

test("by default it writes IDs and event names to the console, until it is stopped", async () => {
  const title = await compiled({ events: { click: sound("tick") } });
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  const audio = title.start();
  const profiler = profile(audio);
  audio.post(title.Events.click);
  await audio.step(0.01);
  profiler.stop();
  audio.post(title.Events.click);
  await audio.step(0.01);
  expect(log.mock.calls.map(([, line]) => line)).toEqual([
    "0.000 click: posted",
    `0.000 click: node ${nameToId("tick")} started`,
  ]);
  expect(await profiler.snapshot()).toBeUndefined();
  log.mockRestore();
});

test("a switch that a parameter drives is logged with its value, once for each step", async () => {
  const steps = [
    { x: 0, value: "grass" },
    { x: 50, value: "stone" },
  ];
  const { audio, next, Events, Parameters } = await profiled({
    ...terrain(),
    switches: { Terrain: { drivenBy: { parameter: "height", steps } } },
  });
  audio.post(Events.step);
  await next();
  audio.setParameter(Parameters.height, 60);
  expect(await next()).toEqual(["set Terrain=stone"]);
  audio.setParameter(Parameters.height, 70);
  expect(await next()).toEqual([]);
  audio.emitter().setParameter(Parameters.height, 10);
  expect(await next()).toEqual(["set Terrain=grass"]);
});

test("a trigger that plays no stinger says why", async () => {
  const segment = (name: string, settings = {}) => ({
    kind: "musicSegment",
    name,
    duration: 4,
    ...settings,
  });
  const stingers = [
    { trigger: "win", segment: "hit", playAt: "immediate", dontRepeatFor: 3 },
    { trigger: "enter", segment: "hit", playAt: "entryCue", allowsNextSegment: false },
  ];
  const { audio, next, Events, Triggers } = await profiled({
    triggers: ["win", "lose", "enter"],
    nodes: [segment("hit")],
    events: { plain: segment("calm"), music: segment("fight", { stingers }) },
  });
  async function answerTo(trigger: string, target = audio) {
    await next();
    postTrigger(target, Triggers[trigger]);
    return next();
  }
  const none = (trigger: string, why: string) => `trigger ${trigger} plays no stinger: ${why}`;
  expect(await answerTo("win")).toEqual([none("win", "no music is playing")]);
  const plain = audio.post(Events.plain);
  expect(await answerTo("win")).toEqual([`plain: ${none("win", "this music has none for it")}`]);
  plain.stop();
  audio.post(Events.music);
  expect(await answerTo("win", audio.emitter())).toEqual([
    none("win", "no music is playing on its emitter"),
  ]);
  expect(await answerTo("lose")).toEqual([`music: ${none("lose", "this music has none for it")}`]);
  expect(await answerTo("enter")).toEqual([
    `music: ${none("enter", "the segment ends before its sync point")}`,
  ]);
  expect(await answerTo("win")).toEqual(["music: stinger: hit"]);
  expect(await answerTo("win")).toEqual([`music: ${none("win", "the last one was too recent")}`]);
});

test.each([
  [{ soloed: ["music"] }, "bus music is soloed"],
  [{ muted: ["UI"] }, "bus UI is muted"],
  [{ muted: ["hall"], soloed: ["hall"] }, "bus hall is muted"],
  [{ soloed: ["hall"] }, undefined],
  [{ muted: ["music"] }, undefined],
])("a sound that starts under %j is put down to: %s", async (names, why) => {
  const { audio, profiler, next, Events, Buses } = await profiled({
    buses: [
      { name: "UI", userSends: ["hall"] },
      { name: "music" },
      { name: "hall", kind: "auxBus" },
    ],
    events: { click: sound("tick", { outputBus: "UI" }) },
  });
  const { muted = [], soloed = [] } = names as Record<string, string[]>;
  profiler.monitor({ muted: muted.map((n) => Buses[n]), soloed: soloed.map((n) => Buses[n]) });
  audio.post(Events.click);
  expect((await next()).slice(2)).toEqual(why ? [`click: tick is inaudible: ${why}`] : []);
  expect((await profiler.snapshot())!.voices).toMatchObject([{ muted: !!why }]);
});

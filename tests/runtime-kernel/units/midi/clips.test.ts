import { at, breakLoops, pause, resume, seek } from "bankroll";
import { describe, expect, test } from "vitest";
import { control, midiFile, note, tempo } from "../../../support/midi.ts";
import { RATE } from "../../../support/rig.ts";
import { compiled, curveOn, envelope, levelsAt, pitchOf, sound, soundingSpans } from "./support.ts";

const FILES = {
  "beats.mid": midiFile(4, tempo(0, 60), note(0, 0.5), note(1, 0.5), tempo(2, 240), note(3, 0.5)),
  "long.mid": midiFile(8, note(0, 8)),
  "wheel.mid": midiFile(4, control(0.5, 1, 100), control(0.5, 2, 9), note(0, 3), note(3, 1, 62)),
  "pedal.mid": midiFile(2, control(0, 64, 127), note(0, 0.5)),
};

const SEGMENTS = {
  hierarchy: [{ sourceId: "beats" }, { meter: { tempo: 150 } }],
  file: [{ sourceId: "beats" }, { midiTempo: "file" }],
  trimmed: [{ sourceId: "beats", playAt: 100, beginTrimOffset: 400, endTrimOffset: 600 }],
  quiet: [{ sourceId: "long" }, { gainDb: -20, pitchCents: 700, midiTarget: "tuned" }],
  held: [{ sourceId: "long" }],
  tailed: [{ sourceId: "long", endTrimOffset: -3000 }, { midiTarget: "released" }],
  wheeled: [{ sourceId: "wheel" }, { midiTarget: "byWheel" }],
  pedalled: [{ sourceId: "pedal" }, { duration: 2000 }],
  audio: [{ sourceId: "low" }],
};
const music = Object.entries(SEGMENTS).flatMap(([name, [clip, more]]) => [
  [name, { type: "music-segment", children: [`${name} track`], midiTarget: "organ", ...more }],
  [`${name} track`, { type: "music-track", clips: [clip] }],
]);
const switching = (src: object) => ({
  type: "music-switch-container",
  argumentGroups: [{ groupId: "mood", groupType: "state" }],
  cases: { "*": "held", over: "audio" },
  rules: [{ src: { syncType: "nextBeat", ...src } }],
});
const containers = {
  twice: {
    type: "music-playlist-container",
    meter: { tempo: 150 },
    playlist: [{ segmentId: "hierarchy", loop: 2 }],
  },
  cut: switching({}),
  faded: switching({ transitionTime: 400, fadeOffset: 400 }),
};

const title = await compiled(
  {
    nodes: {
      organ: sound("high", { loop: true }),
      tuned: sound("tone", { midi: { rootNote: 48 } }),
      released: sound("high", { loop: true, ...envelope({ releaseMs: 500 }) }),
      byWheel: sound("high", { loop: true, ...curveOn(1, "volume", [0, 0], [100, -20]) }),
    },
    programs: {
      pauseTrack: [{ kind: "pause", targetId: "hierarchy track" }],
      resumeTrack: [{ kind: "resume", targetId: "hierarchy track" }],
    },
    music: {
      nodes: { ...Object.fromEntries(music), ...containers },
      eventTargets: Object.fromEntries(
        Object.keys({ ...SEGMENTS, ...containers }).map((name) => [name, [name]]),
      ),
    },
  },
  FILES,
);
const { Events, States } = title.exports as any;

/** Each step is a time, and what is done to the playing event then. */
const play = (name: string, ...steps: [number, (playing, audio) => void][]) =>
  title.run((audio) => {
    const playing = audio.post(Events[name]);
    for (const [time, step] of steps) at(audio, time, () => step(playing, audio));
  }, 6);
const eventNamed = (name: string) => title.program.events.find((event) => event.name === name);

describe("a MIDI clip", () => {
  test.each([
    ["at the hierarchy's tempo", "hierarchy", [0, 0.21, 0.4, 0.61, 1.2, 1.41]],
    ["at the file's tempos", "file", [0, 0.51, 1, 1.51, 2.25, 2.385]],
    [
      "from its trim, and repeats to its end",
      "trimmed",
      [0.6, 0.86, 1.6, 1.86, 2.1, 2.36, 2.6, 2.71],
    ],
    [
      "again in a playlist",
      "twice",
      [0, 0.21, 0.4, 0.61, 1.2, 1.41, 1.6, 1.81, 2, 2.21, 2.8, 3.01],
    ],
    ["and lets go of a pedal that its file left down", "pedalled", [0, 1.01]],
  ])("plays on its frames %s", async (_, name, edges) => {
    const left = await play(name);
    expect(soundingSpans(left).flat()).toEqual(edges);
    expect(left.length / RATE).toBeLessThan(eventNamed(name).duration + 128 / RATE);
  });

  test("leaves level and pitch to its instrument", async () => {
    const left = await play("quiet");
    expect(pitchOf(left, 0.1, 0.4)).toBeCloseTo(800, 1);
    expect(Math.max(...left.subarray(0, 4800))).toBeCloseTo(1, 2);
  });

  test("ends its notes with it, whose releases ring on within the event's duration", async () => {
    const left = await play("tailed");
    expect(levelsAt(left, 0.9, 1.25, 1.5)).toEqual([0.5, 0.25, 0]);
    expect(eventNamed("tailed").duration).toBeGreaterThanOrEqual(1.51);
    expect(eventNamed("tailed").duration).toBeLessThan(1.55);
  });

  test("ships with only the events that reach it, and without controllers that nothing reads", () => {
    const midiUnits = (name) => eventNamed(name).units.filter((unit) => unit.startsWith("midi"));
    expect(["wheeled", "held", "audio"].map(midiUnits)).toEqual([
      ["midiClip", "midiInput"],
      ["midiClip"],
      [],
    ]);
    const code = [...title.files.values()].join();
    expect(code).toContain("controls: [[48, 1, 100, 1]]");
  });
});

describe("no note sticks", () => {
  const change = (_, audio) => audio.setState(States.mood.over);

  test("at a transition", async () => {
    const left = await play("cut", [0.7, change]);
    expect(levelsAt(left, 0.999, 1, 1.011, 1.9, 2.1)).toEqual([0.5, 0.625, 0.125, 0.125, 0]);
  });

  test("under a transition's fade", async () => {
    const left = await play("faded", [0.7, change]);
    expect(levelsAt(left, 0.999, 1.2, 1.41, 2.1)).toEqual([0.5, 0.375, 0.125, 0]);
  });

  test("at a seek, after which controllers have caught up", async () => {
    const left = await play("wheeled", [0.1, (playing) => seek(playing, 1.4)]);
    expect(soundingSpans(left)).toEqual([
      [0, 0.11],
      [0.2, 0.71],
    ]);
    expect(levelsAt(left, 0.05, 0.3)).toEqual([0.5, 0.05]);
  });

  test("through a pause, which holds it", async () => {
    const left = await play(
      "hierarchy",
      [0.09, (playing) => pause(playing)],
      [1.1, (playing) => resume(playing)],
    );
    expect(soundingSpans(left).map(([, end]) => end)).toEqual([0.1, 1.21, 1.61, 2.41]);
  });

  test("on a track that is paused alone, which saves none up", async () => {
    const post = (event) => (_, audio) => audio.post(event);
    const left = await play(
      "hierarchy",
      [0.09, post(Events.pauseTrack)],
      [0.5, post(Events.resumeTrack)],
    );
    expect(soundingSpans(left)).toEqual([
      [0, 0.1],
      [1.2, 1.41],
    ]);
  });

  test("at a Break, which does not cut it short either", async () => {
    const left = await play("held", [0.5, (playing) => breakLoops(playing)]);
    expect(soundingSpans(left)).toEqual([[0, 4.01]]);
  });

  test("at a stop", async () => {
    const left = await play("held", [0.5, (playing) => playing.stop(0.5)]);
    expect(levelsAt(left, 0.5, 0.75)).toEqual([0.5, 0.25]);
    expect(left.length / RATE).toBeCloseTo(1, 2);
  });
});

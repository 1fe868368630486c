import { at, enableSimd, pause, postMidi, profile, resume } from "bankroll";
import { describe, expect, test } from "vitest";
import { RATE, rig, eventOf } from "../../../support/rig.ts";
import { compiled, curveOn, envelope, levelsAt, pitchOf, sound, soundingSpans } from "./support.ts";

const tracking = { midi: { rootNote: 60 } };
const synth = { type: "synthOne", frequencyMode: "midiNote", baseFrequency: 300, osc2Level: -96 };
const nodes = {
  plain: sound("high"),
  looped: sound("blip", { loop: true }),
  tuned: sound("tone", { loop: true, ...tracking }),
  synth: { type: "sound", source: synth, release: 0 },
  lowKeys: sound("low", { midi: { keys: { max: 59 } } }),
  highKeys: sound("high", { midi: { keys: { min: 60 }, velocities: { min: 64 } } }),
  drum: sound("blip", { midi: { channels: [10] } }),
  split: { type: "blend", children: ["lowKeys", "highKeys", "drum"] },
  shifted: { type: "blend", children: ["split"], midi: { transposition: 12, velocityOffset: -30 } },
  inTurn: { type: "sequence", children: ["lowKeys", "highKeys"], continuous: {} },
  octave: { type: "blend", children: ["inherits"], midi: { rootNote: 72, transposition: 5 } },
  inherits: sound("tone", { midi: { transposition: 7 } }),
  thump: sound("blip", { midi: { playOn: "note-off" }, initialDelayMs: 50 }),
  guitar: { type: "blend", children: ["plain", "thump"] },
  breaking: sound("blip", { loop: true, midi: { breakOnNoteOff: true } }),
  unbreakable: { type: "sound", source: synth, release: 0, midi: { breakOnNoteOff: true } },
  endless: { type: "sequence", children: ["plain"], continuous: { loopCount: 0 } },
  released: sound("high", { loop: true, ...envelope({ attackMs: 100, releaseMs: 200 }) }),
  lingering: sound("high", { loop: true, ...envelope({ releaseMs: 200, stopsPlayback: false }) }),
  swelling: sound(
    "high",
    envelope({ trigger: "note-off", attackMs: 100, sustainMs: 0, releaseMs: 100 }),
  ),
  byVelocity: sound("high", curveOn("velocity", "volume", [27, -20], [127, 0])),
  byKey: sound("high", {
    midi: { transposition: 10 },
    ...curveOn("key", "volume", [60, -40], [80, 0]),
  }),
  byFrequency: sound("high", curveOn("frequency", "volume", [0, -40], [880, 0])),
  byWheel: sound("high", curveOn(1, "volume", [0, 0], [100, -20])),
  byPressure: sound("high", curveOn("aftertouch", "volume", [0, 0], [100, -20])),
  bent: sound("tone", curveOn("pitchBend", "pitch", [-1, -200], [1, 200])),
};
const title = await compiled({
  nodes,
  events: Object.fromEntries(Object.keys(nodes).map((name) => [name, name])),
  programs: { stop: [{ kind: "stop", targetId: "looped", scope: "global" }] },
});
const { Events } = title.exports as any;

const play = (name: string, ...messages) =>
  title.run((audio) => postMidi(audio, Events[name], messages));
const on = (time: number, duration?: number, key = 60, more = {}) => ({
  type: "noteOn",
  time,
  duration,
  key,
  ...more,
});
const off = (time: number, key = 60, more = {}) => ({ type: "noteOff", time, key, ...more });
const controller = (time: number, number: number, value: number) => ({
  type: "controller",
  time,
  controller: number,
  value,
});

describe("postMidi", () => {
  test("starts each note on its frame, in any order, and a note-off stops it in 10 ms", async () => {
    const left = await play("plain", off(0.4), on(0.3), on(1001 / RATE, 0.1));
    expect(soundingSpans(left)).toEqual([
      [0.020854, 0.130854],
      [0.3, 0.41],
    ]);
    expect(left[1001]).toBe(0.5);
  });

  test("lets a later call end a note, on its own emitter and channel only", async () => {
    const left = await title.run((audio) => {
      const send = (poster, ...messages) => postMidi(poster, Events.looped, messages);
      send(audio, on(0), on(0));
      send(audio.emitter(), off(0.1));
      send(audio, off(0.2, 60, { channel: 2 }), off(0.2, 61));
      at(audio, 0.5, () => send(audio, Uint8Array.of(0xf8), Uint8Array.of(0x90, 60, 0)));
    });
    expect(soundingSpans(left)).toEqual([[0, 0.51]]);
  });

  test("still sends the note-offs of a post that is stopped", async () => {
    const left = await title.run((audio) => {
      postMidi(audio, Events.looped, [on(0)]);
      const rest = postMidi(audio, Events.looped, [off(2), on(3, 1)]);
      at(audio, 0.25, () => rest.stop());
    });
    expect(soundingSpans(left)).toEqual([[0, 0.26]]);
  });

  test("is stopped, with its later notes, by a Stop action on the instrument", async () => {
    const left = await title.run((audio) => {
      postMidi(audio, Events.looped, [on(0), on(1, 1)]);
      at(audio, 0.25, () => audio.post(Events.stop));
    });
    expect(soundingSpans(left)).toEqual([[0, 0.26]]);
  });

  test("puts off its notes and their ends for as long as it is paused", async () => {
    const left = await title.run((audio) => {
      const playing = postMidi(audio, Events.looped, [on(0, 0.3), on(0.5, 0.1)]);
      at(audio, 0.1, () => pause(playing));
      at(audio, 1.1, () => resume(playing));
    });
    expect(soundingSpans(left).map(([, end]) => end)).toEqual([0.11, 1.3, 1.61]);
  });

  test("is logged by the profiler as sounds that start, and nothing amiss", async () => {
    const types = [];
    await title.run((audio) => {
      profile(audio, { onLog: ({ type }) => types.push(type) });
      postMidi(audio, Events.plain, [on(0, 0.1)]);
    });
    expect(types).toEqual(["posted", "started", "ended"]);
  });

  test("says what is wrong with a message, or that an event has no instrument", async () => {
    const audio = rig();
    const send = (message) => () => postMidi(audio, Events.plain, [message]);
    expect(send({ type: "noteOn" })).toThrow(
      "messages[0].key must be a whole number from 0 to 127",
    );
    expect(send(on(0, 1, 60, { channel: 0 }))).toThrow(RangeError);
    expect(send(on(0, 1, 60, { length: 1 }))).toThrow("messages[0].length is unknown");
    postMidi(audio, eventOf(), [on(0)]);
    await audio.finish(0.1);
    expect(audio.diagnostics).toMatchObject([{ code: "WARN_NO_INSTRUMENT" }]);
  });
});

describe("an instrument", () => {
  test.each([
    ["split", 59, 10, 1, 0.125],
    ["split", 60, 64, 1, 0.5],
    ["split", 60, 63, 1, 0],
    ["split", 60, 100, 10, 0.75],
    ["shifted", 47, 100, 1, 0.125],
    ["shifted", 48, 94, 1, 0.5],
    ["shifted", 48, 93, 1, 0],
    ["inTurn", 60, 100, 1, 0.5],
  ])(
    "%s takes key %i at velocity %i on channel %i as %f",
    async (name, key, velocity, channel, level) => {
      expect(levelsAt(await play(name, on(0, 0.1, key, { velocity, channel })), 0.05)).toEqual([
        level,
      ]);
    },
  );

  test.each([
    ["tuned", 60, 400],
    ["tuned", 67, 599.323],
    ["tuned", 24, 50],
    ["tuned", 108, 6400],
    ["octave", 48, 200],
    ["synth", 69, 440],
    ["synth", 60, 261.626],
    ["synth", 105, 3520],
  ])("%s plays key %i at %f Hz", async (name, key, hertz) => {
    expect(pitchOf(await play(name, on(0, 0.5, key)), 0.1, 0.4) / hertz).toBeCloseTo(1, 4);
  });

  test("tracks five octaves up in SIMD as without", async () => {
    const messages = [on(0, 0.3, 120)];
    const left = await title.run((audio) => {
      void enableSimd(audio);
      postMidi(audio, Events.tuned, messages);
    });
    expect(pitchOf(left, 0.1, 0.25) / 12_800).toBeCloseTo(1, 3);
  });

  test("ignores all this when an event merely plays it", async () => {
    const post = (name) => title.run((audio) => audio.post(Events[name]), 0.3);
    expect(pitchOf(await post("synth"), 0.1, 0.29)).toBeCloseTo(300, 1);
    for (const [name, level] of [
      ["split", 0.875],
      ["byVelocity", 0.5],
      ["swelling", 0.5],
    ])
      expect(levelsAt(await post(name), 0.05)).toEqual([level]);
  });

  test("is marked where it was authored for notes", () => {
    const unmarked = title.program.events.filter(({ instrument }) => !instrument);
    expect(unmarked.map(({ name }) => name).sort()).toEqual([
      "endless",
      "lingering",
      "looped",
      "plain",
      "released",
      "stop",
      "swelling",
    ]);
  });
});

describe("a note-off", () => {
  test.each([
    [
      "starts note-off sounds, after their delay",
      "guitar",
      [
        [0, 0.26],
        [0.3, 0.4],
      ],
    ],
    ["lets a loop that breaks finish its pass", "breaking", [[0, 0.3]]],
    ["ends an endless container", "endless", [[0, 0.26]]],
    ["stops a loop whose envelope would not, after the release", "lingering", [[0, 0.45]]],
  ])("%s", async (_, name, spans) => {
    const left = await play(name, on(0, 0.25));
    expect(soundingSpans(left)).toEqual(spans);
    expect(left.length / RATE).toBeLessThan(0.5);
  });

  test("stops a generator that has no loop to break", async () => {
    expect((await play("unbreakable", on(0, 0.25))).length / RATE).toBeCloseTo(0.26, 2);
  });

  test("releases its own note's envelope, and no other's", async () => {
    const left = await play("released", on(0, 0.3), on(0.2, 0.8, 62));
    expect(levelsAt(left, 0.05, 0.15, 0.25, 0.4, 0.6, 1.1)).toEqual([
      0.25, 0.5, 0.75, 0.75, 0.5, 0.25,
    ]);
    expect(left.length / RATE).toBeCloseTo(1.21, 2);
  });

  test("starts an envelope that is triggered by it", async () => {
    const left = await play("swelling", on(0, 0.3));
    expect(levelsAt(left, 0.29, 0.35, 0.4, 0.475, 0.51)).toEqual([0, 0.25, 0.5, 0.125, 0]);
  });

  test("waits for the sustain pedal, and all notes can be ended at once", async () => {
    const pedalled = [controller(0, 64, 127), on(0, 0.1), controller(0.5, 64, 0)];
    const left = await play(
      "looped",
      ...pedalled,
      on(1),
      on(1, undefined, 61),
      controller(1.2, 123, 0),
    );
    expect(soundingSpans(left)).toEqual([
      [0, 0.51],
      [1, 1.21],
    ]);
  });
});

describe("a curve", () => {
  // Each is half-way down to, or at, -20 dB.
  test.each([
    ["byVelocity", [on(0, 0.5, 60, { velocity: 77 })], 0.158],
    ["byKey", [on(0, 0.5, 60)], 0.05],
    ["byFrequency", [on(0, 0.5, 69)], 0.05],
    ["byWheel", [controller(0, 1, 50), on(0, 0.5)], 0.158],
    ["byWheel", [on(0, 0.5), controller(0.1, 1, 100)], 0.05],
    ["byWheel", [on(0, 0.5), { ...controller(0.1, 1, 100), channel: 2 }], 0.5],
    ["byPressure", [on(0, 0.5), { type: "aftertouch", value: 100 }], 0.05],
    ["byPressure", [on(0, 0.5), on(0, 0.5, 61), { type: "aftertouch", value: 100, key: 61 }], 0.55],
  ])("%s follows its input: %#", async (name, messages, level) => {
    expect(levelsAt(await play(name, ...messages), 0.3)).toEqual([level]);
  });

  test("bends a note that is sounding", async () => {
    const left = await title.run((audio) => {
      postMidi(audio, Events.bent, [on(0, 0.6)]);
      at(audio, 0.3, () => postMidi(audio, Events.bent, [Uint8Array.of(0xe0, 0, 96)]));
    });
    expect(pitchOf(left, 0.05, 0.29)).toBeCloseTo(400, 1);
    expect(pitchOf(left, 0.32, 0.58)).toBeCloseTo(400 * 2 ** (1 / 12), 1);
  });
});

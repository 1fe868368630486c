import { at, breakLoops, pause, resume } from "bankroll";
import { describe, expect, test } from "vitest";
import { f32, gain, u32, join } from "../../../support/bank-writer/index.ts";
import { compiled } from "../../../support/compiled.ts";
import { RATE, rms } from "../../../support/rig.ts";
import { clock, largestStep, level, settled } from "./voices.ts";

/** A curve by which the parameter `db` is added to a level. */
const fader = (property = "volume") => ({
  property,
  parameter: "db",
  scaling: "none",
  points: [
    [-100, -100],
    [0, 0],
  ],
});

async function playing(sound, rest = {}, options = {}) {
  const title = await compiled({ events: { go: sound }, parameters: { db: 0 }, ...rest });
  const audio = title.start(options);
  const handle = audio.post(title.Events.go);
  const setAt = (frame: number, value: number) =>
    at(audio, frame / RATE, () => audio.setParameter(title.Parameters.db, value));
  return { ...title, audio, handle, setAt };
}

const virtual = { belowThreshold: "virtual" };

/** 1 kHz at full level, for half a second. */
const sine = { pluginType: 0x00640002, block: join([f32(1000, 0, 0.5), u32(4)]) };

test("the eight voices of Wwise's own example", async () => {
  const voices = [
    ["A", 0, "virtual"],
    ["B", -90, "virtual"],
    ["C", -90, "continue"],
    ["D", 0, "virtual"],
    ["E", 0, "continue"],
    ["F", 0, "kill"],
    ["G", 0, "virtual"],
    ["H", 0, "continue"],
  ] as const;
  const title = await compiled({
    settings: { volumeThreshold: -60 },
    nodes: [
      {
        kind: "actorMixer",
        limit: { max: 4, usesVirtualBehaviour: true },
        children: voices.map(([name, volume, belowThreshold], index) => ({
          name,
          ...level(2 ** index),
          volume,
          priority: 90 - index,
          virtual: { belowThreshold },
        })),
      },
    ],
    events: Object.fromEntries(voices.map(([name]) => [name, name])),
  });
  for (const order of ["ABCDEFGH", "HGFEDCBA", "FCHAGEBD"]) {
    const audio = title.start();
    for (const name of order) audio.post(title.Events[name]);
    expect(await settled(audio)).toBe(1 + 8 + 16 + 128);
    const named = (test) =>
      audio.engine.voices
        .filter(test)
        .map(({ event }) => event.record.name)
        .sort()
        .join("");
    expect(named((voice) => voice.virtual)).toBe("BG");
    expect(named((voice) => audio.engine.pools.oneShots.includes(voice))).toBe("ACDEH");
    expect(audio.diagnostics).toEqual([]);
  }
});

describe("returning", () => {
  // Quiet from frame 5,000: seen at the review on 5,120, and silent 480 frames later.
  // Loud from frame 20,000: seen at the review on 20,480.
  test.each([
    ["fromElapsed", 20_480],
    ["resume", 5600],
    ["fromStart", 0],
  ])("%s goes on from frame %i of the media", async (onReturn, from) => {
    const { audio, setAt } = await playing({
      ...clock(),
      rtpcs: [fader()],
      virtual: { ...virtual, onReturn },
    });
    setAt(5000, -90);
    setAt(20_000, 0);
    const [left] = await audio.step(2);
    expect(left.subarray(5600, 20_481).every((sample) => sample === 0)).toBe(true);
    expect(left[20_480 + 240]).toBeCloseTo((from + 240) / RATE / 2, 6);
    expect(left[20_480 + 1000]).toBeCloseTo((from + 1000) / RATE, 6);
    expect(left.findLastIndex(Boolean) + 1).toBe(20_480 + RATE - from);
    expect(audio.diagnostics).toEqual([]);
  });

  test("elapsed time follows pitch and loops, and a voice can end while virtual", async () => {
    const { audio, handle } = await playing({
      ...clock(0.5),
      loops: 3,
      pitch: 1200,
      volume: -90,
      virtual,
    });
    const [left] = await audio.finish();
    expect(left.length).toBe(Math.ceil((0.75 * RATE) / 128) * 128);
    expect(rms(left)).toBe(0);
    expect(await handle.ended).toBe("finished");
  });

  test("a source plug-in starts again too, and keeps its effects", async () => {
    const { audio, setAt } = await playing({
      plugin: sine,
      effects: [gain(-20)],
      rtpcs: [fader()],
      virtual: { ...virtual, onReturn: "fromStart" },
    });
    setAt(5000, -90);
    setAt(20_000, 0);
    const [left] = await audio.step(2);
    expect(left.findLastIndex(Boolean) + 1).toBe(20_480 + RATE / 2);
    expect(rms(left.subarray(24_000, 28_800))).toBeCloseTo(0.05, 4);
  });

  test("a voice over a limit leaves and comes back by 10 ms fades", async () => {
    const title = await compiled({
      nodes: [
        {
          kind: "actorMixer",
          limit: { max: 1, usesVirtualBehaviour: true },
          virtual,
          children: [
            { name: "bed", ...level(1), loops: 0 },
            { name: "gap", ...level(0, 0.1) },
          ],
        },
      ],
      events: { bed: "bed", gap: "gap" },
    });
    const audio = title.start();
    audio.post(title.Events.bed);
    at(audio, 0.1, () => audio.post(title.Events.gap));
    const [left] = await audio.step(0.3);
    expect([left[4800], left[5040], left[5280], left[9728], left[10_208]]).toEqual([
      1, 0.5, 0, 0, 1,
    ]);
    expect(largestStep(left)).toBeCloseTo(1 / 480, 5);
  });

  test("it takes no slot, and waits for one rather than evict", async () => {
    const title = await compiled({
      events: { far: { ...level(1), rtpcs: [fader()], virtual }, near: level(2, 0.2) },
      parameters: { db: -100 },
    });
    const audio = title.start({ oneShotVoices: 1 });
    audio.post(title.Events.near);
    for (let count = 0; count < 300; count++) audio.post(title.Events.far);
    await settled(audio);
    audio.setParameter(title.Parameters.db, 0);
    expect(await settled(audio)).toBe(2);
    await audio.step(0.15);
    expect(await settled(audio)).toBe(1);
    expect(audio.engine.voices.length).toBe(300);
    expect(audio.diagnostics).toEqual([]);
  });

  test("it reads no samples while virtual", async () => {
    const { audio } = await playing({ ...level(1), volume: -90, effects: [gain(-1)], virtual });
    await settled(audio);
    const [voice] = audio.engine.voices;
    let reads = 0;
    voice.source.read = voice.sampler.read = () => ++reads;
    await audio.step(0.46);
    expect([reads, voice.sampler.position]).toEqual([0, 24_064]);
  });
});

describe("the volume threshold", () => {
  const kill = { belowThreshold: "kill" };
  const outcome = async (sound, rest = {}) => {
    const { audio, handle } = await playing({ ...level(1, 0.1), virtual: kill, ...sound }, rest);
    await audio.finish();
    expect(audio.diagnostics).toEqual([]);
    return handle.ended;
  };

  test("counts the voice, its output and every bus, and not make-up gain", async () => {
    const buses = [{ name: "top", busVolume: -20, children: [{ name: "sfx", busVolume: -20 }] }];
    const routed = { outputBus: "sfx", outputBusVolume: -20 };
    expect(await outcome({ ...routed, volume: -19 }, { buses })).toBe("finished");
    expect(await outcome({ ...routed, volume: -21 }, { buses })).toBe("refused");
    expect(await outcome({ volume: -81, makeUpGain: 20 })).toBe("refused");
    expect(await outcome({ volume: -79, makeUpGain: -20 })).toBe("finished");
  });

  test("is the project's", async () => {
    const settings = { volumeThreshold: -30 };
    expect(await outcome({ volume: -31 }, { settings })).toBe("refused");
  });

  test("does not kill a sound that is fading in", async () => {
    const node = { ...level(1), virtual: kill };
    const { audio } = await playing([{ kind: "play", node, fade: 0.5, curve: "exp3" }]);
    expect((await audio.step(0.6))[0].at(-1)).toBe(1);
  });

  test("kills a finite sound and spares an endless one, where asked to", async () => {
    const sound = { ...level(1), rtpcs: [fader()], virtual: { belowThreshold: "killIfFinite" } };
    for (const [loops, last] of [
      [2, 0],
      [0, 1],
    ]) {
      const { audio, setAt } = await playing({ ...sound, loops });
      setAt(1000, -90);
      setAt(5000, 0);
      expect((await audio.step(0.2))[0].at(-1)).toBe(last);
    }
  });

  test("sees a bus come back up though nothing feeds it", async () => {
    const { audio, setAt } = await playing(
      { ...level(1), outputBus: "sfx", virtual },
      { buses: [{ name: "sfx", rtpcs: [fader("busVolume")] }], parameters: { db: -100 } },
    );
    await settled(audio);
    expect(audio.engine.voices[0].virtual).toBe(true);
    setAt(3000, 0);
    expect(await settled(audio)).toBe(1);
  });

  test("sees a bus come back up as a duck ends, which changes nothing of the voice", async () => {
    const ducks = [{ bus: "music", volume: -90, fadeOut: 0, fadeIn: 0, property: "busVolume" }];
    const title = await compiled({
      buses: [{ name: "music" }, { name: "talk", duckRecovery: 0, ducks }],
      events: {
        theme: { ...level(1), virtual, outputBus: "music" },
        line: { ...level(0, 0.2), outputBus: "talk" },
      },
    });
    const audio = title.start();
    audio.post(title.Events.theme);
    audio.post(title.Events.line);
    await audio.step(0.15);
    expect(audio.engine.voices[0].virtual).toBe(true);
    await audio.step(0.1);
    expect(await settled(audio)).toBe(1);
  });

  test("when raised, silences a voice that plays on, which keeps its time", async () => {
    const { audio, setAt } = await playing(
      { ...clock(), rtpcs: [fader()] },
      { settings: { volumeThreshold: -20 }, parameters: { db: -21 } },
    );
    setAt(10_000, 0);
    const [left] = await audio.step(0.5);
    expect(rms(left.subarray(0, 10_000))).toBe(0);
    expect(left[12_000]).toBeCloseTo(0.25, 6);
  });
});

describe("with other features", () => {
  test("a paused virtual voice keeps no time, and returns only once it is resumed", async () => {
    const { audio, handle, setAt } = await playing(
      { ...clock(), rtpcs: [fader()], virtual },
      { parameters: { db: -100 } },
    );
    at(audio, 1000 / RATE, () => pause(handle));
    setAt(2000, 0);
    at(audio, 11_000 / RATE, () => resume(handle));
    const [left] = await audio.step(0.5);
    expect(rms(left.subarray(0, 11_000))).toBe(0);
    expect(left[22_000]).toBeCloseTo(0.25, 6);
  });

  test("the fade before a pause kills nothing", async () => {
    const { audio, handle } = await playing({ ...level(1), virtual: { belowThreshold: "kill" } });
    at(audio, 0.1, () => pause(handle, { fade: 0.5, curve: "log3" }));
    at(audio, 1, () => resume(handle));
    expect((await audio.step(1.1))[0].at(-1)).toBe(1);
  });

  test("Break ends a looping source plug-in that is virtual", async () => {
    const { audio, handle } = await playing({ plugin: sine, loops: 0, volume: -90, virtual });
    at(audio, 1, () => breakLoops(handle));
    await audio.step(1.6);
    expect(audio.engine.voices).toEqual([]);
  });

  test("a muted voice goes virtual", async () => {
    const sound = { name: "s", ...level(1), virtual };
    const { audio } = await playing([
      { kind: "play", node: sound },
      { kind: "mute", target: "s", delay: 0.01 },
      { kind: "unmute", target: "s", delay: 0.1 },
    ]);
    await audio.step(0.1);
    expect(audio.engine.voices[0].virtual).toBe(true);
    expect(await settled(audio)).toBe(1);
  });

  test("a voice that is heard only through a send stays real", async () => {
    const { audio } = await playing(
      { ...level(1), outputBusVolume: -96, userSends: ["room"], virtual },
      { buses: [{ name: "room", kind: "auxBus" }] },
    );
    expect(await settled(audio)).toBe(1);
  });

  test("the threshold is tested after HDR", async () => {
    const { audio } = await playing(
      [
        { kind: "play", node: { ...level(1), volume: -60, outputBus: "hdr", virtual } },
        { kind: "play", node: { ...level(0, 0.1), volume: 30, outputBus: "hdr" } },
      ],
      { buses: [{ name: "hdr", hdr: {}, hdrThreshold: 0, hdrRatio: 100 }] },
    );
    expect(await settled(audio)).toBe(0);
    await audio.step(0.1);
    expect(await settled(audio)).toBe(0.001);
  });
});

import fc from "fast-check";
import { f32, gain, join, u32 } from "../support/bank-writer/index.ts";
import { sine } from "../support/rig.ts";

export const EVENTS = ["e0", "e1", "e2", "e3"];

const { boolean, constant, constantFrom, integer, oneof } = fc;
const seconds = (most: number) => integer({ min: 0, max: most * 1000 }).map((ms) => ms / 1000);
const drawn = (value, min: number, max: number) =>
  oneof(value, fc.record({ value, random: constant({ min, max }) }));

/** Has each of `rare` in about one case of four. */
const record = (always: object, rare: object = {}): fc.Arbitrary<any> =>
  fc
    .record({
      ...always,
      ...Object.fromEntries(
        Object.entries(rare).map(([key, value]) => [
          key,
          oneof({ weight: 3, arbitrary: constant(undefined) }, value),
        ]),
      ),
    })
    .map((made) => Object.fromEntries(Object.entries(made).filter(([, x]) => x !== undefined)));

const curve = (property: string, from: number, to: number, input: object = { parameter: "x" }) => ({
  property,
  ...input,
  scaling: "none",
  points: [
    [0, from],
    [1, to],
  ],
});

const limit = fc.record({
  max: integer({ min: 0, max: 3 }),
  global: boolean(),
  ignoresParent: boolean(),
  discardsNewest: boolean(),
  usesVirtualBehaviour: boolean(),
});

const shared = {
  pitch: drawn(integer({ min: -700, max: 1200 }), -300, 300),
  volume: constantFrom(-6, -90),
  lowPass: integer({ min: 0, max: 100 }),
  initialDelay: drawn(seconds(0.03), 0, 0.02),
  priority: integer({ min: 49, max: 51 }),
  outputBus: constant("sfx"),
  effects: constant([gain(-3)]),
  limit,
  virtual: fc.record({
    belowThreshold: constantFrom("continue", "kill", "virtual", "killIfFinite"),
    onReturn: constantFrom("fromElapsed", "fromStart", "resume"),
  }),
  rtpcs: fc.subarray([
    curve("pitch", -400, 400),
    curve("volume", 0, -96),
    curve("pitch", -200, 200, { modulator: "lfo" }),
    curve("volume", -20, 0, { modulator: "envelope" }),
  ]),
  states: constant({ mood: { calm: { pitch: -300 }, tense: { volume: -96 } } }),
};

const loops = drawn(integer({ min: 0, max: 3 }), 0, 1);

const source = oneof(
  {
    weight: 4,
    arbitrary: fc.record({
      samples: integer({ min: 1, max: 1500 }).map((frames) => sine(440, frames)),
      sampleRate: constantFrom(48_000, 44_100, 22_050),
    }),
  },
  constant({ samples: sine(440, 900), loopPoints: { start: 100, end: 300 } }),
  constant({ plugin: { pluginType: 0x00640002, block: join([f32(440, -6, 0.02), u32(4)]) } }),
);

const sound = fc.tuple(source, record({}, { ...shared, loops })).map(([a, b]) => ({ ...a, ...b }));

function node(depth: number): fc.Arbitrary<any> {
  if (!depth) return sound;
  const child = node(depth - 1);
  const children = fc.array(child, { minLength: 1, maxLength: 3 });
  const playlist = {
    kind: constant("randomSequence"),
    children,
    order: constantFrom("random", "shuffle", "sequence"),
    continuous: boolean(),
    reversesAtEnd: boolean(),
    resetsOnPlay: boolean(),
    transition: constantFrom(
      "none",
      "crossfadeAmplitude",
      "crossfadePower",
      "delay",
      "sampleAccurate",
      "triggerRate",
    ),
    transitionDuration: drawn(seconds(0.04), 0, 0.01),
  };
  const cases = fc.record({ a: child, b: child });
  const switching = {
    kind: constant("switch"),
    group: constant("side"),
    defaultValue: constant("a"),
    cases,
  };
  return oneof(
    sound,
    { weight: 2, arbitrary: record(playlist, { ...shared, loops }) },
    record(switching, { ...shared, continuous: boolean() }),
    record({ kind: constant("blend"), children }, { ...shared, continuous: boolean() }),
  );
}

const syncPoint = constantFrom("immediate", "nextBeat", "nextBar", "nextCue", "exitCue");
const musicFade = fc.record({
  time: seconds(0.03),
  offset: seconds(0.04).map((time) => time - 0.02),
});
const { volume, lowPass, outputBus, virtual } = shared;
const musicMix = { volume, lowPass, outputBus, limit, virtual };

const clip = record(
  { samples: integer({ min: 300, max: 2400 }).map((frames) => sine(440, frames)) },
  { playAt: seconds(0.02), beginTrim: seconds(0.005), subTrack: constant(1) },
);
const track = record(
  { kind: constant("musicTrack"), clips: fc.array(clip, { minLength: 1, maxLength: 2 }) },
  { ...musicMix, mode: constantFrom("random", "sequence") },
);
const segment = (name: string) =>
  record(
    {
      kind: constant("musicSegment"),
      name: constant(name),
      children: fc.array(track, { maxLength: 2 }),
    },
    { ...musicMix, entry: seconds(0.005), cues: constant([{ time: 0.006 }]) },
  ).chain((made) => seconds(0.04).map((time) => ({ ...made, exit: 0.006 + time })));

const rule = (more = {}) =>
  record(
    { exitAt: syncPoint, playsPostExit: boolean(), playsPreEntry: boolean() },
    { fadeOut: musicFade, fadeIn: musicFade, ...more },
  );

const musicPlaylist = record(
  {
    kind: constant("musicPlaylist"),
    name: constant("theme"),
    children: fc.tuple(segment("verse"), segment("chorus")),
    root: fc.record({
      loops,
      mode: constantFrom("sequenceContinuous", "sequenceStep", "randomContinuous", "randomStep"),
      items: constant(["verse", { segment: "chorus", loops: 2 }]),
    }),
  },
  musicMix,
);

const music = oneof(segment("verse"), musicPlaylist, {
  weight: 3,
  arbitrary: record(
    {
      kind: constant("musicSwitch"),
      groups: constant(["mood"]),
      paths: constant({ "*": "theme", tense: "battle" }),
      meter: constant({ tempo: 1000, beatsPerBar: 2, beatValue: 16 }),
      children: fc.tuple(musicPlaylist, segment("battle"), segment("sting")),
      rules: fc.tuple(
        rule({ syncTo: constant("sameTime"), bridge: constant({ segment: "sting" }) }),
      ),
      stingers: fc.tuple(
        fc.record({ trigger: constant("hit"), segment: constant("sting"), playAt: syncPoint }),
      ),
    },
    { ...musicMix, continuesAcrossChanges: boolean() },
  ),
});

/** `timeless` adds the actions that no bound holds against: Pause, Resume and Seek. */
function action(timeless: boolean) {
  const target = constantFrom("n0", "n1");
  const timing = { delay: drawn(seconds(0.08), 0, 0.01), fade: seconds(0.05) };
  const reach = { ...timing, scope: constant("global") };
  const kinds = ["stop", "break", "mute", "unmute", ...(timeless ? ["pause", "resume"] : [])];
  const setPitch = {
    kind: constant("setProperty"),
    property: constant("pitch"),
    target,
    value: constantFrom(-500, 300),
  };
  return oneof(
    { weight: 6, arbitrary: record({ kind: constant("play"), node: target }, timing) },
    { weight: 3, arbitrary: record({ kind: constantFrom(...kinds), target }, reach) },
    record(
      { kind: constant("postEvent"), event: constantFrom(...EVENTS) },
      { delay: timing.delay },
    ),
    record({ kind: constant("trigger"), trigger: constant("hit") }, { delay: timing.delay }),
    record(setPitch, { ...reach, relative: boolean() }),
    ...(timeless ? [record({ kind: constant("seek"), target, position: seconds(0.05) })] : []),
  );
}

/** Small titles of short sounds, with two trees (one may be music), the events `EVENTS`, and `stop_all`. */
export const titles = (timeless: boolean) =>
  fc
    .record({
      trees: fc.tuple(node(2), oneof(node(2), music)),
      events: fc.array(fc.array(action(timeless), { minLength: 1, maxLength: 3 }), {
        minLength: 4,
        maxLength: 4,
      }),
      bus: record({}, { limit, pitch: constant(-200) }),
      maxVoices: constantFrom(256, 5),
    })
    .map(({ trees, events, bus, maxVoices }) => ({
      settings: { maxVoices },
      buses: [{ name: "sfx", ...bus }],
      nodes: trees.map((tree, index) => ({ ...structuredClone(tree), name: `n${index}` })),
      parameters: { x: 0 },
      switches: { side: ["a", "b"] },
      states: { mood: { values: ["calm", "tense"], defaultTransition: 0.02 } },
      modulators: {
        lfo: { kind: "lfo", frequency: 20 },
        envelope: {
          kind: "envelope",
          attack: 0.01,
          decay: 0.01,
          sustainTime: 0.03,
          release: 0.01,
          stopsPlayback: true,
        },
      },
      events: {
        ...Object.fromEntries(EVENTS.map((name, index) => [name, events[index]])),
        stop_all: [{ kind: "stop", scope: "global" }],
      },
    }));

/** Calls by a game: each after `wait` blocks, on one of two emitters. */
export const commands = (verbs: string[]) =>
  fc.array(
    fc.record({
      wait: integer({ min: 0, max: 12 }),
      verb: oneof(constant("post"), constantFrom(...verbs)),
      emitter: integer({ min: 0, max: 1 }),
      choice: integer({ min: 0, max: 3 }),
    }),
    { minLength: 6, maxLength: 24 },
  );

import { expect, test } from "vitest";
import { readTitle } from "../../../../compiler/read/index.ts";
import { levelWav, playable, refusals, saveLibrary } from "../../../support/libraries.ts";

const FILES = { "a.wav": levelWav(0.5, 0.01) };
const SOUND = { type: "sound", mediaId: 7 };
const save = (sfx, more = {}) => saveLibrary({ media: { 7: "a.wav" }, sfx, ...more }, FILES);
const matching = (...patterns: string[]) =>
  patterns.map((pattern) => expect.stringContaining(pattern));

test("one run lists every mistake, with its file, JSON path and cause", async () => {
  const path = save(
    {
      events: { fire: ["boom"], step: [{ nodeId: "loud", delayMs: 5 }] },
      programs: {
        step: [{ kind: "play", child: "loud" }],
        halt: [{ kind: "stop", targetId: "lowd" }],
      },
      nodes: {
        loud: { ...SOUND, release: "11s", bus: "musik" },
        odd: { type: "sond" },
        ring: { type: "random", children: ["round", "odd"], release: 1 },
        round: { type: "parallel", children: ["ring"] },
        10: { type: "sound", mediaId: "gone", gainDb: "-3" },
      },
    },
    {
      media: { 7: "a.wav", 8: "b.wav" },
      buses: { music: { parent: "music", effects: [{ type: "delay", time: 9 }] } },
    },
  );
  const found = await refusals(readTitle([path]));
  const wanted = [
    `ERR_UNKNOWN_FIELD ${path}: sfx.nodes.ring.release is not allowed here`,
    'sfx.nodes["10"].gainDb is "-3", and must be a number',
    `ERR_OUT_OF_RANGE ${path}: sfx.nodes.loud.release is "11s", which is out of range: it must be at most 10`,
    'sfx.nodes.odd.type is "sond", and must be "sound" or',
    "buses.music.effects[0].time is 9, which is out of range: it must be at most 1.",
    `ERR_MISSING_FILE ${path}: media["8"] names the file "b.wav"`,
    "buses.music is its own parent, in a cycle",
    'sfx.events.fire[0] names the node "boom", which is not in sfx.nodes',
    `ERR_EVENTS_DISAGREE ${path}: sfx.events.step disagrees with programs`,
    'sfx.nodes.loud.bus names the bus "musik", which is not in buses. Did you mean "music"?',
    'sfx.nodes["10"].mediaId names the media "gone"',
    "sfx.nodes.round.children[0] closes a cycle: ring → round → ring",
    'sfx.programs.halt[0].targetId names the node "lowd", which is not in sfx.nodes. Did you mean "loud"?',
  ];
  expect(found).toEqual(matching(...wanted));
});

test.each([
  ['{\r\n "media": {}\r\n "sfx": {} }', "line 3, column 2: expected a comma"],
  ['{"media": {"a": "sounds\\wood.wav"}}', "in a path write /"],
  ['{"media": {"a": "sounds\\theme.wav"}}', "in a path write /"],
  ["{“media”: {}}", "“media” is not a value. Keys and text go in straight double quotes"],
  ['{\u00a0"media": {}}', "a special space"],
  ["", "line 1"],
  ["[]", "the top level is [], and must be an object"],
  ["{}", "ERR_NO_EVENTS"],
  ["{\0}\0", "Save it as UTF-8"],
  ['{"media": {"a": "a.wav",\n"a": "a.wav"}}', "media.a is given again on line 2"],
  ['{"media": {"a": "a.wav", "A": "a.wav"}}', 'media.a has the same ID as "A"'],
  ['{"media": {"a": "/a.wav"}}', "absolute path"],
  ['{"media": {"a": "library.json"}}', "ERR_BAD_MEDIA"],
  ['{"schemaVersion": 3}', "schemaVersion is 3, and must be 1 or 2"],
  ["[".repeat(100), "limit of 64 levels"],
])("refuses %j", async (text, cause) => {
  expect(await refusals(readTitle([saveLibrary(text, FILES)]))).toEqual(matching(cause));
});

test("a bad item of a list hides nothing after it", async () => {
  const path = save({
    programs: { fire: [{ kind: "stpo" }, { kind: "play" }, { kind: "play", child: "gone" }] },
    nodes: { any: { type: "random", children: [true, "lost"] } },
  });
  expect(await refusals(readTitle([path]))).toEqual(
    matching(
      "sfx.programs.fire[0].kind is",
      "sfx.programs.fire[1].child is missing",
      "sfx.nodes.any.children[0] is true",
      'sfx.programs.fire[2].child names the node "gone"',
      'sfx.nodes.any.children[1] names the node "lost"',
    ),
  );
});

test("comments and last commas are all listed, with the mistakes after them", async () => {
  const text = `{ // steps
    "media": { "a": "a.wav",
    },
    "events": { "fire": ["gone",] } }`;
  expect(await refusals(readTitle([saveLibrary(text, FILES)]))).toEqual(
    matching(
      "line 1, column 3: JSON has no comments",
      "line 3, column 5: nothing follows the comma on line 2",
      "nothing follows the comma on line 4",
      'events.fire[0] names the node "gone"',
    ),
  );
});

test("a path finds its file whatever the case and the encoding of accents", async () => {
  const files = { "sons/pe\u0301ta\u0300rd.wav": FILES["a.wav"] };
  const library = { media: { 7: "Sons\\P\u00e9t\u00e0rd.WAV" } };
  const inMemory = Object.entries({ ...files, "l.json": Buffer.from(JSON.stringify(library)) });
  for (const inputs of [
    [saveLibrary(library, files)],
    inMemory.map(([path, bytes]) => ({ path, bytes })),
  ])
    expect((await readTitle(inputs)).title.media.get(7)![0].audio.shape.frames).toBe(480);
});

test("a byte-order mark, CRLF, key order and IDs as strings change nothing", async () => {
  const sfx = { events: { b: [1], a: [{ nodeId: 1, gainDb: -1 }] }, nodes: { 1: SOUND } };
  const reordered = {
    sfx: { nodes: sfx.nodes, events: { a: sfx.events.a, b: sfx.events.b } },
    media: { 7: ".\\a.wav" },
  };
  const quoted = JSON.stringify(
    reordered,
    (_, value) => (value === 1 || value === 7 ? `${value}` : value),
    2,
  );
  const saved = await playable(saveLibrary(`\uFEFF${quoted.replaceAll("\n", "\r\n")}`, FILES));
  expect(saved.files).toEqual((await playable(save(sfx))).files);
});

test("a one-shot must be proved to end", async () => {
  const nodes = {
    layers: { type: "parallel", children: ["hit", "hum"] },
    hit: SOUND,
    hum: { ...SOUND, loop: true },
  };
  const events = (kind) => ({ fire: { kind, play: ["layers"] } });
  const path = save({ events: events("oneshot"), nodes });
  expect(await refusals(playable(path))).toEqual([
    `ERR_INDETERMINATE_ONESHOT ${path}: sfx.events.fire is a "oneshot", but its end cannot be proved: sfx.nodes.layers → sfx.nodes.hum loops. Give that an end, or declare the event "continuous" and stop it explicitly.`,
  ]);
  const programs = {
    fire: [
      { kind: "play", child: "layers" },
      { kind: "stop", targetId: "layers", delayMs: 1000 },
    ],
  };
  expect(
    (await playable(save({ events: events("oneshot"), programs, nodes }))).program.events[0]
      .duration,
  ).toBe(1.05);
  expect(
    (await playable(save({ events: events("continuous"), nodes }))).program.events[0].duration,
  ).toBeNull();
});

test("a name that differs only in how its accent is encoded is said to", async () => {
  const library = save({ events: { fire: "cafe\u0301 door" }, nodes: { "caf\u00e9 door": SOUND } });
  expect(await refusals(readTitle([library]))).toEqual(matching("accents are encoded differently"));
});

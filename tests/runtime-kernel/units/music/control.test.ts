import { musicPosition, onMusic } from "bankroll";
import { describe, expect, test } from "vitest";
import { describeMusic } from "../../../../runtime-kernel/units/music/describe.ts";
import { musicOf } from "../../../../runtime-kernel/units/music/music.ts";
import {
  clicks,
  heard,
  levels,
  looping,
  marksAt,
  moods,
  play,
  playlist,
  RATE,
  render,
  run,
  segment,
  tick,
  titleOf,
  tone,
  type Script,
} from "./clicks.ts";

const on = (target, settings = {}) => ({
  events: Object.fromEntries(
    ["stop", "pause", "resume", "break"].map((kind) => [
      `${kind}_it`,
      [{ kind, target, ...settings }],
    ]),
  ),
});
const pair = (settings = {}) => looping("A", [tick("one", 1, 1), tick("two", 2, 1)], settings);
const inA: Script = [[0, "mood=A"]];

describe("actions", () => {
  test("music plays on, from segment to segment, through the fade of a Stop", async () => {
    const samples = await play(
      looping("A", [tone("one", 8, 1)]),
      4,
      [[0.5, "stop_it"]],
      on("A", { fade: 2 }),
    );
    expect(marksAt(samples, 0.5, 1.5, 2, 2.5, 3)).toEqual([8, 4, 2, 0, 0]);
  });

  test("Stop on a nested node or on the bus stops no more and no less", async () => {
    const music = moods([pair(), tick("B", 3)], [], { outputBus: "music" });
    const script: Script = [...inA, [1.5, "stop_it"], [3.25, "mood=B"]];
    const buses = [{ name: "music" }];
    expect(heard(await play(music, 4, script, { buses, ...on("A") }))).toBe("0:1 1:2 3.25:3");
    expect(heard(await play(music, 4, script, { buses, ...on("two") }))).toBe("0:1 1:2 2:1 3:2");
    expect(heard(await play(music, 4, script, { buses, ...on({ bus: "music" }) }))).toBe("0:1 1:2");
  });

  // A pause takes hold at the end of its 10 ms fade.
  test.each(["score", "A", "two"])("Pause on %s keeps the playlist's place", async (target) => {
    const script: Script = [...inA, [1.49, "pause_it"], [2.75, "resume_it"]];
    expect(heard(await play(moods([pair()]), 5, script, on(target)))).toBe("0:1 1:2 3.25:1 4.25:2");
  });

  test("Pause keeps a running fade", async () => {
    const music = moods([tone("A", 8, 4)], [{ fadeIn: { time: 2 } }]);
    const samples = await play(
      music,
      4,
      [...inA, [0.49, "pause_it"], [1.5, "resume_it"]],
      on("score"),
    );
    expect(marksAt(samples, 0.25, 1, 2, 3)).toEqual([1, 0, 4, 8]);
  });

  test("Break lets the active segment finish, and the event then ends", async () => {
    const title = await titleOf(moods([pair()]), on("score"));
    const audio = title.start({ sampleRate: RATE });
    const playing = run(title, audio, [...inA, [2.5, "break_it"]]);
    await audio.flush();
    expect(heard((await audio.finish(9))[0].map((sample) => sample * 64))).toBe("0:1 1:2 2:1");
    expect(await playing.ended).toBe("finished");
  });

  test.each([
    [{ position: 1.75 }, "0:1 0.75:3 1.75:9"],
    [{ position: 0.25, relative: true }, "0:1 1.75:3 2.75:9"],
    [{ position: 2.9, snapsToMarker: true }, "0:1 1:3 2:9"],
  ])("Seek %o counts from the entry cue", async (seek, expected) => {
    const first = segment("one", clicks(3, { 0: 1, 2.25: 3 }), {
      entry: 0.25,
      exit: 3.25,
      cues: [{ time: 1.75 }],
    });
    const events = { jump: [{ kind: "seek", target: "one", ...seek }] };
    expect(
      heard(await play(playlist("A", [first, tick("two", 9)]), 4, [[0.5, "jump"]], { events })),
    ).toBe(expected);
  });

  test("Play and Seek in one event set the start, beside a sound", async () => {
    const actions = [
      { kind: "play", node: segment("one", clicks(2, { 0: 1, 1.5: 2 })) },
      { kind: "seek", target: "one", position: 1 },
      { kind: "play", node: clicks(1, { 0.25: 5 }) },
    ];
    expect(heard(await play(actions, 2))).toBe("0.25:5 0.5:2");
  });
});

describe("for rhythm games", () => {
  const score = () =>
    moods(
      [
        playlist("A", [
          tick("one", 1, 1.5, { cues: [{ time: 0.75, name: "jump" }] }),
          tick("two", 2, 4),
        ]),
        tick("B", 3, 1),
      ],
      [{ exitAt: "nextBeat" }],
      { meter: { beatsPerBar: 2, gridPeriod: 4, gridOffset: 0.25 } },
    );

  test("each callback carries its time, and arrives before it", async () => {
    const title = await titleOf(score());
    const audio = title.start({ sampleRate: RATE });
    const playing = run(title, audio, [...inA, [1.6, "mood=B"]]);
    const seen: Record<string, string> = {};
    const types = ["beat", "bar", "grid", "entry", "exit", "cue", "syncPoint", "playlistChoice"];
    const note = (type: string) => (event) => {
      seen[type] = `${seen[type] ?? ""} ${event.time}${event.name ?? ""}`.trim();
      if (event.time) expect(audio.currentTime).toBeLessThan(event.time);
    };
    onMusic(playing, Object.fromEntries(types.map((type) => [type, note(type)])));
    await audio.flush();
    await audio.step(4);
    expect(seen).toEqual({
      beat: "0 0.5 1 1.5 2 2.5",
      bar: "0 1 1.5 2",
      grid: "0.25 1.75 2.25",
      entry: "0 1.5 2",
      exit: "1.5 3",
      cue: "0.75jump",
      syncPoint: "0 2",
      playlistChoice: "0 1.5",
    });
  });

  test("the game can ask for the position, and a profiler for what is planned", async () => {
    const title = await titleOf(score());
    const audio = title.start({ sampleRate: RATE });
    const playing = run(title, audio, [...inA, [3.1, "mood=B"]]);
    await audio.flush();
    await audio.step(3.2);
    const position = await musicPosition(playing);
    expect(position).toMatchObject({
      time: 3.2,
      position: 1.7,
      bar: 1,
      beat: 1,
      tempo: 120,
      barDuration: 1,
    });
    const [conductor] = musicOf(audio.engine).conductors;
    expect(describeMusic(conductor)).toMatchObject({
      active: position,
      transitions: [{ time: 3.5 }],
    });
    await audio.step(2);
    expect(await musicPosition(playing)).toBeUndefined();
  });
});

describe("a storm of states, triggers and pauses", () => {
  function storm(seed: number): Script {
    const steps = [
      "mood=A",
      "mood=B",
      "mood=C",
      "place=x",
      "place=y",
      "!win",
      "mix=soft",
      "mix=loud",
    ];
    const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
    const script: Script = [...inA, [0, "place=x"]];
    for (let time = 0.1; time < 40; time += random() * 0.5) {
      if (random() > 0.1) script.push([time, steps[Math.floor(random() * steps.length)]]);
      else script.push([time, "pause_it"], [time + random() * 0.4, "resume_it"]);
    }
    return script;
  }
  const stormTitle = (rules, cues = {}, { events } = on("score")) => {
    const loop = (name: string) =>
      playlist(name, [tone(`${name}1`, 1, 1.3, cues), tone(`${name}2`, 1, 0.9, cues)], {
        mode: "randomStep",
        loops: 0,
      });
    const inner = moods([loop("x"), loop("y")], rules, { name: "C", groups: ["place"] });
    const settings = {
      stingers: [{ trigger: "win", segment: "hit", playAt: "nextBeat" }],
      states: { mix: { soft: { pitch: 1 }, loud: { pitch: 2 } } },
      statesChangeAt: { mix: "nextBar" },
    };
    return titleOf(moods([loop("A"), loop("B"), inner], rules, settings), {
      nodes: [tone("hit", 0, 0.3), tone("link", 1, 0.4)],
      events,
    });
  };

  test("keeps exactly one segment sounding where none overlap", async () => {
    const title = await stormTitle([
      { exitAt: "nextBeat" },
      { sources: ["B"], exitAt: "immediate", syncTo: "sameTime" },
      { sources: ["A"], destinations: ["C"], bridge: { segment: "link" } },
    ]);
    const script = storm(7);
    expect(
      levels(
        await render(
          title,
          41,
          script.filter(([, step]) => !step.endsWith("_it")),
        ),
      ),
    ).toBe("0:1");
    expect(
      (await render(title, 41, script)).reduce((most, mark) => Math.max(most, mark)),
    ).toBeCloseTo(1, 4);
  });

  test("repeats exactly, and leaks nothing", async () => {
    const rule = {
      exitAt: "nextBeat",
      fadeOut: { time: 0.7, offset: 0.3 },
      fadeIn: { time: 0.4, offset: -0.2 },
    };
    const title = await stormTitle(
      [rule, { ...rule, sources: ["A"], bridge: { segment: "link" } }],
      { entry: 0.1, exit: 0.8 },
    );
    const script: Script = [...storm(11), [44, "stop_it"]];
    const [first, again, other] = await Promise.all(
      [1, 1, 2].map(async (seed) =>
        Buffer.from((await render(title, 30, script, { seed })).buffer),
      ),
    );
    expect([first.equals(again), first.equals(other)]).toEqual([true, false]);

    const audio = title.start({ sampleRate: RATE });
    run(title, audio, script);
    await audio.flush();
    await audio.step(43);
    expect(audio.engine.voices.length).toBeOneOf([1, 2]);
    await audio.step(2);
    expect([audio.idle, audio.engine.events.length, musicOf(audio.engine).conductors.size]).toEqual(
      [true, 0, 0],
    );
  });
});

import { describe, expect, test } from "vitest";
import { f32, join, u8 } from "../../../support/bank-writer/bytes.ts";
import {
  clicks,
  heard,
  levels,
  looping,
  marksAt,
  play,
  playlist,
  RATE,
  render,
  run,
  segment,
  source,
  tick,
  titleOf,
  tone,
  track,
  withLateMedia,
} from "./clicks.ts";

const layered = (tracks, settings = {}) => ({
  kind: "musicSegment",
  name: "layers",
  children: tracks,
  ...settings,
});
const steady = (mark: number, seconds = 4) => source(seconds, () => mark);

describe("a segment", () => {
  test("plays its pre-entry and post-exit, ends on its last frame and ships nothing else", async () => {
    const title = await titleOf(tone("a", 1, 2, { entry: 0.5, exit: 1.5 }));
    expect(levels(await render(title, 3))).toBe("0:1 2:0");
    expect(title.reportOf("music")).toMatchObject({
      support: "full",
      duration: expect.closeTo(2, 1),
    });
    expect(title.code).not.toMatch(
      /musicPlaylist|musicSwitch|musicStingers|stateDelays|trackSwitch|clipAutomation/,
    );

    const audio = title.start({ sampleRate: RATE });
    const playing = run(title, audio, []);
    await audio.finish();
    expect(await playing.ended).toBe("finished");
  });

  test("trims clips, and repeats the whole source where a trim runs past it", async () => {
    const clip = { ...clicks(1, { 0: 1, 0.5: 2 }), loopPoints: { start: 100, end: 200 } };
    const trimmed = segment("a", { ...clip, playAt: 1, beginTrim: 0.25, endTrim: -0.25 });
    expect(heard(await play(trimmed, 4))).toBe("1.5:2");
    const repeated = segment("a", { ...clip, playAt: 1, beginTrim: -0.75, endTrim: 1.25 });
    expect(heard(await play(repeated, 4))).toBe("0.5:2 1:1 1.5:2 2:1 2.5:2 3:1");
  });

  test("applies a clip's fades and volume from its trimmed start", async () => {
    const automation = {
      fadeIn: [
        [0, 0],
        [1, 1],
      ],
      fadeOut: [
        [0, 1, "constant"],
        [2, 1],
        [3, 0],
      ],
      volume: [[0, -6.0206]],
    };
    const samples = await play(segment("a", { ...steady(16), beginTrim: 1, automation }), 5);
    expect(marksAt(samples, 1, 1.25, 2, 3, 3.5, 4)).toEqual([0, 2, 8, 8, 4, 0]);
  });

  test("moves a clip's filters", async () => {
    const buzz = source(2, (frame) => (frame % 4 < 2 ? 16 : -16));
    const lowPass = [
      [0, 0, "constant"],
      [1, 80],
    ];
    const highPass = [
      [0, 0, "constant"],
      [1, 80],
    ];
    const lowered = await play(segment("a", { ...buzz, automation: { lowPass } }), 2);
    expect(marksAt(lowered, 0.5, 1.5).map((mark) => Math.round(Math.abs(mark)))).toEqual([16, 0]);
    const raised = await play(segment("a", { ...steady(16, 2), automation: { highPass } }), 2);
    expect(marksAt(raised, 0.5, 1.5)).toEqual([16, 0]);
  });

  test("posts an event clip on its frame", async () => {
    const music = layered([track([{ event: "ping", playAt: 0.75 }])], { duration: 2 });
    expect(heard(await play(music, 2, [], { events: { ping: clicks(0.1, { 0: 3 }) } }))).toBe(
      "0.75:3",
    );
  });

  test("sums RTPCs and states over every level, and ignores pitch", async () => {
    const half = { volume: -6.0206 };
    const rtpcs = [
      {
        property: "volume",
        parameter: "level",
        points: [
          [0, 0],
          [1, -6.0206],
        ],
      },
    ];
    const inner = layered([track([steady(32)], { pitch: 1200, rtpcs })], {
      states: { mix: { soft: half } },
    });
    const samples = await play(playlist("list", [inner], {}, half), 5, [
      [1, "level=1"],
      [2, "mix=soft"],
    ]);
    expect(marksAt(samples, 0.5, 1.5, 3.9, 4)).toEqual([16, 8, 4, 0]);
  });

  test("lets a track's effect ring on past the clip", async () => {
    // A Delay of half a second, all wet.
    const effects = [
      { pluginType: 0x006a0003, block: join([f32(0.5, 0, 100, 0), u8(false, true)]) },
    ];
    const samples = await play(layered([track([clicks(0.25, { 0.125: 8 })], { effects })]), 1);
    expect(heard(samples)).toBe("0.625:8");
  });

  test("plays on beside a MIDI track that has no target", async () => {
    const midi = track([{ midi: new Uint8Array(16), sourceDuration: 1 }]);
    const title = await titleOf(layered([midi, track([clicks(1, { 0.5: 1 })])]));
    expect(title.reportOf("music")).toMatchObject({ support: "full", reasons: [] });
    expect(heard(await render(title, 1))).toBe("0.5:1");
  });

  test("waits for its first media, and then starts whole", async () => {
    const title = await titleOf(segment("a", clicks(1, { 0: 1, 0.5: 2 })));
    const { audio, hold, release, step } = withLateMedia(title);
    hold();
    run(title, audio, []);
    await step(0.8);
    release();
    expect(heard(await step(2))).toBe("0.8:1 1.3:2");
  });

  test("lets a late clip join at its right position", async () => {
    const title = await titleOf(
      playlist("list", [tick("a", 1), segment("b", clicks(2, { 0: 2, 1: 3 }))]),
    );
    const { audio, hold, release, step } = withLateMedia(title);
    await audio.load(title.Events.music);
    hold();
    run(title, audio, []);
    await step(2.4);
    release();
    expect(heard(await step(2))).toBe("0:1 3:3");
  });
});

describe("playback speed", () => {
  test("multiplies down the hierarchy, and the active segment's governs all that sounds", async () => {
    const first = segment("a", clicks(4, { 0: 1, 1: 1, 3: 4 }), { exit: 2, playbackSpeed: 0.5 });
    const music = playlist(
      "list",
      [first, segment("b", clicks(2, { 0: 2, 1.5: 2 }))],
      {},
      { playbackSpeed: 2 },
    );
    // At twice the speed, half of a click's spectrum is too high to play.
    expect(heard(await play(music, 4))).toBe("0:1 1:1 2:1 2.5:2 2.75:1");
  });

  test("follows a parameter without losing its place", async () => {
    const rtpcs = [
      {
        property: "playbackSpeed",
        parameter: "pace",
        points: [
          [0, 1],
          [1, 2],
        ],
      },
    ];
    const music = looping("list", [segment("a", clicks(2, { 0: 1, 1.5: 2 }))], { rtpcs });
    expect(heard(await play(music, 3, [[1, "pace=1"]]))).toBe("0:1 1.25:1 1.5:0.5 2.25:1 2.5:0.5");
  });
});

describe("sub-tracks", () => {
  const subTracks = (settings, clip = (mark) => clicks(1, { 0: mark })) =>
    layered([
      track(
        [1, 2, 3].map((mark) => ({ ...clip(mark), subTrack: mark - 1 })),
        settings,
      ),
    ]);

  test("a sequence track takes the next each time, and a random one any", async () => {
    expect(heard(await play(looping("list", [subTracks({ mode: "sequence" })]), 5))).toBe(
      "0:1 1:2 2:3 3:1 4:2",
    );
    const marks = (await play(looping("list", [subTracks({ mode: "random" })]), 30)).filter(
      Boolean,
    );
    expect(marks).toHaveLength(30);
    expect(new Set(marks)).toEqual(new Set([1, 2, 3]));
  });

  const switched = (settings) =>
    looping("list", [
      subTracks(
        {
          switching: {
            group: "gear",
            values: ["low", "mid", "top"],
            defaultValue: "low",
            ...settings,
          },
        },
        (mark) => steady(8 * mark),
      ),
    ]);

  test("a switch track changes at its own sync point, and can change its mind", async () => {
    const script = [
      [0.1, "gear=mid"],
      [2.1, "gear=top"],
      [2.2, "gear=mid"],
      [4.7, "gear=top"],
    ];
    expect(levels(await play(switched({ exitAt: "nextBeat" }), 6, script))).toBe("0:8 0.5:16 5:24");
    expect(levels(await play(switched({ exitAt: "exitCue" }), 6, [[1, "gear=top"]]))).toBe(
      "0:8 4:24",
    );
  });

  test("a switch track fades both sides, and leaves time for it", async () => {
    const music = switched({
      exitAt: "nextBeat",
      fadeOut: { time: 1 },
      fadeIn: { time: 1, offset: -0.5 },
    });
    const samples = await play(music, 3, [[0.1, "gear=mid"]]);
    expect(marksAt(samples, 0.5, 1, 1.5, 2)).toEqual([8, 4, 8, 16]);
  });
});

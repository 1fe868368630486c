import {
  at,
  createSound,
  pause,
  pauseBus,
  playSound,
  resume,
  resumeBus,
  setVolume,
  stopBus,
} from "bankroll";
import { expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import {
  clicks,
  heard,
  looping,
  marksAt,
  RATE,
  segment,
  source,
  track,
} from "../../units/music/clicks.ts";

const loop = (name: string, mark: number, outputBus: string) => ({
  name,
  outputBus,
  loops: 0,
  ...source(0.1, () => mark),
});
const click = (name: string, mark: number, outputBus: string) => ({
  name,
  outputBus,
  ...clicks(0.25, { 0: mark }),
});
const title = await compiled({
  buses: [
    {
      name: "game",
      children: [
        { name: "effects", children: [{ name: "guns" }] },
        { name: "music", children: [{ name: "drums" }] },
      ],
    },
  ],
  nodes: [
    loop("wind", 1, "effects"),
    loop("laser", 2, "guns"),
    loop("pad", 4, "music"),
    click("shot", 1, "guns"),
    click("chime", 8, "music"),
  ],
  events: {
    wind: "wind",
    laser: "laser",
    pad: "pad",
    shot: "shot",
    burst: [
      { kind: "play", node: "laser" },
      { kind: "stop", target: "laser", delay: 0.5 },
    ],
    both: [
      { kind: "play", node: "shot", delay: 0.5 },
      { kind: "play", node: "chime", delay: 0.6 },
    ],
    layers: { kind: "blend", children: [loop("low", 1, "guns"), loop("high", 4, "music")] },
    turns: {
      kind: "randomSequence",
      order: "sequence",
      continuous: true,
      loops: 0,
      children: [click("tick", 8, "music"), click("tock", 1, "guns")],
    },
    score: looping(
      "score",
      [
        {
          ...segment("bar", null),
          children: [
            track([clicks(1, { 0: 4 })]),
            track([clicks(1, { 0.5: 2 })], { outputBus: "drums" }),
          ],
        },
      ],
      { outputBus: "music" },
    ),
  },
} as never);
const { Buses, Events } = title;

function start(...events: string[]) {
  const audio = title.start({ sampleRate: RATE });
  const playings = events.map((name) => audio.post(Events[name]));
  const on = <Result>(seconds: number, calls: () => Result) => at(audio, seconds, calls);
  /** A pause takes hold at the end of its 10 ms fade. */
  const paused = (bus: string, from: number, to: number) => {
    on(from - 0.01, () => pauseBus(audio, Buses[bus]));
    on(to, () => resumeBus(audio, Buses[bus]));
  };
  async function render(seconds: number) {
    await audio.flush();
    const [left] = await audio.step(seconds);
    expect(audio.diagnostics).toEqual([]);
    return left.map((sample) => sample * 64) as Float32Array;
  }
  const level = async () => marksAt(await render(0.05), 0.04)[0];
  return { audio, playings, on, paused, render, level };
}

test("a bus is paused with all under it, and later posts to it play", async () => {
  const { audio, level } = start("wind", "laser", "pad");
  expect(await level()).toBe(7);
  pauseBus(audio, Buses.effects);
  expect(await level()).toBe(4);
  audio.post(Events.wind);
  expect(await level()).toBe(5);
  resumeBus(audio, Buses.effects);
  expect(await level()).toBe(8);
});

test("pauses stack, and one branch of a paused bus can be resumed", async () => {
  const { audio, level } = start("wind", "layers");
  const levels = [await level()];
  for (const call of [
    () => pauseBus(audio, Buses.guns),
    () => pauseBus(audio, Buses.game),
    () => resumeBus(audio, Buses.music),
    () => resumeBus(audio, Buses.effects),
    () => pauseBus(audio, Buses.game),
    () => resumeBus(audio, Buses.game, { all: true }),
  ]) {
    call();
    levels.push(await level());
  }
  expect(levels).toEqual([6, 5, 0, 4, 5, 0, 6]);
});

test("resumeBus leaves the game's other pauses", async () => {
  const { audio, level, playings } = start("wind", "laser");
  pause(playings[0]);
  pauseBus(audio, Buses.effects);
  resumeBus(audio, Buses.effects, { all: true });
  resumeBus(audio, Buses.effects);
  expect(await level()).toBe(2);
  resume(playings[0]);
  expect(await level()).toBe(3);
});

test("delayed actions wait with their bus, and those of another bus do not", async () => {
  const both = start("both");
  both.on(0.25, () => pauseBus(both.audio, Buses.effects));
  both.on(1, () => resumeBus(both.audio, Buses.effects));
  expect(heard(await both.render(2))).toBe("0.6:8 1.25:1");
  const burst = start("burst");
  burst.paused("effects", 0.26, 1);
  expect(marksAt(await burst.render(2), 0.2, 0.9, 1.24, 1.27)).toEqual([2, 0, 2, 0]);
});

test("a container on two buses waits when it comes to the paused one", async () => {
  const { paused, render } = start("turns");
  paused("guns", 0.1, 1);
  expect(heard(await render(1.6))).toBe("0:8 1:1 1.25:8 1.5:1");
});

test("music stands still with its bus, and a layer on its own bus returns in time", async () => {
  const whole = start("score");
  whole.paused("music", 0.25, 1);
  expect(heard(await whole.render(2.5))).toBe("0:4 1.25:2 1.75:4 2.25:2");
  const layer = start("score");
  layer.paused("drums", 0.25, 2.25);
  expect(heard(await layer.render(3))).toBe("0:4 1:4 2:4 2.5:2");
});

test("timed posts are put off by the pause, keep their spacing, and obey their handles", async () => {
  const { audio, on, render } = start();
  for (const time of [0.5, 0.75, 1.5])
    setVolume(
      on(time, () => audio.post(Events.shot)),
      time * 4,
    );
  on(0.5, () => audio.post(Events.both));
  on(0.25, () => pauseBus(audio, Buses.effects));
  on(1, () => resumeBus(audio, Buses.effects));
  expect(heard(await render(3))).toBe("1.1:8 1.25:2 1.5:3 1.75:1 2.25:6");
});

test("stopBus fades out what is on the bus, and ends its paused and timed posts", async () => {
  const { audio, on, render, level, playings } = start("wind", "laser", "layers", "both");
  const timed = on(5, () => audio.post(Events.shot));
  on(0.25, () => audio.post(Events.layers));
  pauseBus(audio, Buses.guns);
  await level();
  stopBus(audio, Buses.effects, { fade: 0.1 });
  const samples = await render(1);
  expect(marksAt(samples, 0.064, 0.15, 0.3, 0.9)).toEqual([expect.closeTo(4.5, 0), 4, 8, 8]);
  expect(Math.max(...samples)).toBeCloseTo(16);
  const ends = [playings[0], playings[1], timed].map(({ ended }) => ended);
  expect(await Promise.all(ends)).toEqual(["stopped", "stopped", "stopped"]);
  audio.post(Events.wind);
  expect(await level()).toBe(9);
});

test("a stopped layer stays out of later segments, and a timed stop spares later posts", async () => {
  const { audio, on, render } = start("score");
  on(0.75, () => stopBus(audio, Buses.drums));
  on(2.25, () => stopBus(audio, Buses.music));
  on(3.25, () => audio.post(Events.score));
  expect(heard(await render(4))).toBe("0:4 0.5:2 1:4 2:4 3.25:4 3.75:2");
});

test("the game's own sounds are reached by their bus", async () => {
  const { audio, level } = start("pad");
  const sound = await createSound(audio, {
    sampleRate: RATE,
    channels: source(0.1, () => 1).samples,
  });
  const playing = playSound(audio, sound, { bus: Buses.guns, loop: true });
  expect(await level()).toBe(5);
  pauseBus(audio, Buses.effects);
  expect(await level()).toBe(4);
  stopBus(audio, Buses.effects);
  expect(await playing.ended).toBe("stopped");
});

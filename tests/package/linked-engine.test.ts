import { bus, event, gain, inserts, play, randomiser, setProperty, sound } from "bankroll/v2";
import { describe, expect, test } from "vitest";
import { everyFeature } from "../support/bank-writer/every-feature.ts";
import { compiled } from "../support/compiled.ts";
import {
  linkedFor,
  recorded,
  replayed,
  replayedInStages,
  startLinked,
} from "../support/linked-engine.ts";
import {
  clip,
  eventOf,
  limitedRig,
  master,
  nextId,
  playing,
  RATE,
  sine,
  steady,
} from "../support/rig.ts";
import { energyOf, largestDifference } from "../support/wav-file.ts";

test("an engine that is linked for one event alone renders it as the whole engine does", async () => {
  const { Events, start } = await compiled(everyFeature);
  let energy = 0;
  for (const event of Object.values(Events)) {
    const audio = start();
    const sent = recorded(audio);
    const emitter = audio.emitter();
    emitter.setPosition(3, 0, -2);
    const playing = emitter.post(event);
    const whole = await audio.step(1);
    playing.stop(0.1);
    const ending = await audio.step(0.25);
    const expected = whole.map((samples, side) => Float32Array.of(...samples, ...ending[side]));
    for (const channels of replayed(sent, 60_000)) {
      expect(largestDifference(channels, expected), event.name).toBeLessThan(1e-5);
      energy += energyOf(channels);
    }
  }
  expect(energy).toBeGreaterThan(1);
});

test("what begins before the rest has come goes on through it as on the whole engine", async () => {
  const audio = limitedRig();
  const sent = recorded(audio);
  const source = clip([sine(440, 4410, 44_100)], { sampleRate: 44_100 });
  const settings = { source, bus: master, loops: 0, pitch: 300, lowPass: 40, initialDelay: 0.01 };
  const handles = [0, 0.2].map((fade) =>
    audio.post(playing(sound({ id: nextId(), volume: -12, ...settings }), { fade })),
  );
  const steps = [await audio.step(2560 / RATE)];
  handles[0].stop(0.2);
  steps.push(await audio.step(7680 / RATE));
  handles[1].stop();
  steps.push(await audio.step(5120 / RATE));
  const expected = [0, 1].map((side) =>
    Float32Array.from(steps.flatMap((step) => [...step[side]])),
  );
  expect(energyOf(expected)).toBeGreaterThan(10);
  expect(largestDifference(replayedInStages(sent, 15_360, 5120), expected)).toBeLessThan(1e-5);
});

describe("before the rest of the engine has come", () => {
  const HALF = -6.0206;
  const halved = () => [inserts({ chain: () => [gain({ gain: HALF })] })];
  const WAITING = { $unit: "source.loading/awaited-code" };

  /** Sends the posts, with their media, to an engine of which only the first file has come. */
  async function posted(events, options = {}, calls = "playing.stop()") {
    const audio = limitedRig();
    const sent = recorded(audio);
    const handles = events.map((each) => audio.post(each));
    await audio.flush();
    const engine = startLinked(linkedFor(sent, calls), options);
    const late = /"source\.(mixing|actions|modifiers)[^"]+"/.exec(
      JSON.stringify(sent).replaceAll("\\", ""),
    );
    const attempted = () =>
      engine.send([[JSON.stringify([WAITING, { $unit: JSON.parse(late![0]) }])]]);
    if (late) engine.send([[JSON.stringify([WAITING])]]);
    for (const [, message] of sent) engine.send(message);
    return {
      level: (frames = 1280) => engine.render(frames)[0].at(-1),
      endings: () =>
        engine.notifications.filter(([name]) => name === "ended").map((each) => each[2]),
      told: (name: string) => engine.notifications.filter(([first]) => first === name),
      stop: (index: number) => engine.send([[JSON.stringify(["stop", handles[index].id, 0])]]),
      fail: attempted,
      nudge: () => engine.send([[JSON.stringify(["link", []])]]),
      /** Has each media count as 40 MB that the game has not loaded, and as having just come. */
      enlargeMedia() {
        const enlarged = (text: string) =>
          text.replace('["kept",true]', '["kept",false],["frames",5e6]');
        const about = sent
          .flatMap(([, message]) => message)
          .filter(([text]) => /kept|^."media/.test(text));
        engine.send(about.map(([text, payload]) => [enlarged(text), payload]));
      },
      complete() {
        engine.add("rest");
        if (late) attempted();
      },
    };
  }

  test("a sound that needs it asks for its media and waits, delays no other, and can be stopped", async () => {
    const wet = () => playing(steady(0.5, RATE, { features: halved() }));
    const game = await posted([wet(), wet(), playing(steady(0.125, RATE))]);
    expect([game.level(), game.told("prefetch").length]).toEqual([0.125, 2]);
    game.stop(1);
    game.complete();
    expect(game.level()).toBeCloseTo(0.125 + 0.25, 4);
    expect(game.endings()).toEqual(["stopped"]);
  });

  test("a bus gains its effects, and actions are performed before their event's sounds", async () => {
    const node = steady(0.5, RATE, {
      bus: bus({ id: nextId(), parent: master, features: halved() }),
    });
    const quieter = steady(0.25, RATE);
    const lower = setProperty({ target: { node: quieter.id }, property: "volume", value: HALF });
    const game = await posted([playing(node), eventOf(play({ node: quieter }), lower)]);
    expect(game.level()).toBe(0);
    game.complete();
    expect(game.level(1)).toBeCloseTo(0.25 + 0.125, 4);
  });

  test("a randomised initial delay counts from the post", async () => {
    const modifiers = [randomiser({ property: "initialDelay", min: -0.5, max: -0.5 })];
    const game = await posted([playing(steady(0.5, RATE, { initialDelay: 1, modifiers }))]);
    game.level(12_800);
    game.complete();
    expect([game.level(11_136), game.level(128)]).toEqual([0, 0.5]);
  });

  test("in an outage a one-shot fails, and a loop starts when the file comes", async () => {
    const node = steady(0.5, 1000, { loops: 0, features: halved() });
    const loop = event({ id: nextId(), name: "loop", endless: true, actions: [play({ node })] });
    const game = await posted([loop, playing(steady(0.5, RATE, { features: halved() }))]);
    game.fail();
    expect([game.level(2 * RATE), game.endings()]).toEqual([0, ["failed"]]);
    game.complete();
    expect(game.level()).toBeCloseTo(0.25, 4);
  });

  test("a one-shot is dropped if its code is as late as would drop it for its media", async () => {
    const wet = (frames: number) => playing(steady(0.5, frames, { features: halved() }));
    const game = await posted([wet(RATE / 2), wet(2 * RATE)]);
    game.level(1.5 * RATE);
    game.complete();
    expect([game.level(), game.endings()]).toEqual([expect.closeTo(0.25, 4), ["refused"]]);
  });

  test("media is evicted once it has come", async () => {
    const game = await posted([0, 1].map(() => playing(steady(0.25, 100))));
    game.level();
    game.complete();
    game.enlargeMedia();
    game.level(2 * RATE);
    expect(game.told("evicted")).toHaveLength(1);
  });

  test("a stop that the game's scripts do not spell asks for it, and is made when it comes", async () => {
    const game = await posted(
      [0.5, 0.25].map((level) => playing(steady(level, RATE))),
      {},
      "",
    );
    game.level();
    game.stop(0);
    expect([game.level(), game.told("code")]).toEqual([0.75, [["code"]]]);
    game.complete();
    game.nudge();
    // Halfway through the 10 ms that a stop takes.
    expect([game.level(241), game.level(), game.endings()]).toEqual([0.5, 0.25, ["stopped"]]);
  });

  test("a stop that they spell needs no more than the first file", async () => {
    const game = await posted([0.5, 0.25].map((level) => playing(steady(level, RATE))));
    game.level();
    game.stop(0);
    expect([game.level(241), game.level(), game.told("code")]).toEqual([0.5, 0.25, []]);
  });

  test("a full pool asks for it, and is brought to its size when it comes", async () => {
    const levels = [0.5, 0.25, 0.125];
    const game = await posted(
      levels.map((level) => playing(steady(level, RATE))),
      { oneShotVoices: 2 },
    );
    expect([game.level(), game.told("code")]).toEqual([0.875, [["code"]]]);
    game.complete();
    expect([game.level(), game.endings()]).toEqual([0.375, ["stopped"]]);
  });
});

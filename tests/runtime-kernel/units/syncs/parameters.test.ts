import { at, getParameter, getSwitch, resetParameter, resetSwitch, setParameter } from "bankroll";
import { expect, test } from "vitest";
import { decibels } from "../../../support/rig.ts";
import { cutBy, level, started } from "./fixture.ts";

async function playingWith(p) {
  const title = await started({
    parameters: { p },
    events: { go: { ...level, rtpcs: [cutBy("p")] } },
  });
  const emitter = title.audio.emitter();
  /** The parameter as heard at a block's start. A gain takes one block to get there. */
  const heard = async (seconds) => {
    const gain = await title.render(seconds);
    return (time = seconds - 0.008) => -decibels(gain(time + 127 / 48_000));
  };
  return {
    ...title,
    emitter,
    heard,
    p: title.Parameters.p,
    playing: emitter.post(title.Events.go),
  };
}

test("an event's value beats its emitter's, the global one and the default, until it is reset", async () => {
  const { audio, emitter, playing, p, heard } = await playingWith(1);
  const steps = [
    [() => {}, 1],
    [() => audio.setParameter(p, 2), 2],
    [() => emitter.setParameter(p, 3), 3],
    [() => setParameter(playing, p, 4), 4],
    [() => audio.setParameter(p, 5), 4],
    [
      () => {
        setParameter(playing, p, NaN);
        expect(audio.diagnostics.splice(0)).toMatchObject([{ code: "WARN_NOT_FINITE" }]);
      },
      4,
    ],
    [() => resetParameter(playing, p), 3],
    [() => resetParameter(emitter, p), 5],
    [() => resetParameter(audio, p), 1],
  ] as const;
  for (const [change, value] of steps) {
    change();
    expect((await heard(0.008))()).toBeCloseTo(value, 3);
    expect(await getParameter(playing, p)).toBe(value);
  }
});

test("a timed set follows its curve, and the next starts from where it was", async () => {
  const { audio, emitter, p, heard } = await playingWith(0);
  setParameter(emitter, p, 16, { seconds: 0.16, curve: "exp3" });
  at(audio, 0.08, () => setParameter(emitter, p, 10, { seconds: 0.08 }));
  at(audio, 0.2, () => resetParameter(emitter, p, { seconds: 0.08 }));
  const value = await heard(0.32);
  for (const [time, expected] of [
    [0.04, 0.25],
    [0.08, 2],
    [0.12, 6],
    [0.16, 10],
    [0.24, 5],
    [0.28, 0],
  ]) {
    expect(value(time)).toBeCloseTo(expected, 3);
  }
});

test("a plain set cancels a timed one", async () => {
  const { audio, p, heard } = await playingWith(0);
  setParameter(audio, p, 16, { seconds: 0.16 });
  at(audio, 0.08, () => audio.setParameter(p, 1));
  expect((await heard(0.2))()).toBeCloseTo(1, 3);
});

test("a slew has one rate up and one down, and can be bypassed", async () => {
  const { audio, p, heard } = await playingWith({ ramp: { kind: "slew", up: 100, down: 50 } });
  audio.setParameter(p, 12);
  at(audio, 0.16, () => audio.setParameter(p, 0));
  at(audio, 0.28, () => setParameter(audio, p, 20, { bypassRamp: true }));
  const value = await heard(0.4);
  for (const [time, expected] of [
    [0.08, 8],
    [0.144, 12],
    [0.24, 8],
    [0.28, 20],
    [0.36, 20],
  ]) {
    expect(value(time)).toBeCloseTo(expected, 3);
  }
});

test("a filter covers 99.5% of the way in its time, and jumps if that is 0", async () => {
  const { audio, p, heard } = await playingWith({ ramp: { kind: "filter", up: 0.16, down: 0 } });
  audio.setParameter(p, 20);
  at(audio, 0.2, () => audio.setParameter(p, 3));
  const value = await heard(0.24);
  expect(value(0.08)).toBeCloseTo(20 * (1 - Math.sqrt(0.005)), 3);
  expect(value(0.16)).toBeCloseTo(19.9, 3);
  expect(value(0.2)).toBeCloseTo(3, 3);
});

test("ended events, disposed emitters and a disposed engine are harmless", async () => {
  const { audio, emitter, playing, p, render } = await playingWith(7);
  playing.stop();
  emitter.dispose();
  await render(0.02);
  for (const owner of [playing, emitter]) setParameter(owner, p, 1);
  for (const owner of [playing, emitter, audio]) expect(await getParameter(owner, p)).toBe(7);
  const pending = getParameter(audio, p);
  await audio.dispose();
  expect(await pending).toBe(7);
});

const cases = { slow: { ...level, volume: -6 }, fast: { ...level, volume: -12 } };

test("a switch group follows its parameter, and ignores being set", async () => {
  const steps = [
    { x: 0, value: "slow" },
    { x: 50, value: "fast" },
  ];
  const { audio, Events, Parameters, Switches, render } = await started({
    switches: { gait: { drivenBy: { parameter: "speed", steps } } },
    events: { go: { kind: "switch", group: "gait", continuous: true, cases } },
  });
  const emitter = audio.emitter();
  emitter.setSwitch(Switches.gait.fast);
  emitter.setParameter(Parameters.speed, 49);
  emitter.post(Events.go);
  expect(decibels((await render(0.04))())).toBeCloseTo(-6, 3);
  emitter.setParameter(Parameters.speed, 50);
  expect(decibels((await render(0.04))())).toBeCloseTo(-12, 3);
  expect(await getSwitch(emitter, Switches.gait)).toBe(Switches.gait.fast);
});

test("a switch that is reset gives way to the container's default", async () => {
  const { audio, Events, Switches, render } = await started({
    events: { go: { kind: "switch", group: "gait", defaultValue: "slow", cases } },
  });
  const emitter = audio.emitter();
  emitter.setSwitch(Switches.gait.fast);
  resetSwitch(emitter, Switches.gait);
  emitter.post(Events.go);
  expect(decibels((await render(0.01))())).toBeCloseTo(-6, 3);
  expect(await getSwitch(emitter, Switches.gait)).toBeUndefined();
});

test("a built-in parameter drives a curve and a switch group", async () => {
  const steps = [
    { x: 0, value: "slow" },
    { x: 5, value: "fast" },
  ];
  const { audio, Events, render } = await started({
    parameters: { far: { builtIn: "distance" } },
    switches: { gait: { drivenBy: { parameter: "far", steps } } },
    events: {
      go: { kind: "switch", group: "gait", continuous: true, cases, rtpcs: [cutBy("far")] },
    },
  });
  const emitter = audio.emitter();
  emitter.setPosition(0, 0, -2);
  emitter.post(Events.go);
  expect(decibels((await render(0.08))())).toBeCloseTo(-8, 3);
  emitter.setPosition(0, 6, -8);
  expect(decibels((await render(0.08))())).toBeCloseTo(-22, 3);
});

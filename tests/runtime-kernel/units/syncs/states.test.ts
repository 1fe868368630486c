import { at, getState, resetState } from "bankroll";
import { expect, test } from "vitest";
import { decibels, samplesOf } from "../../../support/rig.ts";
import { level, started } from "./fixture.ts";

const offsets = (property) => ({ alert: { amber: { [property]: -8 }, red: { [property]: -24 } } });

async function titleWith(node, bus = {}) {
  const title = await started({
    states: {
      alert: { defaultTransition: 0.16, transitions: [{ from: "red", to: "amber", time: 0.08 }] },
    },
    buses: [{ name: "sfx", ...bus }],
    nodes: [{ name: "tone", ...level, outputBus: "sfx", ...node }],
    events: {
      go: "tone",
      off: [{ kind: "disableStates", target: "tone" }],
      on: [{ kind: "enableStates", target: "tone" }],
      hold: [{ kind: "pause", scope: "global", exceptions: ["tone"] }],
      carryOn: [{ kind: "resume", scope: "global", exceptions: ["tone"] }],
    },
  });
  /** A gain takes up to one block, or 0.4 dB at these speeds, to follow its value. */
  const expectLevels = async (seconds, points) => {
    const gain = await title.render(seconds);
    for (const [time, expected] of points) {
      expect(Math.abs(decibels(gain(time + 127 / 48_000)) - expected), `at ${time} s`).toBeLessThan(
        0.55,
      );
    }
  };
  return { ...title, expectLevels, alert: title.States.alert };
}

test.each([
  ["a sound", { states: offsets("volume") }, {}],
  ["a bus's voices", {}, { states: offsets("volume") }],
  ["a bus", {}, { states: offsets("busVolume") }],
])("states move %s over the default and directed times", async (_, node, bus) => {
  const { audio, Events, alert, expectLevels } = await titleWith(node, bus);
  audio.post(Events.go);
  audio.setState(alert.red);
  at(audio, 0.2, () => audio.setState(alert.amber));
  at(audio, 0.32, () => resetState(audio, alert));
  await expectLevels(0.52, [
    [0.08, -12],
    [0.168, -24],
    [0.24, -16],
    [0.288, -8],
    [0.4, -4],
    [0.488, 0],
  ]);
});

test("a new voice joins a transition that began before its event was linked", async () => {
  const { audio, Events, alert, render } = await titleWith({ states: offsets("volume") });
  audio.setState(alert.red);
  await render(0.08);
  expect(await getState(audio, alert)).toBe(alert.red);
  audio.post(Events.go);
  expect(decibels((await render(0.01))(0))).toBeCloseTo(-12, 3);
});

test("an interrupted transition goes on from where it was", async () => {
  const { audio, Events, alert, expectLevels } = await titleWith({ states: offsets("volume") });
  audio.post(Events.go);
  audio.setState(alert.red);
  at(audio, 0.12, () => audio.setState(alert.amber));
  await expectLevels(0.24, [
    [0.12, -18],
    [0.16, -13],
    [0.208, -8],
  ]);
});

test("Pause All holds a transition, and Resume All lets it go on", async () => {
  const { audio, Events, alert, expectLevels } = await titleWith({ states: offsets("volume") });
  audio.post(Events.go);
  audio.setState(alert.red);
  at(audio, 0.08, () => audio.post(Events.hold));
  at(audio, 0.2, () => audio.post(Events.carryOn));
  await expectLevels(0.32, [
    [0.16, -12],
    [0.24, -18],
    [0.288, -24],
  ]);
});

test("actions disable and enable a node's states", async () => {
  const { audio, Events, alert, expectLevels } = await titleWith({ states: offsets("volume") });
  audio.post(Events.go);
  audio.setState(alert.amber);
  at(audio, 0.2, () => audio.post(Events.off));
  at(audio, 0.24, () => audio.post(Events.on));
  await expectLevels(0.28, [
    [0.2, 0],
    [0.24, -8],
  ]);
});

test("a state changes pitch", async () => {
  const { audio, Events, States } = await started({
    states: { time: { defaultTransition: 0 } },
    events: {
      go: { samples: samplesOf(4800, () => 0.5), states: { time: { fast: { pitch: 1200 } } } },
    },
  });
  audio.setState(States.time.fast);
  audio.post(Events.go);
  expect((await audio.step(0.1))[0].findLastIndex((sample) => sample !== 0)).toBe(2399);
});

test("a title ships none of these units for a group that only chooses", async () => {
  const { code } = await started({
    states: { alert: ["red"] },
    parameters: { speed: 0 },
    events: { go: { kind: "switch", group: "alert", cases: { red: level } } },
  });
  expect(code).toContain("stateGroup(");
  expect(code).not.toMatch(/blendedStateGroup|stateValues|randomiser|ramped|odulat|highestFilters/);
});

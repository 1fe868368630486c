import { at } from "bankroll";
import { expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { gainOf, heard, held, levelAt, onLeft, onRight } from "../../../support/mixing.ts";

const line = (outputBus, seconds) => ({ ...held(0, seconds), outputBus });
const instant = { bus: "music", fadeOut: 0, fadeIn: 0 };

test("a duck fades down, holds through overlaps and recovery, and fades back", async () => {
  const title = await compiled({
    buses: [
      { name: "music" },
      {
        name: "talk",
        duckRecovery: 0.1,
        ducks: [{ bus: "music", volume: -20, fadeOut: 0.1, fadeIn: 0.2 }],
        children: [{ name: "radio" }],
      },
    ],
    events: { theme: { ...held(1), outputBus: "music" }, line: line("radio", 0.2) },
  });
  const [left] = await heard(title, 0.8, (audio) => {
    audio.post(title.Events.theme);
    for (const time of [0.1, 0.2]) at(audio, time, () => audio.post(title.Events.line));
  });
  const expected = { 0.09: 1, 0.15: 0.55, 0.25: 0.1, 0.49: 0.1, 0.6: 0.55, 0.71: 1 };
  for (const [time, gain] of Object.entries(expected)) {
    expect(Math.abs(left[Math.round(+time * 48_000)] - gain), time).toBeLessThan(0.02);
  }
  expect(title.reportOf("theme").units).not.toContain("ducking");
});

test.each([
  ["volume", 0.1 + 0.1],
  ["busVolume", 0.1 + 1],
] as const)("a duck of %s gives %f of dry plus send", async (property, sum) => {
  const title = await compiled({
    buses: [
      { name: "music" },
      { name: "hall", kind: "auxBus" },
      { name: "talk", ducks: [{ ...instant, volume: -20, property }] },
    ],
    events: {
      theme: { ...held(1), outputBus: "music", userSends: ["hall"] },
      line: line("talk", 1),
    },
  });
  const [left] = await heard(title, 0.1, (audio) => {
    audio.post(title.Events.line);
    // The victim is linked only after the duck has begun.
    at(audio, 0.05, () => audio.post(title.Events.theme));
  });
  expect(left[2400]).toBeCloseTo(sum, 5);
});

test("ducks of several buses add, each down to its own maximum", async () => {
  const title = await compiled({
    buses: [
      { name: "music", maxDuck: -1 },
      ...["a", "b", "c"].map((name) => ({
        name,
        maxDuck: name === "c" ? -5 : -96,
        ducks: [{ ...instant, volume: -6 }],
      })),
    ],
    events: {
      theme: { ...held(1), outputBus: "music" },
      ...Object.fromEntries(["a", "b", "c"].map((name) => [`say_${name}`, line(name, 1)])),
    },
  });
  const [left] = await heard(title, 0.1, (audio) => {
    audio.post(title.Events.theme);
    for (const [index, name] of ["a", "b", "c"].entries()) {
      at(audio, index * 0.03, () => audio.post(title.Events[`say_${name}`]));
    }
  });
  expect([0.02, 0.05, 0.08].map((time) => +levelAt(left, time).toFixed(3))).toEqual([-6, -12, -17]);
});

test("the maximum holds for a sound that goes through several of one bus's victims", async () => {
  const ducks = ["drums", "music"].map((bus) => ({ ...instant, bus, volume: -6 }));
  const title = await compiled({
    buses: [
      { name: "music", children: [{ name: "drums" }] },
      { name: "talk", maxDuck: -9, ducks },
    ],
    events: {
      theme: { ...onLeft(), outputBus: "music" },
      beat: { ...onRight(), outputBus: "drums" },
      line: line("talk", 1),
    },
  });
  const sides = await heard(title, 0.03, (audio) => {
    for (const name of ["theme", "beat", "line"]) audio.post(title.Events[name]);
  });
  expect(sides.map((side) => +levelAt(side, 0.02).toFixed(3))).toEqual([-6, -9]);
});

test("a duck follows its curve", async () => {
  const title = await compiled({
    buses: [
      { name: "music" },
      { name: "talk", ducks: [{ bus: "music", volume: -12, fadeOut: 0.2, curve: "exp3" }] },
    ],
    events: { theme: { ...held(1), outputBus: "music" }, line: line("talk", 1) },
  });
  const [left] = await heard(title, 0.2, (audio) => {
    audio.post(title.Events.theme);
    audio.post(title.Events.line);
  });
  expect(left[4800]).toBeCloseTo(1 - (1 - gainOf(-12)) * 0.5 ** 3, 3);
});

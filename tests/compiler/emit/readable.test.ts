import { describe, expect, test } from "vitest";
import { lowerCurve } from "../../../compiler/lower/controls/curves.ts";
import { nameToId } from "../../../compiler/model/names.ts";
import { decibelCurve, gainCurve, logarithmicCurve } from "../../../runtime-kernel/link/curves.ts";
import { compiled, staged } from "../../support/compiled.ts";
import { samplesOf } from "../../support/rig.ts";

const steady = (level: number) => {
  const samples = samplesOf(4800, () => level);
  return { samples: [samples, samples], format: "float32" };
};

describe("the starter's code", async () => {
  const { code, Events } = await staged(["templates/starter/banks"]);

  test.each([
    "decibelCurve([[0, -6], [1, 0]])",
    'defaultValue: "small"',
    "small: [laserSmallSound]",
    'keys: ["red"]',
    'keys: ["*"]',
    'trigger: "victory"',
    "target: { node: engineStartSoundId }",
    "loops: endless",
    "const masterAudioBus:",
  ])("has %s", (text) => expect(code).toContain(text));

  test("holds no bare ID but each object's own", () => {
    const rest = code
      .split(/^(?=\/\/ Generated)/m)
      .filter((module) => !/Finder|EventInfo/.test(module))
      .join("")
      .replace(/\/\*\*.*?\*\//gs, "")
      .replace(/\bid: \d+|: number = \d+|(Value\(\w+, |trigger\()\d+/g, "");
    expect(rest).toContain("musicSwitch(");
    expect(rest.match(/.{0,30}\b\d{7,}\b/g)).toBe(null);
  });

  test("gives the kernel the IDs that names hash to", () => {
    const { cases, defaultValue } = (Events.weapon_fire.actions[0] as any).node;
    expect(defaultValue).toBe(1846755610);
    expect(Object.keys(cases)).toEqual(["1846755610", "4284352190"]);
  });
});

test("curves give the kernel what a bank stores", () => {
  const points = (...values: number[]) => values.map((y, x) => [x, y] as const);
  const level = Math.fround(0.9);
  expect(decibelCurve(points(-200, -20, 0, 20)).points).toEqual(points(-1, -level, 0, level));
  expect(gainCurve(points(-200, 0)).points).toEqual(points(0, 1));
  expect(logarithmicCurve(points(100, 1000)).points).toEqual(points(2, 3));
});

test("a curve that no level in decibels gives back stays as it was stored", () => {
  const points = [{ x: 0, y: -2, shape: "linear" } as const];
  expect(lowerCurve({ scaling: "decibels", points })).toEqual({
    scaling: "decibels",
    points: [[0, -2]],
  });
});

test("cases whose names would read as something else still play", async () => {
  const names = ["12", "1e3", "Infinity", "__proto__", "kind", "*", "two words"];
  const cases = Object.fromEntries(names.map((name, index) => [name, steady((index + 1) / 10)]));
  const { Events, Switches, start } = await compiled({
    switches: { odd: names },
    events: { go: { kind: "switch", group: "odd", cases } },
  });
  for (const [index, name] of names.entries()) {
    const audio = start();
    const emitter = audio.emitter();
    emitter.setSwitch(Object.values(Switches.odd).find(({ id }) => id === nameToId(name))!);
    await audio.load(Events.go);
    emitter.post(Events.go);
    expect((await audio.step(0.05))[0][1000], name).toBeCloseTo((index + 1) / 10, 5);
  }
});

test("a constant says no word twice, and gains its ID only where names clash", async () => {
  const { code } = await compiled({
    buses: [{ name: "Bus_Ambience" }, { name: "big room" }, { name: "Big_Room" }],
    events: { go: steady(0.1) },
  });
  expect(code).toContain("const ambienceBus:");
  expect(code).toContain(`const bigRoomBus_${nameToId("big room")}:`);
  expect(code).toContain(`const bigRoomBus_${nameToId("Big_Room")}:`);
});

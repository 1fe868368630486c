import { describe, expect, test } from "vitest";
import { between, centreOf, drawn, levelOf, near, playAir, RATE } from "../../../support/air.ts";
import { definitionOf } from "../../../support/effect-rig.ts";
import { cents, largestError, peak, seeded } from "../../../support/measure.ts";
import { unevenBlocks } from "../../../support/plugin-player.ts";

const deflector = (x = 0, y = 0) => ({ x, y, frequency: 2000, q: 50, gain: 0 });
const CALM = { duration: 1, channels: "mono", variability: 0, deflectors: [deflector()] };
const sides = (changes, options) => playAir("wind", { ...CALM, ...changes }, options);
const mono = (changes = {}, options = {}) => sides(changes, options)[0];

/** In cents from the deflector's own frequency, every tenth of a second. */
function pitches(samples) {
  return Array.from({ length: Math.floor((10 * samples.length) / RATE) }, (_, at) =>
    cents(centreOf(between(samples, at / 10, (at + 1) / 10)) / 2000),
  );
}

test.each([-2400, -700, 0, 1200])("a speed of %i moves the pitch by as many cents", (speed) => {
  expect(cents(centreOf(mono({ speed })) / 2000)).toEqual(near(speed, 20));
});

test.each([
  [0, 3],
  [0.5, 6],
  [1, 9],
])("at a dynamic range of %f, an octave of speed adds %i dB", (dynamicRange, rise) => {
  const [slow, fast] = [0, 1200].map((speed) => levelOf(mono({ speed, dynamicRange, qShift: -4 })));
  expect(fast - slow).toEqual(near(rise, 0.4));
});

test("a curve adds to what an RTPC sets, and repeats with each loop", () => {
  const speedCurve = drawn([0, 0, "constant"], [0.5, 600]);
  const during = (time, { set }) => time >= 1 && set({ speed: -1200 });
  const heard = pitches(mono({ speedCurve }, { loops: 2, during }));
  expect([2, 7, 12, 17].map((at) => heard[at])).toEqual(
    [0, 600, -1200, -600].map((x) => near(x, 50)),
  );
});

describe("gusts", () => {
  const gusty = (changes) => pitches(mono({ duration: 20, gustiness: 1, ...changes }));
  const travel = (heard) =>
    heard.reduce((sum, x, at) => sum + Math.abs(x - (heard[at - 1] ?? x)), 0);

  test.each([
    [{ variability: 0.25 }, 300],
    [{ variability: 0.5, variabilityCurve: drawn([0, 0.5]) }, 1200],
  ])("with %j reach %i cents", (changes, reach) => {
    expect(peak(gusty(changes))).toEqual(near(reach * 0.95, 30 + reach * 0.08));
  });

  test("come as often as the gustiness says", () => {
    const often = travel(gusty({ variability: 1 }));
    const seldom = travel(gusty({ variability: 1, gustinessCurve: drawn([0, -0.75]) }));
    expect(often / seldom).toEqual(near(4, 1.5));
    expect(peak(gusty({ variability: 1, gustiness: 0, duration: 3 }))).toBeLessThan(50);
  });
});

describe("the scene", () => {
  const scene = {
    channels: "stereo",
    duration: 3,
    maxDistance: 20,
    deflectors: [deflector(-50), deflector(50)],
    speedCurve: drawn([0, 0, "constant"], [0.5, 300]),
  };
  const arrivals = (changes) =>
    sides({ ...scene, ...changes }).map((side) => {
      const heard = pitches(side);
      return heard.findIndex((pitch) => pitch > heard[1] + 150) / 10;
    });
  // The deflectors are 20 apart, and the new wind covers 20 · 2^(300/1200) a second.
  const crossing = 2 ** -0.25;

  test.each([
    [{ direction: 90 }, [crossing, 0]],
    [{ direction: -90 }, [0, crossing]],
    [{ direction: 0 }, [0, 0]],
    [{ direction: 30, directionCurve: drawn([0, -60]) }, [0, crossing / 2]],
    [{ direction: 90, speed: 1200 }, [crossing / 2, 0]],
    [{ direction: 90, maxDistance: 40 }, [2 * crossing, 0]],
  ])("with %j, a change reaches the sides after %j s", (changes, delays) => {
    expect(arrivals(changes)).toEqual(delays.map((delay) => near(0.5 + delay, 0.08)));
  });

  test.each([
    [{}, 0],
    [{ maxDistance: 40 }, -12.04],
    [{ maxDistance: 40, minDistance: 10, rollOff: 3 }, -18.06],
  ])("with %j, a deflector half way out is heard at %f dB", (changes, level) => {
    const far = mono({ deflectors: [deflector(30, -40)], ...changes });
    expect(levelOf(far) - levelOf(mono())).toBeCloseTo(level, 1);
  });
});

describe.each(["wind", "woosh"])("%s", (name) => {
  test("gives the same samples however blocks are cut", () => {
    const render = (blocks) => playAir(name, { duration: 0.1, speed: 9 }, { blocks, loops: 2 })[1];
    const whole = render(() => 128);
    expect(largestError(render(unevenBlocks()), (frame) => whole[frame])).toBeLessThan(1e-6);
  });

  test("stays finite at the corners of its ranges, and ends within its bound", () => {
    const random = seeded();
    const cornerOf = (fields) =>
      Object.fromEntries(
        Object.entries(fields).map(([key, field]) => {
          if (field.columns) {
            const rows = Array.from({ length: 4 * random() }, () => cornerOf(field.columns));
            return [key, rows.sort((a, b) => a.time - b.time)];
          }
          const ends = field.choices ?? ("min" in field ? [field.min, field.max] : [false, true]);
          return [key, ends[Math.floor(random() * ends.length)]];
        }),
      );
    for (let turn = 0; turn < 100; turn++) {
      const corner = { ...cornerOf(definitionOf(name).fields), duration: 0.1, durationRandom: 0.1 };
      let bound;
      const during = (time, { known, set }) => {
        bound = known.seconds;
        if (time && turn % 5 === 0) set({ speed: 1e9, qShift: -1e9, rollOff: NaN, gain: NaN });
      };
      const sampleRate = turn % 4 ? 8000 : RATE;
      const [samples] = playAir(name, corner, { sampleRate, seed: turn, seconds: 3, during });
      expect(samples.every(Number.isFinite), JSON.stringify(corner)).toBe(true);
      expect(samples.length).toBeLessThanOrEqual(bound * sampleRate + 1);
    }
  });
});

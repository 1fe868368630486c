import { expect, test, vi } from "vitest";
import { assemble, f32, f32x4, f64x2, i32, i32x4, i64 } from "../../build/simd/index.ts";
import { repeat, repeatUnrolled, transpose, when } from "../../build/simd/index.ts";
import { instantiate } from "../../runtime-kernel/units/simd/instantiate.ts";

/** The first floats of memory, after one loop has run on them. */
function after(numbers, loop, ...parameters) {
  const { routines, memory } = instantiate(assemble({ loop }), 1024);
  const floats = new Float32Array(memory.buffer, 0, numbers.length);
  floats.set(numbers);
  routines.loop(...parameters);
  return [...floats];
}

test("a loop carries variables, and makes no pass over nothing", () => {
  function ramp(size) {
    const gain = f32x4.variable(f32x4.of(1, 2, 3, 4));
    repeat(0, size, 16, (at) => {
      f32x4.load(at).mul(gain).min(13).store(at);
      gain.increase(4);
    });
  }
  expect(after(Array(9).fill(2), ramp, 32)).toEqual([2, 4, 6, 8, 10, 12, 13, 13, 2]);
  expect(after([2, 2], ramp, 0)).toEqual([2, 2]);
});

test("instructions keep the order in which they were described", () => {
  function swap() {
    const first = f32.load(0);
    f32.load(4).store(0);
    first.store(4);
  }
  expect(after([1, 2], swap)).toEqual([2, 1]);
});

test("branches, masks and conversions", () => {
  function choose(flag) {
    const x = f32x4.load(0);
    when(
      flag,
      () => f32x4.from(i32x4.from(x.where(x.gt(0), 7))).store(0),
      () =>
        f32x4
          .from(f64x2.from(x).add(1))
          .withLane(3, f32.from(i32.from(i64.of(9))))
          .store(0),
    );
  }
  expect(after([1.5, -2, 3.5, 0], choose, 1)).toEqual([1, 7, 3, 7]);
  expect(after([1.5, -2, 3.5, 0], choose, 0)).toEqual([2.5, -1, 0, 9]);
});

test("rows become columns", () => {
  const rows = [0, 16, 32, 48];
  const turn = () =>
    transpose(rows.map((at) => f32x4.load(at))).forEach((row, index) => row.store(rows[index]));
  expect(after([...Array(16).keys()], turn).join()).toBe("0,4,8,12,1,5,9,13,2,6,10,14,3,7,11,15");
});

test("there is no instance where WebAssembly is missing or refuses the code", () => {
  expect(instantiate([0], 1024)).toBeUndefined();
  const code = assemble({ loop() {} });
  vi.stubGlobal("WebAssembly", undefined);
  const instance = instantiate(code, 1024);
  vi.unstubAllGlobals();
  expect(instance).toBeUndefined();
});

test.each([0, 1, 3, 4, 7])("an unrolled loop makes each of %i steps once, in order", (steps) => {
  function count(end) {
    const total = f32.variable(0);
    repeatUnrolled(i32.of(0), end, 4, 3, (at, offset) => {
      const sample = f32.load(at, offset);
      total.increase(sample.mul(sample));
      total.store(at, offset);
    });
  }
  const totals = Array.from({ length: 8 }, (_, at) => (at < steps ? 4 * (at + 1) : 2));
  expect(after(Array(8).fill(2), count, 4 * steps)).toEqual(totals);
});

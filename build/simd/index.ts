// Describes WebAssembly SIMD loops in TypeScript. A description runs once, when the package is built
// or a test imports it, so its own loops unroll and its own functions are inlined.
import compile from "watr/compile";
import type { SimdCode } from "../../runtime-kernel/units/simd/instantiate.ts";
import { Body } from "./statements.ts";
import { Kind, localOf, Value, Variable, VectorKind, type Address } from "./values.ts";

export { instruction } from "./values.ts";
export type { Address, Operand, Value, Variable } from "./values.ts";

export const i32 = new Kind("i32");
export const i64 = new Kind("i64");
export const f32 = new Kind("f32");
export const f64 = new Kind("f64");
export const i32x4 = new VectorKind("i32x4");
export const f32x4 = new VectorKind("f32x4");
export const f64x2 = new VectorKind("f64x2");

export type I32 = Value<"i32">;
export type F32x4 = Value<"f32x4">;
export type F64x2 = Value<"f64x2">;

/** Runs the body, and again for as long as the test that it returns holds. */
export function doWhile(body: () => I32): void {
  Body.current.emit("loop");
  Body.current.emit("br_if 0", [body().local]);
  Body.current.emit("end");
}

export function when(test: I32, then: () => void, otherwise?: () => void): void {
  // An operand with no instruction of its own is left on the stack.
  Body.current.emit("i32.ne", [test.local, localOf("i32", 0)]);
  Body.current.emit("if");
  then();
  if (otherwise) Body.current.emit("else");
  otherwise?.();
  Body.current.emit("end");
}

/** As `for (at = start; at < end; at += step)`. */
export function repeat(start: Address, end: Address, step: Address, body: (at: I32) => void): void {
  const at = i32.variable(start);
  when(at.lt(end), () =>
    doWhile(() => {
      body(at);
      at.increase(step);
      return at.lt(end);
    }),
  );
}

/**
 * As `repeat`, with several steps in each pass. The body is given its offset from `at`, and
 * must make the same values each time.
 */
export function repeatUnrolled(
  start: I32,
  end: I32,
  step: number,
  steps: number,
  body: (at: I32, offset: number) => void,
): void {
  const rest = i32.variable(start);
  const describe = Body.current.sharingLocals(body);
  repeat(start, end.sub((steps - 1) * step), steps * step, (at) => {
    for (let index = 0; index < steps; index++) describe(at, index * step);
    rest.set(at.add(steps * step));
  });
  repeat(rest, end, step, (at) => describe(at, 0));
}

/** Turns four rows into four columns. */
export function transpose([a, b, c, d]: readonly F32x4[]): F32x4[] {
  return [
    [0, 4, 1, 5],
    [2, 6, 3, 7],
  ].flatMap((lanes) => {
    const upper = a.shuffle(lanes, b);
    const lower = c.shuffle(lanes, d);
    return [upper.shuffle([0, 1, 4, 5], lower), upper.shuffle([2, 3, 6, 7], lower)];
  });
}

/**
 * A loop takes whole numbers, such as addresses and counts, and returns nothing. Fractions go through
 * memory, as V8 allocates to pass one.
 */
type Description = (...parameters: Variable<"i32">[]) => void;

type Callable<Loops extends Record<string, Description>> = {
  [Name in keyof Loops]: Parameters<Loops[Name]> extends infer List extends unknown[]
    ? (...parameters: { [Index in keyof List]: number }) => void
    : never;
};

/** Make this the default export of a `*.simd.ts` file, which the build replaces with its bytes. */
export function assemble<Loops extends Record<string, Description>>(
  loops: Loops,
): SimdCode<Callable<Loops>> {
  const globals = new Map<string, string>();
  const functions = Object.entries(loops).map(([name, describe]) => {
    const body = (Body.current = new Body(globals));
    const parameter = (): Variable<"i32"> => new Variable(body.local("i32"));
    describe(...Array.from({ length: describe.length }, parameter));
    return `(func (export "${name}") ${body.text(describe.length)})`;
  });
  const constants = [...globals].map(([value, name]) => `(global ${name} (mut v128) ${value})`);
  const memory = `(import "unit" "memory" (memory 0))`;
  return [...compile(`(module ${[memory, ...constants, ...functions].join("\n")})`)];
}

// Finds each argument and option of the right calls, and puts other values in its place.
import * as api from "bankroll/node";
import fc from "fast-check";
import { expect } from "vitest";
import { rightCalls } from "./api-calls.ts";
import type { Scene } from "./api-scene.ts";

export type Path = [argument: string, ...keys: string[]];

const isData = (value) => Array.isArray(value) || (value?.constructor === Object && !value.kind);

/** Each argument, and each option or item within one. Handles and records are not looked into. */
function pathsOf(values: object, opaque: unknown[], above: string[] = []): Path[] {
  return Object.entries(values).flatMap(([key, value]) => {
    const path = [...above, key] as Path;
    const isOpen = isData(value) && !opaque.includes(value);
    return [path, ...(isOpen ? pathsOf(value, opaque, path) : [])];
  });
}

export function replaced(values, [key, ...rest]: string[], value: unknown) {
  const copy = Array.isArray(values) ? [...values] : { ...values };
  copy[key] = rest.length ? replaced(values[key], rest, value) : value;
  return copy;
}

export const valueAt = (values, path: Path) => path.reduce((part, key) => part[key], values);

export async function call(scene: Scene, name: string, values: object, module: object = api) {
  const [owner, method] = name.includes(".") ? name.split(".") : [undefined, name];
  return (owner ? scene[owner] : module)[method](...Object.values(values));
}

/** The argument, and the option if it is in one, as an error must name them. */
export function expectNamed(error: Error, name: string, path: Path) {
  expect(error, `${name} ${path}: ${error.stack}`).toSatisfy(
    (thrown) => thrown instanceof TypeError || thrown instanceof RangeError,
  );
  expect(error.message, error.stack).toContain(`${name.split(".").at(-1)}(): `);
  expect(error.message).toContain(path[0].replace("...", ""));
  if (path[0] === "options" && path[1]) expect(error.message).toContain(path[1]);
}

export function survey(scene: Scene) {
  const opaque = [
    scene.analyser,
    scene.node,
    scene.element,
    scene.canvas,
    scene.States.mood,
    scene.Switches.floor,
  ];
  const calls = rightCalls(scene);
  opaque.push(calls.follow.object);
  const paths = Object.entries(calls).flatMap(([name, values]) =>
    pathsOf(values, opaque).map((path) => [name, path] as const),
  );
  return { calls, paths };
}

/** Values of any sort but that of the right one. */
export function wrongFor(right: unknown): fc.Arbitrary<unknown> {
  const sorts = {
    number: fc.double(),
    boolean: fc.boolean(),
    bigint: fc.bigInt(),
    symbol: fc.constant(Symbol("wrong")),
    // Where an object is right, a URL or a function can be too.
    ...(typeof right !== "object" && { string: fc.constantFrom("0", "200ms", "") }),
    ...(typeof right !== "string" && { function: fc.constant(() => {}) }),
    object: fc.constantFrom(new Date(0), Promise.resolve(1), { kind: "wrong" }),
  };
  // `loop` takes a boolean as well as an array.
  const others = Object.entries(sorts).filter(([sort]) =>
    sort === "boolean" && Array.isArray(right) ? false : sort === "object" || sort !== typeof right,
  );
  return fc.oneof(...others.map(([, values]) => values as fc.Arbitrary<unknown>));
}

const EXTREMES = [0, -0, 1, 5e-324, 1e-160, 1e-9, 1e5, 1e9, 1e15, 1e39, 1e200, Number.MAX_VALUE];
export const extremes = fc.constantFrom(
  NaN,
  ...[...EXTREMES, Infinity].flatMap((value) => [value, -value]),
);

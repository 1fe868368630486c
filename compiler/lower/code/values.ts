import type { Mixable } from "../../model/nodes.ts";
import { traitsOf, type Property } from "../../model/properties.ts";
import type { Randomised } from "../../model/values.ts";
import { call, constant, type Code } from "./call.ts";
import type { Kernel } from "./kernel.ts";

/** The shortest decimal that reads back as the same 32-bit float, which is how banks store one. */
function asStored(value: number): number {
  const stored = Math.fround(value);
  let digits = 1;
  while (digits < 9 && Math.fround(+stored.toPrecision(digits)) !== stored) digits++;
  return +stored.toPrecision(digits);
}

/** A number as generated code will hold it: a bank's 32-bit float is given its shortest decimal. */
export function asWritten(value: number): number {
  const isFloat = !Number.isInteger(value) && Math.fround(value) === value;
  return isFloat ? asStored(value) : +value.toPrecision(14);
}

/** Leaves out a value that equals the kernel's default. */
export function unless<Value, const Usual extends Value>(
  value: Value,
  usual: Usual,
): Exclude<Value, Usual> | undefined {
  return value === usual ? undefined : (value as Exclude<Value, Usual>);
}

/** Leaves out false and 0. */
export function ifSet<Value>(value: Value): Value | undefined {
  return value || undefined;
}

/** Drops absent items. */
export function present<Item>(items: readonly (Item | undefined)[]): Item[] {
  return items.filter((item) => item !== undefined);
}

/** Drops absent items, and leaves out a list with none. */
export function listOf<Item>(items: readonly (Item | undefined)[]): Item[] | undefined {
  const kept = present(items);
  return kept.length ? kept : undefined;
}

export function randomised(
  { value, random }: Randomised,
  usual = 0,
): Code<Kernel.Randomised> | undefined {
  if (random && (random.min || random.max))
    return call("randomised", value, { min: random.min, max: random.max });
  return value === usual ? undefined : value;
}

/** The model's count of 0 is endless. */
export function loopsOf(loops: Randomised): Code<Kernel.Randomised> | undefined {
  return loops.value ? randomised(loops, 1) : constant("endless");
}

/** The values that an object stores for some properties, less those that are the default. */
export function valuesOf<Name extends Property>(
  owner: Mixable,
  properties: readonly Name[],
): Partial<Record<Name, number>> {
  const values: Partial<Record<Name, number>> = {};
  for (const name of properties) {
    if (owner.properties[name] !== traitsOf(name)!.default) values[name] = owner.properties[name];
  }
  return values;
}

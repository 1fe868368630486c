import { z } from "zod";
import { CURVE_SHAPES } from "../codes.ts";

const LARGEST_ID = 2 ** 32 - 1;
const DAY_MS = 86_400_000;

export type Shape = Record<string, z.ZodType>;

export function shapeOf<Key extends string, Field extends z.ZodType>(
  keys: readonly Key[],
  fieldOf: (key: Key) => Field,
): Record<Key, Field> {
  return Object.fromEntries(keys.map((key) => [key, fieldOf(key)])) as Record<Key, Field>;
}

/** An object whose complaint about an unknown key lists the known ones, for the nearest match. */
export function object<Fields extends Shape>(
  fields: Fields,
): z.ZodObject<Fields & { notes: z.ZodOptional<z.ZodString> }, z.core.$strict> {
  const shape = { ...fields, notes };
  return z.strictObject(shape, {
    error: ({ code }) => (code === "unrecognized_keys" ? Object.keys(shape).join(" ") : undefined),
  }) as never;
}

export function list<Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> {
  return z.array(item).default([]);
}

export function table<Item extends z.ZodType>(
  item: Item,
): z.ZodDefault<z.ZodRecord<z.ZodString, Item>> {
  return z.record(z.string().min(1), item).default({} as never);
}

export function between(min: number, max: number): z.ZodNumber {
  return z.number().min(min).max(max);
}

export function whole(min: number, max: number): z.ZodNumber {
  return between(min, max).int();
}

/** Keys that Carbon's tools write and that change nothing heard. */
export function unused(keys: string): Record<never, never> {
  return Object.fromEntries(keys.split(/\s+/).map((key) => [key, anything]));
}

const notes = z.string().optional().describe("For people: shown in the generated code.");
const anything = z.unknown().optional();

export const ref = z
  .union([z.string().min(1), whole(0, LARGEST_ID)])
  .transform(String)
  .refine((text) => !/^\d+$/.test(text) || Number(text) <= LARGEST_ID, {
    error: `is out of range: an ID is at most ${LARGEST_ID}`,
  })
  .describe("A name, or an ID as a number or a string.");

export const flag = z.union([z.boolean(), z.literal([0, 1])]).transform(Boolean);
export const decibels = between(-200, 200).describe("In dB.");
export const cents = between(-9600, 9600).describe("In cents: 1200 is an octave.");
export const filter = between(-100, 100).describe("0 is open and 100 is shut. Values add.");
export const percent = between(0, 100);
export const duration = between(0, DAY_MS).describe("In milliseconds.");
export const offset = between(-DAY_MS, DAY_MS).describe("In milliseconds.");

export const eventKind = z
  .enum(["oneshot", "continuous"])
  .optional()
  .describe('A "oneshot" whose end cannot be proved is an error.');

export const range = object({ min: z.number(), max: z.number() })
  .refine(({ min, max }) => min <= max, { error: "has a min above its max" })
  .describe("A random offset, added to the base value.");

/** One of a list, by its name or by its place. */
export function coded<const Name extends string>(
  names: readonly Name[],
): z.ZodType<Name, Name | number> {
  return z
    .union([whole(0, names.length - 1), z.enum(names)])
    .transform((code) => (typeof code === "number" ? names[code] : code)) as never;
}

export const curveShape = coded(CURVE_SHAPES).prefault("linear");

export function rising<Point extends z.ZodType<{ x: number }>>(point: Point): z.ZodArray<Point> {
  return z
    .array(point)
    .min(1)
    .refine((items) => items.every(({ x }, index) => !index || x >= items[index - 1].x), {
      error: "must be in rising order of x",
    });
}

export const points = rising(
  object({ x: z.number(), value: z.number(), interpolation: curveShape }),
);

export const scaling = z
  .literal([0, 2, 3, 4])
  .describe(
    "0: real units. 2: Wwise's stored dB, from -1 to 1. 3: log10 of the value. 4: dB, to a gain.",
  );

/** What every curve over a game parameter has. */
export const curveInput = {
  rtpc: ref.describe("The game parameter."),
  scope: z
    .enum(["object", "global"])
    .default("object")
    .describe('"global" ignores a value set on the emitter.'),
  defaultValue: z.number().optional(),
};

export const curve = { ...curveInput, scaling: scaling.default(0), points };

export type Points = z.output<typeof points>;
export type CurveInput = { rtpc: string; scope?: string; defaultValue?: number };

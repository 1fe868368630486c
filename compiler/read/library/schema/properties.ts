import { z } from "zod";
import { isProperty, PROPERTIES, traitsOf, type Property } from "../../../model/properties.ts";
import { between, decibels, object, range, shapeOf } from "./values.ts";

export const EFFECT_SLOTS = 16;
const LARGEST = 1e6;

export const PROPERTY_NAMES: Property[] = [
  ...Object.keys(PROPERTIES).filter(isProperty),
  ...Array.from({ length: EFFECT_SLOTS }, (_, slot) => `bypassEffect${slot}` as const),
];

function valueOf(name: Property): z.ZodOptional<z.ZodNumber> {
  const { unit } = traitsOf(name)!;
  const value = unit === "dB" ? decibels : between(-LARGEST, LARGEST);
  return (unit ? value.describe(`In ${unit}.`) : value).optional();
}

export const propertyName = z.enum(PROPERTY_NAMES);

/** Curves and states can vary these, but other keys give their first values. */
const HAVE_KEYS = /^(instanceLimit|attenuationEnabled|transitionDuration|bypass)/;
const STORED_NAMES = PROPERTY_NAMES.filter((name) => !HAVE_KEYS.test(name));
const anyRange = range.optional();

export const propertyChanges = object(shapeOf(PROPERTY_NAMES, valueOf)).optional();
export const properties = object(shapeOf(STORED_NAMES, valueOf))
  .optional()
  .describe("Any property, by the name that generated code gives it.");
export const propertyRanges = object(shapeOf(STORED_NAMES, () => anyRange)).optional();

import type { Range } from "../../../model/values.ts";

/** Wwise stores no number that a 32-bit float cannot hold. */
export const LARGEST_NUMBER = 3.4e38;

const POSITIVE: Range = { min: 1e-3, max: 1e6 };

/**
 * The properties that divide, or that say how much work a conversion is. Nothing after the reader
 * bounds them. Each range takes in all that Wwise's editor allows.
 */
export const RANGES = new Map<string, Range>([
  ["IRLevel", { min: -200, max: 96 }],
  ["IRLPFSlope", { min: 0, max: 48 }],
  ["IRLRMix", { min: -100, max: 100 }],
  ["IRStretch", { min: 1, max: 400 }],
  ["LRMix", { min: -100, max: 100 }],
  ["Tempo", POSITIVE],
  ["TimeSignatureLower", POSITIVE],
  ["TimeSignatureUpper", POSITIVE],
]);

import type { Property, Randomised } from "../../../../compiler/model/values.ts";
import { type Bytes, f32, milliseconds, u32, u8 } from "../bytes.ts";
import type { MixableSpec, PlainProperty, Value } from "../spec/common.ts";

const PLAIN_IDS: Record<PlainProperty, number> = {
  volume: 0x00,
  pitch: 0x01,
  lowPass: 0x02,
  highPass: 0x03,
  busVolume: 0x04,
  makeUpGain: 0x05,
  priority: 0x06,
  userSend0Volume: 0x08,
  userSend1Volume: 0x09,
  userSend2Volume: 0x0a,
  userSend3Volume: 0x0b,
  gameSendVolume: 0x0c,
  outputBusVolume: 0x0d,
  outputBusHighPass: 0x0e,
  outputBusLowPass: 0x0f,
  userSend0LowPass: 0x10,
  userSend1LowPass: 0x11,
  userSend2LowPass: 0x12,
  userSend3LowPass: 0x13,
  userSend0HighPass: 0x14,
  userSend1HighPass: 0x15,
  userSend2HighPass: 0x16,
  userSend3HighPass: 0x17,
  gameSendLowPass: 0x18,
  gameSendHighPass: 0x19,
  reflectionsSendVolume: 0x1a,
  hdrThreshold: 0x1b,
  hdrRatio: 0x1c,
  hdrRelease: 0x1d,
  hdrActiveRange: 0x1e,
  playbackSpeed: 0x21,
  initialDelay: 0x22,
  panX: 0x23,
  panY: 0x24,
  panZ: 0x25,
  positionX: 0x26,
  positionY: 0x27,
  positionZ: 0x28,
  centerPercent: 0x29,
  spatialMix: 0x2a,
  priorityDistanceOffset: 0x38,
};

/** In version 150, stored properties, RTPCs and states share one numbering. */
export const PROPERTY_IDS: Partial<Record<Property, number>> = {
  ...PLAIN_IDS,
  attenuationEnabled: 0x2b,
  bypassAllEffects: 0x31,
  instanceLimit: 0x35,
  transitionDuration: 0x37,
};

/** The properties that only the writer sets. */
export const FIELD_IDS = {
  delay: 0x39,
  fade: 0x3a,
  probability: 0x3b,
  hdrParameter: 0x3d,
  hdrParameterMin: 0x3e,
  hdrParameterMax: 0x3f,
  transposition: 0x1f,
  lowestKey: 0x4d,
  midiTarget: 0x53,
  loops: 0x54,
  attenuation: 0x55,
};

export function randomised(value: Value): Randomised {
  return typeof value === "number" ? { value } : value;
}

/** A value and its randomiser's two ends. */
export function withRange(given: Value, scale = 1): [value: number, min: number, max: number] {
  const { value, random } = randomised(given);
  return [value * scale, (random?.min ?? 0) * scale, (random?.max ?? 0) * scale];
}

/** An entry with no value is left out. Values are floats unless `encode` says otherwise. */
export type Entry = [id: number, value: Value | undefined, encode?: (value: number) => Bytes];

export const asMilliseconds = (seconds: number): Bytes => u32(milliseconds(seconds));

export function plainEntries(spec: MixableSpec): Entry[] {
  return Object.entries(PLAIN_IDS).map(([name, id]) => [id, spec[name as PlainProperty]]);
}

/** The two bundles, of values and of randomisers: each a count, the IDs, then the values. */
export function bundles(entries: Entry[]): [values: Bytes, randomisers: Bytes] {
  const present = entries
    .flatMap(([id, value, encode = f32]) =>
      value === undefined ? [] : [{ id, encode, ...randomised(value) }],
    )
    .sort((a, b) => a.id - b.id);
  const ranged = present.flatMap(({ id, encode, random }) =>
    random ? [{ id, range: [encode(random.min), encode(random.max)] }] : [],
  );
  return [
    [
      u8(present.length, ...present.map(({ id }) => id)),
      present.map(({ value, encode }) => encode(value)),
    ],
    [u8(ranged.length, ...ranged.map(({ id }) => id)), ranged.map(({ range }) => range)],
  ];
}

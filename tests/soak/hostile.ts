import { readBank } from "../../compiler/read/bank/index.ts";
import { f32, u16, u32, u8 } from "../support/bank-writer/index.ts";
import type { Random } from "./random.ts";

const EXTREMES = [
  ...[0, 1e-30, -1e-30, 1e-4, -1, 1e6, -1e6, 3e38, -3e38, NaN, Infinity].map((value) => f32(value)),
  ...[1, 0x7fffffff, 0x80000000, 0xffffffff].map((value) => u32(value)),
  ...[0x7fff, 0xffff].map((value) => u16(value)),
  ...[0, 1, 2, 3, 4, 5, 0xff].map((value) => u8(value)),
];
export const NUMBERS = [0, 0, 1e-30, 1e-4, -1, 255, 65_535, 2e6, -2e6, 3e38, -3e38];
const PROPERTIES = ["volume", "makeUpGain", "outputBusVolume", "pitch", "lowPass", "initialDelay"];
/** The writer needs these to be sensible. */
const KEPT_FIELDS = ["sampleRate", "pluginType", "property", "subTrack"];
export const TEXTS = [
  "constructor",
  "a".repeat(5000),
  "\u2028",
  "",
  "-1",
  "1e999",
  "99999999999",
  "__proto__",
  "default",
  "*/",
  "../x",
  "a&#10;b",
];

/** Puts extreme numbers in a title's fields, and extreme properties on its nodes and buses. */
export function withHostileFields(value, random: Random, key = "") {
  const { below, pick } = random;
  if (typeof value === "number") {
    return below(6) || KEPT_FIELDS.includes(key) ? value : pick(NUMBERS);
  }
  if (typeof value !== "object" || !value || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map((item) => withHostileFields(item, random, key));
  const fields = Object.entries(value).map(([name, field]) => [
    name,
    withHostileFields(field, random, name),
  ]);
  if (/^(nodes|buses|children)$/.test(key) && "name" in value && below(2)) {
    fields.push([key === "buses" ? "busVolume" : pick(PROPERTIES), pick(NUMBERS)]);
  }
  return Object.fromEntries(fields);
}

export const bufferOf = (bytes: Uint8Array) =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
const placesOf = (bytes: Uint8Array, tag: string) =>
  [...bufferOf(bytes).toString("latin1").matchAll(new RegExp(tag, "g"))].map(({ index }) => index);

function complaintsAbout(bank: Uint8Array) {
  try {
    return readBank(bank, "Mutant.bnk", "Mutant").diagnostics.length;
  } catch {
    return Infinity;
  }
}

/** Keeps only the changes that the reader accepts, so that they reach the stages after it. */
export function withHostileValues(bank: Uint8Array, { below, pick }: Random) {
  const start = Math.min(...placesOf(bank, "STMG|HIRC")) + 8;
  if (start + 4 >= bank.length) return bank;
  const complaints = complaintsAbout(bank);
  const anywhere = () => start + below(bank.length - start - 4);
  const ids = [...readBank(bank, "", "").nodes.keys()].map((id) => u32(id));
  const idPlaces = ids.flatMap((id) => {
    const found: number[] = [];
    for (let at = start; (at = bufferOf(bank).indexOf(id, at + 1)) >= 0;) found.push(at);
    return found;
  });
  for (let tries = pick([10, 40, 160]); tries > 0; tries--) {
    const copy = Uint8Array.from(bank);
    // One node's ID in place of another's makes cycles, and children of the wrong kind.
    if (ids.length && !below(40)) copy.set(pick(ids), pick(idPlaces));
    else copy.set(pick(EXTREMES), anywhere());
    if (complaintsAbout(copy) <= complaints) bank = copy;
  }
  return bank;
}

/** Overwrites a few fields within `reach` bytes of each `tag`. */
export function withHostileHeaders(bytes: Uint8Array, tag: string, reach: number, random: Random) {
  const copy = Uint8Array.from(bytes);
  for (const start of placesOf(bytes, tag).filter(() => random.below(2))) {
    const at = start + 4 + 2 * random.below(reach / 2);
    if (at + 4 <= copy.length) copy.set(random.pick(EXTREMES), at);
  }
  return copy;
}

/** Swaps values in XML, JSON, a bank's listing or a header of IDs. */
export function withHostileText(bytes: Uint8Array, { below, pick }: Random) {
  const text = bufferOf(bytes).toString();
  const swap = (value: string) => (below(12) ? value : pick(TEXTS));
  return Buffer.from(text.replace(/(?<=[^nl]="|: ")[^"]*|(?<=[>\t]|= )[^<\s;]+/g, swap));
}

/** Overwrites a few places within the first `reach` bytes, and at times cuts the end off. */
export function withHostileBytes(bytes: Uint8Array, reach: number, { below, pick }: Random) {
  const copy = Uint8Array.from(bytes);
  for (let edits = 1 + below(4); edits > 0 && copy.length > 4; edits--) {
    copy.set(below(2) ? pick(EXTREMES) : [below(256)], below(Math.min(reach, copy.length - 4)));
  }
  return below(8) ? copy : copy.subarray(0, below(copy.length + 1));
}

const isObject = (value) => typeof value === "object" && value !== null;
const slotsOf = (value): [holder: any, key: string][] =>
  isObject(value)
    ? Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])])
    : [];

/** Most changes keep a value's type, so that they pass the schema. Another's name makes cycles. */
export function withHostileJson(bytes: Uint8Array, { below, pick }: Random) {
  const root = JSON.parse(new TextDecoder().decode(bytes));
  const slots = slotsOf(root);
  const values = slots
    .map(([holder, key]) => JSON.stringify(holder[key]))
    .map((text) => JSON.parse(text));
  const names = [...values.filter((value) => typeof value === "string"), ...TEXTS];
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const [holder, key] = pick(slots);
    const old = holder[key];
    if (!below(8)) holder[key] = pick([null, [], {}, true, pick(values), pick(values)]);
    else if (typeof old === "number") holder[key] = pick(NUMBERS);
    else if (typeof old === "string") holder[key] = pick(names);
    else if (Array.isArray(old)) holder[key] = pick([[], [...old, ...old], old.toReversed()]);
    else {
      delete holder[key];
      if (below(2))
        Object.defineProperty(holder, pick(names), {
          value: old,
          enumerable: true,
          configurable: true,
          writable: true,
        });
    }
  }
  return Buffer.from(JSON.stringify(root));
}

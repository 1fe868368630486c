import type { EffectSlots, Mixable } from "../../../model/nodes.ts";
import { bit, type Cursor } from "../cursor.ts";
import type { Layout } from "../layout.ts";

/** Where there are four slots, the bit after theirs bypasses them all. */
export const BYPASS_ALL_BIT = 4;

export function readEffectSlots(cursor: Cursor, { has }: Layout): EffectSlots {
  const count = cursor.u8();
  const bypass = count > 0 ? cursor.u8() : 0;
  const slots = cursor.list(count, () => {
    const slot = cursor.u8();
    const plugin = cursor.u32();
    if (has.manyEffectSlots) {
      const bits = cursor.u8();
      return { slot, plugin, bypassed: bit(bits, 0), rendered: bit(bits, 2) };
    }
    cursor.skip(1); // Whether it is a ShareSet.
    return { slot, plugin, bypassed: bit(bypass, slot), rendered: cursor.flag() };
  });
  return {
    bypassAll: has.manyEffectSlots ? bypass !== 0 : bit(bypass, BYPASS_ALL_BIT),
    slots: slots.filter(({ plugin, rendered }) => plugin !== 0 || rendered),
  };
}

/** Metadata only advises an object-based output device, so a stereo mix is the same without it. */
export function skipMetadataSlots(cursor: Cursor): void {
  cursor.skip(cursor.u8() * 6);
}

type Sends = Pick<Mixable, "usesGameSends" | "userSends" | "reflectionsBus">;

export function readSends(cursor: Cursor, { has }: Layout, inheritsNothing: boolean): Sends {
  const bits = cursor.u8();
  const userSends = bit(bits, 3) ? cursor.ids(4) : [0, 0, 0, 0];
  const reflectionsBus = has.reflections ? cursor.u32() : 0;
  const sends: Sends = {};
  if (inheritsNothing || bit(bits, 0)) sends.usesGameSends = bit(bits, 1);
  if (inheritsNothing || bit(bits, 2)) sends.userSends = userSends;
  if (inheritsNothing || (has.reflections && bit(bits, 4))) sends.reflectionsBus = reflectionsBus;
  return sends;
}

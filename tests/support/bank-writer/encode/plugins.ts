import { type Bank, NO_LANGUAGE } from "../bank.ts";
import { type Bytes, f32, flags, list, sized, u16, u32, u8, varint } from "../bytes.ts";
import type { PluginSpec, Ref, SlotSpec } from "../spec/common.ts";
import { accumulationId, rtpcs, stateKeys, states } from "./controls.ts";
import { useShared } from "./shared.ts";

export function plugin(bank: Bank, name: string, spec: PluginSpec): Bytes {
  const addedByRtpcs = (spec.rtpcs ?? []).filter(
    ({ accumulation = "add" }) => accumulation === "add",
  );
  const added = new Set([
    ...addedByRtpcs.map(({ property }) => property),
    ...stateKeys(spec).map(Number),
  ]);
  const bases = Object.entries(spec.baseValues ?? {}).filter(([id]) => added.has(Number(id)));
  return [
    u32(spec.pluginType),
    sized(spec.block),
    list(u8, Object.entries(spec.media ?? {}), ([key, bytes], index) => {
      const id = Number(key);
      bank.media.set(id, {
        id,
        file: name,
        language: NO_LANGUAGE,
        storage: "bank",
        bytes,
        inBank: bytes.length,
      });
      return [u8(index), u32(id)];
    }),
    rtpcs(bank, name, spec.rtpcs),
    states(bank, spec),
    list(u16, bases, ([id, value]) => [varint(Number(id)), u8(accumulationId("add")), f32(value)]),
  ];
}

export function useShareSet(bank: Bank, ref: Ref): number {
  return useShared("effect", ref, bank.project.spec.effects, (name, spec) =>
    bank.add("shareSet", name, () => plugin(bank, name, spec)),
  );
}

export function addCustomPlugin(bank: Bank, defaultName: string, spec: PluginSpec): number {
  const name = spec.name ?? defaultName;
  return bank.add("customPlugin", name, () => plugin(bank, name, spec));
}

export function effectSlots(
  bank: Bank,
  owner: string,
  slots: SlotSpec[] = [],
  bypassAll = false,
): Bytes {
  const filled = slots.flatMap((given, index) => {
    if (given === null) return [];
    const slot: Extract<SlotSpec, object> = typeof given === "object" ? given : { shareSet: given };
    const id =
      "shareSet" in slot
        ? useShareSet(bank, slot.shareSet)
        : addCustomPlugin(bank, `${owner}_effect${index}`, slot);
    return [[u8(index), u32(id), flags(slot.bypassed, "shareSet" in slot, slot.rendered)]];
  });
  return filled.length ? [u8(filled.length, bypassAll), filled] : u8(0);
}

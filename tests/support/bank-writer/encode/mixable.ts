import type { InstanceLimit } from "../../../../compiler/model/nodes.ts";
import type { Bank } from "../bank.ts";
import { type Bytes, flags, u16, u32, u8 } from "../bytes.ts";
import { idOf, type PlacedNode } from "../project.ts";
import type { MixableSpec } from "../spec/common.ts";
import { MASTER_BUS } from "../spec/title.ts";
import { rtpcs, states } from "./controls.ts";
import { choice } from "./curves.ts";
import { effectSlots } from "./plugins.ts";
import { positioning, useAttenuation } from "./positioning.ts";
import { bundles, type Entry, FIELD_IDS, plainEntries } from "./properties.ts";

export function limitOf({ limit }: MixableSpec): Partial<InstanceLimit> {
  return typeof limit === "number" ? { max: limit } : (limit ?? {});
}

export function mixableEntries(bank: Bank, spec: MixableSpec): Entry[] {
  const attenuation = spec.positioning?.attenuation;
  return [
    ...plainEntries(spec),
    [
      FIELD_IDS.attenuation,
      attenuation === undefined ? undefined : useAttenuation(bank, attenuation),
      u32,
    ],
  ];
}

/** `overrides` says whether a setting, given or not, is flagged as overriding the parent's. */
export function sends(
  { project }: Bank,
  spec: MixableSpec,
  overrides: (setting: unknown) => boolean,
): Bytes {
  const { userSends, usesGameSends, reflectionsBus } = spec;
  const hasSends = userSends?.some((bus) => bus !== null);
  return [
    flags(
      overrides(usesGameSends),
      usesGameSends,
      overrides(userSends),
      hasSends,
      overrides(reflectionsBus),
    ),
    hasSends ? [0, 1, 2, 3].map((slot) => u32(project.bus(userSends?.[slot]))) : [],
    u32(project.bus(reflectionsBus)),
  ];
}

/** What every node stores. As in Wwise's own banks, a root leaves its override flags clear. */
export function nodeBase(
  bank: Bank,
  { name, spec, parent }: PlacedNode,
  extra: Entry[] = [],
): Bytes {
  const { project } = bank;
  const overrides = (setting: unknown): boolean => parent !== undefined && setting !== undefined;
  const limit = limitOf(spec);
  const midiTarget = spec.midiTarget === undefined ? undefined : project.node(spec.midiTarget);
  const noMetadata = u8(0, 0);
  return [
    u8(overrides(spec.effects)),
    effectSlots(bank, name, spec.effects, spec.bypassAllEffects),
    noMetadata,
    u32(project.bus(spec.outputBus ?? (parent ? 0 : MASTER_BUS)), idOf(parent?.name)),
    flags(
      overrides(spec.priority ?? spec.priorityDistanceOffset),
      spec.priorityDistanceOffset !== undefined,
      false,
      false,
      false,
      spec.notes?.breaks,
    ),
    bundles([
      ...mixableEntries(bank, spec),
      [FIELD_IDS.midiTarget, midiTarget, u32],
      [FIELD_IDS.transposition, spec.notes?.transposition, u32],
      [FIELD_IDS.lowestKey, spec.notes?.lowestKey, u32],
      ...extra,
    ]),
    positioning(spec.positioning ?? (parent ? undefined : {})),
    sends(bank, spec, overrides),
    flags(
      limit.discardsNewest,
      limit.usesVirtualBehaviour,
      limit.global,
      limit.ignoresParent,
      overrides(spec.virtual),
    ),
    u8(choice(["fromStart", "fromElapsed", "resume"], spec.virtual?.onReturn ?? "fromElapsed")),
    u16(limit.max),
    u8(
      choice(
        ["continue", "kill", "virtual", "killIfFinite"],
        spec.virtual?.belowThreshold ?? "continue",
      ),
    ),
    flags(
      overrides(spec.tracksHdrEnvelope),
      overrides(spec.normalisesLoudness),
      spec.normalisesLoudness,
      spec.tracksHdrEnvelope,
    ),
    states(bank, spec),
    rtpcs(bank, name, spec.rtpcs),
  ];
}

export function childList({ children }: PlacedNode): Bytes {
  return u32(children.length, ...children.map(({ name }) => idOf(name)).sort((a, b) => a - b));
}

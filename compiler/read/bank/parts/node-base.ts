import type { NoteSettings } from "../../../model/midi.ts";
import type { NodeBase } from "../../../model/nodes.ts";
import { isProperty } from "../../../model/properties.ts";
import type { Id, Property, Randomised } from "../../../model/values.ts";
import { clipSettingsOf, noteSettingsOf } from "../../midi/note-settings.ts";
import { describeUnsupported, type StoredName } from "../codes/properties.ts";
import type { Context } from "../context.ts";
import { bit, choose, type Cursor } from "../cursor.ts";
import { mixingProperty, readRtpcs, readStates } from "./controls.ts";
import { readPositioning, withTypeAsMix } from "./positioning.ts";
import { readEffectSlots, readSends, skipMetadataSlots } from "./routing.ts";
import { randomised, readRanges, readValues } from "./values.ts";

const BELOW_THRESHOLD = ["continue", "kill", "virtual", "killIfFinite"] as const;
const ON_RETURN = ["fromStart", "fromElapsed", "resume"] as const;

/** Keeps the entries that are properties of the model, and reports audible ones that are not. */
export function modelProperties<Entry>(
  stored: Partial<Record<StoredName, Entry>>,
  context: Context,
): Partial<Record<Property, Entry>> {
  const properties: Partial<Record<Property, Entry>> = {};
  for (const name of Object.keys(stored) as StoredName[]) {
    const unsupported = describeUnsupported(name);
    if (isProperty(name)) properties[name] = stored[name];
    else if (unsupported && stored[name] !== 0) context.ignore(unsupported);
  }
  return properties;
}

type Voicing = Pick<NodeBase, "limit" | "virtual" | "tracksHdrEnvelope" | "normalisesLoudness">;

function readVoicing(cursor: Cursor, isRoot: boolean): Voicing {
  const bits = cursor.u8();
  const onReturn = choose(ON_RETURN, cursor.u8(), "way to return from virtual");
  const max = cursor.u16();
  const belowThreshold = choose(BELOW_THRESHOLD, cursor.u8(), "virtual voice behaviour");
  const analysis = cursor.u8();
  const voicing: Voicing = {
    limit: {
      max,
      global: bit(bits, 2),
      ignoresParent: bit(bits, 3),
      discardsNewest: bit(bits, 0),
      usesVirtualBehaviour: bit(bits, 1),
    },
  };
  if (isRoot || bit(bits, 4)) voicing.virtual = { belowThreshold, onReturn };
  if (isRoot || bit(analysis, 0)) voicing.tracksHdrEnvelope = bit(analysis, 3);
  if (isRoot || bit(analysis, 1)) voicing.normalisesLoudness = bit(analysis, 2);
  return voicing;
}

/** Music keeps its flags in a byte of its own, and other nodes beside those of their priority. */
function readNoteSettings(
  values: Partial<Record<StoredName, number>>,
  isRoot: boolean,
  bits: number,
  musicBits?: number,
): NoteSettings {
  if (musicBits !== undefined) {
    return clipSettingsOf(
      { target: values.midiTarget ?? 0, usesFileTempo: !!values.midiTempo },
      { isRoot, overridesTempo: bit(musicBits, 1), overridesTarget: bit(musicBits, 2) },
    );
  }
  return noteSettingsOf(values, {
    isRoot,
    overridesEvents: bit(bits, 2),
    overridesTracking: bit(bits, 3),
    tracks: bit(bits, 4),
    breaks: bit(bits, 5),
  });
}

/** What every node stores. `loops` is among every node's values, and only a sound uses it. */
export function readNodeBase(
  cursor: Cursor,
  context: Context,
  id: Id,
  musicBits?: number,
): { base: NodeBase; loops: Randomised } {
  const { layout } = context;
  const overridesEffects = cursor.flag();
  const effects = readEffectSlots(cursor, layout);
  if (layout.has.metadataSlots) {
    cursor.skip(1); // Whether it overrides its parent's.
    skipMetadataSlots(cursor);
  }
  if (!layout.has.noMixerPlugins) cursor.skip(1); // Whether it overrides its parent's.
  const outputBus = cursor.u32();
  const parent = cursor.u32();
  const isRoot = parent === 0;
  const priorityBits = cursor.u8();
  const values = readValues(cursor, context, layout.properties.values);
  const ranges = readRanges(cursor, context, layout.properties.values);
  const positioning = readPositioning(cursor, layout, isRoot, values.attenuation);
  const nameOf = mixingProperty(context, effects);

  const base: NodeBase = {
    id,
    banks: [context.bankName],
    properties: modelProperties(values, context),
    randomisers: modelProperties(ranges, context),
    ...readNoteSettings(values, isRoot, priorityBits, musicBits),
    ...readSends(cursor, layout, isRoot),
    ...readVoicing(cursor, isRoot),
    states: readStates(cursor, context, nameOf),
    rtpcs: withTypeAsMix(readRtpcs(cursor, context, nameOf), layout),
  };
  if (layout.motionRouting) cursor.skip(4);
  if (!isRoot) base.parent = parent;
  if (outputBus !== 0) base.outputBus = outputBus;
  if (positioning) base.positioning = positioning;
  if (isRoot || overridesEffects) base.effects = effects;
  if (isRoot || bit(priorityBits, 0)) base.priority = { usesDistanceOffset: bit(priorityBits, 1) };
  return { base, loops: randomised(values.loops ?? 1, ranges.loops) };
}

export function readParentBase(
  cursor: Cursor,
  context: Context,
  id: Id,
  musicBits?: number,
): NodeBase & { children: Id[] } {
  return {
    ...readNodeBase(cursor, context, id, musicBits).base,
    children: cursor.ids(cursor.u32()),
  };
}

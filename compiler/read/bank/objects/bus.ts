import type { Bus, Duck } from "../../../model/buses.ts";
import type { Id } from "../../../model/values.ts";
import type { StoredName } from "../codes/properties.ts";
import type { Context } from "../context.ts";
import { bit, Malformed, type Cursor } from "../cursor.ts";
import { mixingProperty, readRtpcs, readStates } from "../parts/controls.ts";
import { curveShape } from "../parts/curves.ts";
import { modelProperties } from "../parts/node-base.ts";
import { readPositioning, withTypeAsMix } from "../parts/positioning.ts";
import { readEffectSlots, readSends, skipMetadataSlots } from "../parts/routing.ts";
import { readValues } from "../parts/values.ts";

function readDuck(cursor: Cursor, { layout }: Context): Duck {
  const duck = {
    bus: cursor.u32(),
    volume: cursor.f32(),
    fadeOut: cursor.milliseconds(),
    fadeIn: cursor.milliseconds(),
    curve: curveShape(cursor.u8()),
  };
  const property = layout.properties.values[cursor.u8()];
  if (property !== "volume" && property !== "busVolume") {
    throw new Malformed("it ducks something other than a volume");
  }
  return { ...duck, property };
}

function hdrOf(bits: number, values: Partial<Record<StoredName, number>>): Bus["hdr"] {
  const { hdrOutput: parameter, hdrOutputMin: min = 0, hdrOutputMax: max = 100 } = values;
  const exponentialRelease = bit(bits, 1);
  return parameter
    ? { exponentialRelease, output: { parameter, min, max } }
    : { exponentialRelease };
}

function skipMixerPlugin(cursor: Cursor, context: Context): void {
  if (cursor.u32() !== 0) context.ignore("its mixer plug-in");
  cursor.skip(2); // Whether it is a ShareSet, and whether it overrides its parent's.
}

export function readBus(cursor: Cursor, context: Context, id: Id, kind: Bus["kind"]): Bus {
  const { layout } = context;
  const parent = cursor.u32();
  const device = parent === 0 && layout.has.busDevices ? cursor.u32() : 0;
  const values = readValues(cursor, context, layout.properties.values);
  // An aux bus has no make-up gain, yet Wwise 2022.1 stores a copy of its bus volume as one.
  if (kind === "auxBus") delete values.makeUpGain;
  const positioning = readPositioning(cursor, layout, true, values.attenuation);
  const sends = readSends(cursor, layout, true);
  const limitBits = cursor.u8();
  const max = cursor.u16();
  const channels = cursor.u32() & 0xff;
  const hdrBits = cursor.u8();
  const duckRecovery = cursor.milliseconds();
  const maxDuck = cursor.f32();
  const ducks = cursor.list(cursor.u32(), () => readDuck(cursor, context));
  const effects = readEffectSlots(cursor, layout);
  if (!layout.has.noMixerPlugins) skipMixerPlugin(cursor, context);
  if (layout.has.metadataSlots) skipMetadataSlots(cursor);
  const nameOf = mixingProperty(context, effects);

  const bus: Bus = {
    kind,
    id,
    banks: [context.bankName],
    properties: modelProperties(values, context),
    randomisers: {},
    effects,
    positioning,
    ...sends,
    limit: {
      max,
      global: true,
      ignoresParent: bit(limitBits, 2),
      discardsNewest: bit(limitBits, 0),
      usesVirtualBehaviour: bit(limitBits, 1),
    },
    ducks,
    duckRecovery,
    maxDuck,
    rtpcs: withTypeAsMix(readRtpcs(cursor, context, nameOf), layout),
    states: readStates(cursor, context, nameOf),
  };
  if (layout.motionRouting) cursor.skip(4);
  if (parent !== 0) bus.parent = parent;
  if (device !== 0) bus.device = device;
  if (channels !== 0) bus.channels = channels;
  if (bit(hdrBits, 0)) bus.hdr = hdrOf(hdrBits, values);
  return bus;
}

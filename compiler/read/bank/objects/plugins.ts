import type { Device } from "../../../model/buses.ts";
import type { Modulator, Plugin } from "../../../model/plugins.ts";
import type { Id } from "../../../model/values.ts";
import { interpretPlugin, type StoredPlugin } from "../../../effects/index.ts";
import type { Context } from "../context.ts";
import { choose, type Cursor } from "../cursor.ts";
import { readRtpcs, readStates } from "../parts/controls.ts";
import { readEffectSlots } from "../parts/routing.ts";
import { readRanges, readValues } from "../parts/values.ts";

const SCOPES = ["voice", "event", "object", "global"] as const;
const TRIGGERS = [undefined, "play", "noteOff"] as const;

/** Each plug-in numbers its own parameters, so `interpretPlugin` names them. */
function unnamed(): undefined {
  return undefined;
}

function readStoredPlugin(cursor: Cursor, context: Context): StoredPlugin & { media: Id[] } {
  return {
    pluginType: cursor.u32(),
    block: cursor.copy(cursor.u32()),
    media: cursor.list(cursor.u8(), () => {
      cursor.skip(1); // Its index in the plug-in.
      return cursor.u32();
    }),
    controls: {
      rtpcs: readRtpcs(cursor, context, unnamed),
      states: readStates(cursor, context, unnamed),
    },
    baseValues: cursor.list(cursor.u16(), () => {
      const parameterId = cursor.varint();
      // The accumulation, which each RTPC repeats.
      if (context.layout.has.pluginStates) cursor.skip(1);
      return { parameterId, value: cursor.f32() };
    }),
  };
}

export function readPlugin(cursor: Cursor, context: Context, id: Id): Plugin {
  const { media, ...stored } = readStoredPlugin(cursor, context);
  const { pluginType, block } = stored;
  context.contents.pluginMedia.push(...media);
  return { id, banks: [context.bankName], pluginType, block, media, ...interpretPlugin(stored) };
}

export function readDevice(cursor: Cursor, context: Context, id: Id): Device {
  const { pluginType, media } = readStoredPlugin(cursor, context);
  context.contents.pluginMedia.push(...media);
  const effects = context.layout.has.deviceEffects
    ? readEffectSlots(cursor, context.layout)
    : { bypassAll: false, slots: [] };
  return { id, banks: [context.bankName], pluginType, effects };
}

export function readModulator(
  cursor: Cursor,
  context: Context,
  id: Id,
  kind: Modulator["kind"],
): Modulator {
  const { values, controls } = context.layout.modulators;
  const stored = readValues(cursor, context, values);
  const { scope = 0, stopsPlayback = 1, trigger = 1, ...properties } = stored;
  return {
    kind,
    id,
    banks: [context.bankName],
    scope: choose(SCOPES, scope, "modulator scope"),
    stopsPlayback: kind !== "lfo" && stopsPlayback !== 0,
    trigger: choose(TRIGGERS, trigger, "modulator trigger"),
    properties,
    randomisers: readRanges(cursor, context, values),
    rtpcs: readRtpcs(cursor, context, (code) => controls[code]),
    states: [],
  };
}

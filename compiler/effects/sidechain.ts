import type { PluginSettings } from "../model/plugins.ts";
import { isAlways } from "./bounds.ts";
import type { Field, PluginDefinition, SettingBounds } from "./definition.ts";
import { choice, ranged } from "./fields.ts";
import { type Layout, readLayout } from "./layout.ts";

/** The Sidechain Mix that an effect uses. An ID of 0 is none. */
export const SIDECHAIN: Record<string, Field> = {
  sidechain: ranged(0, 0, 0xffffffff),
  sidechainScope: choice(["global", "emitter"]),
};

/** Both of those settings, where there is no mix. */
export function unusedSidechain({ highest }: SettingBounds<PluginSettings>): string[] {
  return highest.sidechain ? [] : Object.keys(SIDECHAIN);
}

/** Of a Sidechain Mix's channel configuration. One that is wider than stereo is folded to it. */
export function mixChannels(configuration: number): number {
  return (configuration & 0xff) === 1 ? 1 : 2;
}

/** A little over the rendering pass by which a mix is late, at any sample rate from 8 kHz up. */
const DELAY_SECONDS = 0.017;

const RECEIVE_FIELDS: Record<string, Field> = { ...SIDECHAIN, volume: ranged(0, -200, 200, "dB") };
const SEND_FIELDS: Record<string, Field> = {
  ...RECEIVE_FIELDS,
  sidechainChannels: ranged(1, 1, 2),
  delayOutput: { default: false },
};

const RECEIVE: Layout = {
  sidechain: "u32",
  sidechainScope: "i32",
  volume: "f32",
  lowPass: "u16",
  highPass: "u16",
};

/** Wwise hides the two filters, so what they do is not known. */
function readUnfiltered(block: Uint8Array, layout: Layout): PluginSettings | undefined {
  const settings = readLayout(block, layout, SEND_FIELDS);
  return settings?.lowPass || settings?.highPass ? undefined : settings;
}

export const sidechainSend: PluginDefinition = {
  pluginType: 0x00c10003,
  name: "sidechainSend",
  label: "Ak Sidechain Send",
  role: "effect",
  fields: SEND_FIELDS,
  parameterIds: {},
  read(block) {
    const settings = readUnfiltered(block, { ...RECEIVE, delayOutput: "u8" });
    // The mix is another object, which the title's reader looks up.
    return settings && { ...settings, sidechainChannels: 1 };
  },
  isNeutral: (bounds) => isAlways(bounds, "sidechain", 0) && isAlways(bounds, "delayOutput", false),
  seconds: ({ highest }) => (highest.delayOutput ? DELAY_SECONDS : 0),
};

export const sidechainReceive: PluginDefinition = {
  pluginType: 0x00c20003,
  name: "sidechainReceive",
  label: "Ak Sidechain Receive",
  role: "effect",
  fields: RECEIVE_FIELDS,
  parameterIds: {},
  read: (block) => readUnfiltered(block, RECEIVE),
  isNeutral: (bounds) => isAlways(bounds, "sidechain", 0),
  seconds: () => DELAY_SECONDS,
};

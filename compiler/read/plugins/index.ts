import type { Plugin } from "../../model/plugins.ts";
import type { Controls } from "../../model/values.ts";

export interface StoredPlugin {
  pluginType: number;
  block: Uint8Array;
  /** Every property is keyed `unknown:<parameter ID>`. */
  controls: Controls;
  /** The base of each additive parameter that an RTPC or a state controls. */
  baseValues: { parameterId: number; value: number }[];
}

/** Reads a plug-in's settings, and names the properties that its controls drive. */
export function interpretPlugin(stored: StoredPlugin): Pick<Plugin, "known" | "rtpcs" | "states"> {
  return stored.controls;
}

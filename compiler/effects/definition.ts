import type * as effects from "../../runtime-kernel/link/effects/index.ts";
import type * as sources from "../../runtime-kernel/link/sources/index.ts";
import type { PluginRow, PluginSettings, PluginValue } from "../model/plugins.ts";

/** One setting, in authoring units. JSON libraries take their defaults and ranges from here. */
export type Field =
  | { default: number; min: number; max: number; unit?: string }
  | { default: boolean }
  /** The stored number is the index, and a unit is given that index when an RTPC drives it. */
  | { default: string; choices: readonly string[] }
  | { default: number[]; min: number; max: number; unit?: string }
  /** A list, which nothing can drive. Its rows may have to be in the order of one column. */
  | { default: PluginRow[]; columns: Record<string, Field>; risingBy?: string };

/** The lowest and highest that RTPCs and states can take each setting to. */
export interface SettingBounds<Settings> {
  lowest: Settings;
  highest: Settings;
  /** Keys that an RTPC or a state changes. */
  varying: ReadonlySet<string>;
}

/** All that the compiler knows of one effect or source. */
export interface PluginDefinition<Settings extends PluginSettings = Record<string, PluginValue>> {
  pluginType: number;
  /** Its constructor in `bankroll/v2`. */
  name: keyof typeof effects | keyof typeof sources;
  /** As Wwise shows it. */
  label: string;
  role: "effect" | "source";
  /** A setting with no field is never heard: it is left out, with what controls it. */
  fields: Record<string, Field>;
  /** Wwise lets no RTPC or state drive it. */
  fixed?: boolean;
  /** Settings by RTPC and state parameter ID. */
  parameterIds: Record<number, string>;
  /** The IDs for a block whose layout numbers its parameters differently. */
  otherParameterIds?(block: Uint8Array): Record<number, string> | undefined;
  /** Undefined for a block whose size fits no known layout. */
  read(block: Uint8Array): Settings | undefined;
  /** Optional settings that can never be heard, which generated code leaves out. */
  unused?(bounds: SettingBounds<Settings>): string[];
  /** The constructor to call in place of `name`, for the settings that are kept. */
  variant?(settings: Settings): keyof typeof effects | undefined;
  isNeutral?(bounds: SettingBounds<Settings>): boolean;
  /** An upper bound on an effect's tail, or on one pass of a source; null when endless. */
  seconds(bounds: SettingBounds<Settings>): number | null;
  stretch?(bounds: SettingBounds<Settings>): number;
}

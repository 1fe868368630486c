import unit from "#unit/effects/sidechain-send";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { SidechainSendSettings } from "./sidechain.ts";

/** Sidechain Send: passes sound on, and adds it to a Sidechain Mix. */
export function sidechainSend(settings: SidechainSendSettings): PluginRecord {
  return plugin(unit, { ...settings, processLfe: false });
}

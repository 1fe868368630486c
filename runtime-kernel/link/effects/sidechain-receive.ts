import unit from "#unit/effects/sidechain-receive";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { SidechainReceiveSettings } from "./sidechain.ts";

/** Sidechain Receive: replaces its input with a Sidechain Mix. */
export function sidechainReceive(settings: SidechainReceiveSettings): PluginRecord {
  return plugin(unit, settings);
}

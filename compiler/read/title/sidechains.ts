import { mixChannels } from "../../effects/sidechain.ts";
import type { Plugin, PluginSettings } from "../../model/plugins.ts";
import type { Id } from "../../model/values.ts";
import type { BankFile } from "./banks.ts";

/** Completes the effects that use a Sidechain Mix, from the mix and from one another. */
export function linkSidechains(plugins: Map<Id, Plugin>, banks: BankFile[]): void {
  const mixes = new Map(banks.flatMap(({ contents }) => [...contents.sidechainMixes]));
  const users = (name: string): PluginSettings[] =>
    [...plugins.values()].flatMap(({ known }) =>
      known?.name === name && known.settings.sidechain ? [known.settings] : [],
    );
  const sends = users("sidechainSend");
  for (const send of sends) {
    const configuration = mixes.get(Number(send.sidechain));
    if (configuration !== undefined) send.sidechainChannels = mixChannels(configuration);
  }
  // A real bank and the known layouts disagree on an EQ's scope byte, and only a sender's scope has sound.
  for (const eq of users("parametricEq")) {
    const feeding = sends.filter(({ sidechain }) => sidechain === eq.sidechain);
    const scopes = new Set(feeding.map(({ sidechainScope }) => sidechainScope));
    if (scopes.size === 1) [eq.sidechainScope] = scopes;
  }
}

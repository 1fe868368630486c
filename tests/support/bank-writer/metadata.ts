import { XMLBuilder } from "fast-xml-parser";
import { type Bank, BANK_VERSION, loosePath, type StoredMedia } from "./bank.ts";
import { idOf, type Project } from "./project.ts";

type Element = Record<string, unknown>;

const named = (name: string): Element => ({ "@Id": idOf(name), "@Name": name });

/** `<Events><Event/>…</Events>`, or nothing for an empty list. */
function section(plural: string, singular: string, items: Element[]): Element {
  return items.length ? { [plural]: { [singular]: items } } : {};
}

function mediaFile(media: StoredMedia): Element {
  const streamed = media.storage === "streamed" || media.storage === "prefetched";
  return {
    "@Id": media.id,
    "@Language": media.language,
    "@Streaming": String(streamed),
    "@Location": media.storage === "streamed" ? "Loose" : "Memory",
    ShortName: media.file,
    ...(streamed && { Path: loosePath(media) }),
    ...(media.storage === "prefetched" && { PrefetchSize: media.inBank }),
  };
}

function gameSyncs({ groups, parameters, triggers, externalSources }: Project): Element {
  const withValues = (kind: "state" | "switch", plural: string, singular: string): Element[] =>
    [...groups[kind]].map(([name, values]) => ({
      ...named(name),
      ...section(plural, singular, [...values].map(named)),
    }));
  const cookies = [...externalSources].map((name) => ({ ...named(name), "@Cookie": idOf(name) }));
  return {
    ...section("GameParameters", "GameParameter", [...parameters].map(named)),
    ...section("StateGroups", "StateGroup", withValues("state", "States", "State")),
    ...section("SwitchGroups", "SwitchGroup", withValues("switch", "Switches", "Switch")),
    ...section("Triggers", "Trigger", [...triggers].map(named)),
    ...section("ExternalSources", "ExternalSource", cookies),
  };
}

function soundBank(bank: Bank): Element {
  const plugins = {
    ...section("Custom", "Plugin", bank.names("customPlugin").map(named)),
    ...section("ShareSets", "Plugin", bank.names("shareSet").map(named)),
    ...section("AudioDevices", "Plugin", bank.names("device").map(named)),
  };
  return {
    "@Id": idOf(bank.name),
    "@Type": "User",
    "@Language": bank.language,
    ShortName: bank.name,
    Path: bank.path,
    ...section("Media", "File", [...bank.media.values()].map(mediaFile)),
    ...(Object.keys(plugins).length > 0 && { Plugins: plugins }),
    ...section("Events", "Event", bank.names("event").map(named)),
    ...section("DialogueEvents", "DialogueEvent", bank.names("dialogueEvent").map(named)),
    ...section("Busses", "Bus", bank.names("bus").map(named)),
    ...section("AuxBusses", "AuxBus", bank.names("auxBus").map(named)),
    ...(bank.name === "Init" && gameSyncs(bank.project)),
  };
}

/** The text of `SoundbanksInfo.xml`. */
export function soundbanksInfo(project: Project, banks: Bank[]): string {
  const builder = new XMLBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: "@",
    format: true,
    indentBy: "\t",
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  return builder.build({
    "?xml": { "@version": "1.0", "@encoding": "utf-8" },
    SoundBanksInfo: {
      "@Platform": "Web",
      "@BasePlatform": "Web",
      "@SchemaVersion": 16,
      "@SoundBankVersion": BANK_VERSION,
      DialogueEvents: { DialogueEvent: Object.keys(project.spec.dialogueEvents ?? {}).map(named) },
      SoundBanks: { SoundBank: banks.map(soundBank) },
    },
  });
}

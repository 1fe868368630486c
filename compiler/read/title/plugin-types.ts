import { pluginDefinitions } from "../../effects/index.ts";
import type { Title } from "../../model/title.ts";
import type { BankContents } from "../bank/index.ts";
import type { Catalogue } from "../metadata/catalogue.ts";

/** Plug-ins that have no unit, for banks that come with no metadata. */
const NAMES: Partial<Record<number, string>> = {
  0x00740003: "SoundSeed Impact",
  0x00840003: "Wwise Recorder",
  0x00ab0003: "Wwise Reflect",
  0x00b70002: "SoundSeed Grain",
  0x00b80002: "Impacter",
  0x00be0003: "Wwise 3D Audio Bed Mixer",
  0x00c60003: "Wwise Recorder (ADM)",
  0x00d00003: "AK Custom Panner",
  0x01950002: "Wwise Motion Generator",
  0x01990002: "Wwise Motion Source",
  0x044c1073: "Auro Headphone",
  0x01a01052: "Crankcase REV Model Player",
  0x00021033: "iZotope Hybrid Reverb",
  0x00031033: "iZotope Trash Distortion",
  0x00041033: "iZotope Trash Delay",
  0x00051033: "iZotope Trash Dynamics",
  0x00061033: "iZotope Trash Filters",
  0x00071033: "iZotope Trash Box Modeler",
  0x00091033: "iZotope Trash Multiband Distortion",
  0x00671003: "McDSP ML1",
  0x006e1003: "McDSP FutzBox",
};

/** Names each kind of plug-in that the metadata has not named by its ID. */
export function namePluginTypes({ plugins }: Title, catalogue: Catalogue): void {
  const name = (id: number, text: string | undefined): void =>
    catalogue.describe({ kind: "pluginType", id }, { name: text });
  for (const { id, pluginType } of plugins.values()) {
    name(pluginType, catalogue.typeNamesByPlugin.get(id));
  }
  for (const { pluginType, label } of pluginDefinitions) name(pluginType, label);
  for (const { pluginType } of plugins.values()) name(pluginType, NAMES[pluginType]);
}

/** The last resort: the Init bank names the library that holds each plug-in. */
export function nameByLibraries(
  banks: { contents: Pick<BankContents, "pluginLibraries" | "plugins"> }[],
  catalogue: Catalogue,
): void {
  for (const [id, name] of banks.flatMap(({ contents }) => [...contents.pluginLibraries])) {
    catalogue.describe({ kind: "pluginType", id }, { name });
  }
}

import type { Bus } from "../../../model/buses.ts";
import type { Id } from "../../../model/values.ts";
import { isProperty } from "../../../model/properties.ts";
import { propertyCodes, type StoredName } from "../../bank/codes/properties.ts";
import { interpretPlugin } from "../../../effects/index.ts";
import { asTyped } from "../../../effects/layout.ts";
import { freeId, idOf } from "../ids.ts";
import type { Entry, Library } from "../library.ts";
import { setSends } from "../mixing.ts";
import type { GraphBusJson } from "./schema/buses.ts";

/** The graph keeps property codes and parameter blocks as banks of this version store them. */
const BANK_VERSION = 150;

/** The reasons for processing whose settings no catalog holds. */
const NOT_HELD: Partial<Record<string, string>> = {
  "unsupported-rtpc": "an RTPC",
  "voice-limits": "a voice limit",
};

/** The title's plug-in for each effect of the graph. */
export function readGraphEffects(library: Library): Map<Id, Id> {
  const { plugins } = library.title;
  const ids = new Map<Id, Id>();
  for (const [own, { key, json, path }] of library.index(library.json.busGraph.effects, [
    "busGraph",
    "effects",
  ])) {
    const id = plugins.has(own) ? freeId(key, (each) => plugins.has(each)) : own;
    const block = new Uint8Array(Buffer.from(json.parametersBase64, "base64"));
    if ((json.parameterByteLength ?? block.length) !== block.length) {
      const cause = `is ${json.parameterByteLength}, but parametersBase64 holds ${block.length} bytes.`;
      library.problems.error("ERR_BAD_VALUE", [...path, "parameterByteLength"], cause);
    }
    const pluginType = idOf(json.pluginId);
    const read = interpretPlugin({
      pluginType,
      block,
      controls: { rtpcs: [], states: [] },
      baseValues: [],
    });
    const media = json.media.map(({ sourceId }) => idOf(sourceId));
    plugins.set(id, { id, banks: library.banks, pluginType, block, media, ...read });
    library.describe("plugin", id, key, path);
    if (json.controls.rtpcCount || json.controls.stateGroupCount)
      library.lacks("plugin", id, path, "RTPCs or states");
    ids.set(own, id);
  }
  return ids;
}

function storedValues({ properties }: GraphBusJson): Partial<Record<StoredName, number>> {
  const names = propertyCodes(BANK_VERSION).values;
  const entries = properties.flatMap(({ id, rawValue }) => {
    const float = asTyped(new Float32Array(Uint32Array.of(rawValue).buffer)[0]);
    const value = names[id] === "hdrOutput" ? rawValue : float;
    return names[id] && Number.isFinite(value) ? [[names[id], value]] : [];
  });
  return Object.fromEntries(entries);
}

export function readGraphBus(
  library: Library,
  bus: Bus,
  { json, path }: Entry<GraphBusJson>,
  effects: Map<Id, Id>,
): void {
  if (json.parentBusId && json.parentBusId !== "0")
    bus.parent = library.bus(json.parentBusId, [...path, "parentBusId"])?.id;
  const stored = storedValues(json);
  const values = {
    ...stored,
    busVolume: json.busVolumeDb ?? stored.busVolume,
    makeUpGain: json.makeUpGainDb ?? stored.makeUpGain,
    outputBusVolume: json.outputBusVolumeDb ?? stored.outputBusVolume,
  };
  for (const [name, value] of Object.entries(values) as [StoredName, number | undefined][]) {
    // Sends carry their own levels, in the order of their list.
    if (isProperty(name) && value !== undefined && !name.startsWith("userSend"))
      bus.properties[name] = value;
  }
  bus.channels = json.channelConfig?.channelCount || undefined;
  if (json.positioning) {
    const { pannerType: panner, listenerRelative } = json.positioning;
    bus.positioning = { ...bus.positioning!, panner, listenerRelative };
  }
  if (json.hdr?.enabled) {
    const { hdrOutput: parameter, hdrOutputMin: min = 0, hdrOutputMax: max = 100 } = stored;
    bus.hdr = {
      exponentialRelease: json.hdr.exponentialRelease,
      output: parameter ? { parameter, min, max } : undefined,
    };
  }
  setSends(library, bus, json.userAuxSends, [...path, "userAuxSends"]);
  if (json.reflectionsAuxSend) bus.reflectionsBus = idOf(json.reflectionsAuxSend.targetBusId);

  const slots = json.effects.flatMap(
    ({ slotIndex: slot, effectId, bypass: bypassed, rendered }, index) => {
      const plugin = effects.get(idOf(effectId));
      if (plugin) return [{ slot, plugin, bypassed, rendered }];
      const at = [...path, "effects", index, "effectId"];
      return (
        library.problems.missing(at, "the effect", effectId, [["busGraph", "effects"]], () => []) ??
        []
      );
    },
  );
  bus.effects = {
    bypassAll: json.bypassAllEffects,
    slots: slots.sort((left, right) => left.slot - right.slot),
  };
  for (const reason of json.requiresProcessing) {
    if (Object.hasOwn(NOT_HELD, reason)) library.lacks("bus", bus.id, path, NOT_HELD[reason]!);
  }
}

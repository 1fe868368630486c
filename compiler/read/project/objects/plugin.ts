import type { PluginDefinition } from "../../../effects/definition.ts";
import { describePlugin, pluginDefinitions } from "../../../effects/index.ts";
import { fromStored } from "../../../effects/layout.ts";
import { mixChannels } from "../../../effects/sidechain.ts";
import { muteLfe } from "../../../effects/sine.ts";
import type { Plugin, PluginSettings } from "../../../model/plugins.ts";
import type { Accumulation, TitleObject } from "../../../model/values.ts";
import { ignore, isInert } from "../audit.ts";
import type { Authored } from "../document/authored.ts";
import { pluginTypeOf } from "../document/ids.ts";
import type { Reading } from "../reading.ts";
import { windSettings, wooshSettings } from "./air.ts";
import { readRtpcs, readStates, type ControlOf } from "./controls.ts";
import { ALL_REPLACED, authoredName, REPLACED_SETTINGS, UNHEARD_SETTINGS } from "./plugin-names.ts";

/** Wwise's own lengths for the lines of a Matrix Reverb, in milliseconds. */
const MATRIX_DELAYS = [
  13.62, 15.66, 17.52, 19.02, 20.83, 22.6, 24.05, 24.78, 25.6, 26.09, 26.55, 26.91, 28.04, 29.09,
  29.9, 30.86,
];
/** Read by `specialSettings`, or into an impulse response. */
const SPECIAL =
  /^(ChannelMask|DelayLengthsMode|DelayTime\d+|NumBands|IR.*|ChannelConfigOverride|.*Automate)$/;

export function definitionOf(object: Authored): PluginDefinition | undefined {
  return pluginDefinitions.find(({ pluginType }) => pluginType === pluginTypeOf(object.element));
}

/** Wwise's default for a Sidechain Mix. */
const MONO = 0x4101;

function sidechainSettings(object: Authored): PluginSettings {
  const mix = object.reference("SidechainRef") ?? object.reference("DynamicsSidechainRef");
  if (!mix) return {};
  const sidechainChannels = mixChannels(mix.number("SidechainMixChannelConfig", MONO));
  return { sidechain: mix.id, sidechainChannels };
}

/** The settings that are not one property each. */
function specialSettings(name: string, object: Authored, settings: PluginSettings): PluginSettings {
  switch (name) {
    case "meter": {
      const parameter = object.reference("GameParameter", "PluginData/GameParameter");
      return { ...settings, parameter: parameter?.id ?? 0 };
    }
    case "multibandMeter": {
      const parameters = [0, 1, 2, 3, 4].map((band) => [
        `band${band}Parameter`,
        object.reference(`GameParameter_Band${band}`)?.id ?? 0,
      ]);
      return { ...settings, ...Object.fromEntries(parameters) };
    }
    case "matrixReverb": {
      if (!object.flag("DelayLengthsMode")) return settings;
      const lines = MATRIX_DELAYS.slice(0, Number(settings.delayCount));
      const delays = lines.map((length, line) => object.number(`DelayTime${line + 1}`, length));
      return { ...settings, delays };
    }
    case "parametricEq": {
      const count = object.number("NumBands", 3);
      const exists = ([key]: [string, unknown]): boolean => !(Number(/\d/.exec(key)) > count);
      return Object.fromEntries(Object.entries(settings).filter(exists));
    }
    case "sine":
    case "toneGenerator":
      return muteLfe({ ...settings, channelMask: object.number("ChannelMask") })!;
    case "wind":
      return windSettings(object, settings);
    case "woosh":
      return wooshSettings(object, settings);
    default:
      return settings;
  }
}

export function readSettings(object: Authored, { name, fields }: PluginDefinition): PluginSettings {
  const settings: PluginSettings = {};
  const unread = new Set(object.properties.keys());
  for (const [key, field] of Object.entries(fields)) {
    if (Array.isArray(field.default)) continue;
    const property = authoredName(name, key);
    const text = object.text(property);
    unread.delete(property);
    settings[key] =
      (text === "" ? field.default : fromStored(object.parse(text, property), field)) ??
      object.refuse(property, text, "which is not one of its choices");
  }
  for (const property of unread) {
    if (UNHEARD_SETTINGS.test(property) || SPECIAL.test(property)) continue;
    if (!isInert(object, property)) ignore(object, `its ${property}`);
  }
  return specialSettings(name, object, { ...settings, ...sidechainSettings(object) });
}

function settingControl({ name: plugin, fields }: PluginDefinition): ControlOf<string> {
  const keys = new Map(Object.keys(fields).map((key) => [authoredName(plugin, key), key]));
  return (name) => {
    const key = keys.get(name);
    if (!key) return UNHEARD_SETTINGS.test(name) ? null : undefined;
    const isReplaced =
      REPLACED_SETTINGS.test(name) ||
      ALL_REPLACED.includes(plugin) ||
      (plugin === "peakLimiter" && key === "release");
    const isSwitch = typeof fields[key].default === "boolean";
    const accumulation: Accumulation = isReplaced ? "replace" : isSwitch ? "or" : "add";
    return [key, accumulation];
  };
}

export function readPlugin(reading: Reading, object: Authored): Omit<Plugin, keyof TitleObject> {
  const stored = { pluginType: pluginTypeOf(object.element), block: new Uint8Array(), media: [] };
  const definition = definitionOf(object);
  if (!definition) return { ...stored, rtpcs: [], states: [] };
  const controlOf = settingControl(definition);
  const controls = {
    rtpcs: readRtpcs(reading, object, controlOf),
    states: readStates(object, controlOf),
  };
  const known = describePlugin(definition, readSettings(object, definition), controls);
  return { ...stored, known, ...controls };
}

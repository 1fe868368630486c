import { readFileSync } from "node:fs";
import { XMLParser } from "fast-xml-parser";
import { expect, test } from "vitest";
import { peak, whiteNoise } from "../support/measure.ts";
import { playable, start } from "../support/plugin-player.ts";
import { filesOf, readObjects, sets } from "./bank-sets.ts";

const DEFINITIONS = new Map(playable.map((each) => [each.pluginType, each]));

/** Wwise's names for the settings, where they differ from ours by more than the first letter. */
const AUTHORED_NAMES = {
  filterQ: "FilterQFactor",
  hfRatio: "HFRatio",
  delayCount: "NumberOfDelays",
  hfDamping: "HFDamping",
  earlyLevel: "ERLevel",
  earlyOn: "EnableEarlyReflections",
  earlyPattern: "ERPattern",
  toneOn: "EnableToneControls",
  outputSpread: "StereoWidth",
  duration: "Length",
  randomMin: "LengthMin",
  randomMax: "LengthMax",
  operation: "OperationMode",
  noiseColor: "NoiseShape",
  oversampling: "OverSampling",
  "audioInput.gain": "AudioInputGain",
  "toneGenerator.gain": "WaveGain",
  waveform: "WaveType",
  stretch: "TimeStretch",
  "timeStretch.pitch": "PitchShift",
};

/** Where a project file and its bank's own bytes disagree, what the bytes hold. */
const STALE = {
  "Wwise RoomVerb 385945448": { DryLevel: "0" },
  "Wwise RoomVerb 1159390747": { ERPattern: "23" },
  "Wwise Synth One 400398990": { Osc1Waveform: "1" },
};
/** What a project means by leaving a property out, where that is not a new effect's value. */
const OMITTED = { matrixReverb: { DryLevel: "0" } };
/** Where a project lists another default. */
const OMITTED_IN = {
  "animal-140": { matrixReverb: { DryLevel: "-96.3" } },
  "cube-125": { roomVerb: { DryLevel: "0" } },
};

function authoredName(plugin, key) {
  const name = AUTHORED_NAMES[`${plugin}.${key}`] ?? AUTHORED_NAMES[key];
  return (name ?? key[0].toUpperCase() + key.slice(1))
    .replace(/(\d)Position/, "$1InsertPos")
    .replace(/(Filter\d)Type/, "$1Curve")
    .replace(/(Filter\d)Frequency/, "$1Freq");
}

function nameId(name) {
  return [...Buffer.from(name.toLowerCase())].reduce(
    (id, byte) => (Math.imul(id, 16777619) ^ byte) >>> 0,
    2166136261,
  );
}

/** The typed properties of each plug-in in the project, by label and ID. */
function authoredPlugins(set) {
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "",
    parseTagValue: false,
  });
  const found = new Map();
  const visit = (node) => {
    if (typeof node !== "object") return;
    if (node.PluginName && node.Name) {
      const properties = [node.PropertyList?.Property ?? []].flat();
      const values = properties.map((each) => [each.Name, each.Value ?? each.ValueList?.Value]);
      found.set(
        `${node.PluginName} ${node.ShortID ?? nameId(node.Name)}`,
        Object.fromEntries(values),
      );
    }
    Object.values(node).forEach(visit);
  };
  for (const file of filesOf(set, "authoring", ".wwu")) {
    const text = readFileSync(file, "utf8");
    if (text.includes("PluginName")) visit(parser.parse(text));
  }
  return found;
}

const withPlugins = sets
  .map((set) => {
    const all = readObjects(set).plugins;
    return { set, plugins: [...all.values()].filter((each) => DEFINITIONS.has(each.pluginType)) };
  })
  .filter(({ plugins }) => plugins.length > 0);

test.each(withPlugins)(
  "$set: reverbs, shifters and sources read as authored, and play",
  ({ set, plugins }) => {
    const authored = authoredPlugins(set);
    for (const { id, pluginType, known, rtpcs } of plugins) {
      const { name, label, fields } = DEFINITIONS.get(pluginType);
      expect(known?.name, `${label} ${id}`).toBe(name);
      expect(rtpcs.filter((rtpc) => !(rtpc.property in fields))).toEqual([]);
      const [output] = start(name, known.settings, { input: [whiteNoise(4000)] }).run(8000);
      expect(peak(output)).toBeLessThan(30);

      const typed = authored.get(`${label} ${id}`);
      for (const [key, value] of typed ? Object.entries(known.settings) : []) {
        const asNumber = (setting) => fields[key].choices?.indexOf(setting) ?? Number(setting);
        const text = {
          ...OMITTED[name],
          ...OMITTED_IN[set]?.[name],
          ...typed,
          ...STALE[`${label} ${id}`],
        }[authoredName(name, key)];
        const expected =
          text === undefined
            ? asNumber(fields[key].default)
            : Number({ True: 1, False: 0 }[text] ?? text);
        expect.soft(asNumber(value), `${label} ${id} ${key}`).toBeCloseTo(expected, 2);
      }
    }
  },
);

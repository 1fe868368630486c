import { XMLParser } from "fast-xml-parser";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readTitle } from "../../compiler/read/index.ts";
import { defaultsOf, peakOf, rig, riggedEffects, tone } from "../support/effect-rig.ts";
import { banksOf, filesOf, generatedSets } from "./bank-sets.ts";

/** Wwise's property names, where they are not ours with a capital letter. */
const RENAMED = {
  FullBandGain: "gain",
  OutputLevel: "outputGain",
  AttackTime: "attack",
  ReleaseTime: "release",
  MeterMode: "mode",
  MeterScope: "scope",
  FeedbackEnabled: "feedbackOn",
  EnableFeedback: "feedbackOn",
  EnableCrossFeed: "crossfeedOn",
  EnableLFO: "lfoOn",
  FeedBackLevel: "feedback",
  FeedForwardLevel: "feedForward",
  ModPWM: "pulseWidth",
  ModPhaseMode: "spreadMode",
  "delay.DelayTime": "time",
  "flanger.DelayTime": "delay",
  "flanger.DryLevel": "blend",
};
const SURROUND_ONLY = /^(ProcessLFE|ProcessCenter|LFEGain|FrontRearBalance)$/;

function settingOf(effect, property) {
  const name = property
    .replace(/^(.+)Band(\d)$/, "Band$2$1")
    .replace("EQBand", "")
    .replace(/(?<=\d)FilterType/, "Type")
    .replace(/(OnOff|Enable)$/, "On")
    .replace("QFactor", "Q")
    .replace("InputType", "Input")
    .replace("DelayTime", "Time")
    .replace(/^(Mod|Distortion)/, "");
  return (
    RENAMED[`${effect}.${property}`] ?? RENAMED[property] ?? name[0].toLowerCase() + name.slice(1)
  );
}

function* elements(node, tag) {
  if (typeof node !== "object") return;
  for (const [key, value] of Object.entries(node)) {
    if (key === tag) yield* [value].flat();
    else yield* elements(value, tag);
  }
}

/** FNV-1 of the lower-case name, as Wwise makes IDs. */
const idOf = (name) =>
  [...name.toLowerCase()].reduce(
    (hash, letter) => (Math.imul(hash, 16777619) ^ letter.charCodeAt(0)) >>> 0,
    2166136261,
  );

/** The effects in a set's Wwise project, by the ID that a bank gives them. */
function authoredEffects(set) {
  const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "" });
  const texts = filesOf(set, "authoring", ".wwu").map((file) => readFileSync(file, "utf8"));
  const effects = texts
    .filter((text) => text.includes("<Effect "))
    .flatMap((text) => [...elements(parser.parse(text), "Effect")]);
  return new Map(effects.map((effect) => [Number(effect.ShortID ?? idOf(effect.Name)), effect]));
}

function expectAsAuthored({ known, rtpcs }, { name, fields }, authored) {
  const expected = defaultsOf(name);
  for (const property of elements(authored.PropertyList, "Property")) {
    if (SURROUND_ONLY.test(property.Name)) continue;
    const key = settingOf(name, property.Name);
    expect(Object.keys(fields)).toContain(key);
    const text = String(property.Value ?? property.ValueList?.Value ?? expected[key]);
    if (fields[key].choices) expected[key] = fields[key].choices[text] ?? text;
    else expected[key] = "min" in fields[key] ? Number(text) : text.toLowerCase() === "true";
  }
  const [referred] = elements(authored.ReferenceList, "ObjectRef");
  const parameter = authored.PluginData?.GameParameter ?? referred;
  if (parameter) expected.parameter = idOf(parameter.Name);
  for (const [key, value] of Object.entries(known.settings)) {
    const wanted = typeof value === "number" ? expect.closeTo(expected[key], 3) : expected[key];
    expect.soft(value, `${authored.Name}: ${key}`).toEqual(wanted);
  }
  // A band may be left out only if it is off or flat.
  for (const key of Object.keys(expected).filter((each) => /\dOn$/.test(each) && expected[each])) {
    if (!(key in known.settings)) expect(expected[key.replace("On", "Gain")], key).toBe(0);
  }
  const driven = [...elements(authored.ObjectLists, "RTPC")].map(
    (rtpc) => [rtpc.PropertyList.Property].flat()[0].Value,
  );
  expect(rtpcs.map((rtpc) => rtpc.property)).toEqual(
    expect.arrayContaining(driven.map((property) => settingOf(name, property))),
  );
}

test.each(generatedSets)(
  "%s: every filter, dynamics and delay effect reads as authored, and plays",
  async (set) => {
    const { plugins } = (await readTitle([banksOf(set)])).title;
    const authored = authoredEffects(set);
    for (const plugin of plugins.values()) {
      const definition = riggedEffects.find(({ pluginType }) => pluginType === plugin.pluginType);
      // The Mastering Suite names its properties in its own way: authored.test.ts has it.
      if (!definition || definition.name === "masteringSuite") continue;
      expect(plugin.known?.name, `effect ${plugin.id}`).toBe(definition.name);
      expect(JSON.stringify([plugin.rtpcs, plugin.states])).not.toContain("unknown:");
      if (authored.size > 0) expectAsAuthored(plugin, definition, authored.get(plugin.id));
      const { run } = rig(definition.name, plugin.known.settings, {
        channels: 2,
        asCompiled: true,
      });
      expect(peakOf(run(9600, tone(440, 48000, 0.5))[0])).toBeLessThan(16);
    }
  },
);

import { isAlways } from "./bounds.ts";
import type { Field, PluginDefinition } from "./definition.ts";
import { percent, PROCESS_LFE } from "./fields.ts";
import { type Layout, readLayout } from "./layout.ts";
import { gainOf, loopSeconds } from "./loop-tail.ts";

const fields: Record<string, Field> = {
  time: { default: 0.5, min: 0.001, max: 1, unit: "s" },
  feedback: percent(15),
  wetDryMix: percent(25),
  outputGain: { default: 0, min: -96.3, max: 0, unit: "dB" },
  feedbackOn: { default: true },
  ...PROCESS_LFE,
};

const LAYOUT: Layout = {
  time: "f32",
  feedback: "f32",
  wetDryMix: "f32",
  outputGain: "f32",
  feedbackOn: "u8",
  processLfe: "u8",
};

export const delay: PluginDefinition = {
  pluginType: 0x006a0003,
  name: "delay",
  label: "Wwise Delay",
  role: "effect",
  fields,
  parameterIds: { 1: "feedback", 2: "wetDryMix", 3: "outputGain", 4: "feedbackOn" },
  read: (block) => readLayout(block, LAYOUT, fields),
  isNeutral: (bounds) => isAlways(bounds, "wetDryMix", 0) && isAlways(bounds, "outputGain", 0),
  seconds({ highest }) {
    if (Number(highest.wetDryMix) * gainOf(Number(highest.outputGain)) === 0) return 0;
    return loopSeconds(
      Number(highest.time),
      highest.feedbackOn ? Number(highest.feedback) / 100 : 0,
    );
  },
};

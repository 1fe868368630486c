import type { Modulator, ModulatorProperty } from "../../../model/plugins.ts";
import type { TitleObject } from "../../../model/values.ts";
import type { Authored } from "../document/authored.ts";
import type { Reading } from "../reading.ts";
import { readRtpcs } from "./controls.ts";

export const MODULATOR_KINDS: Record<string, Modulator["kind"]> = {
  ModulatorLfo: "lfo",
  ModulatorEnvelope: "envelope",
  ModulatorTime: "time",
};

export const MODULATOR_PROPERTIES: Record<Modulator["kind"], Record<string, ModulatorProperty>> = {
  lfo: {
    LfoDepth: "depth",
    LfoAttack: "attack",
    LfoFrequency: "frequency",
    LfoWaveform: "waveform",
    LfoSmoothing: "smoothing",
    LfoPWM: "pulseWidth",
    LfoInitialPhase: "initialPhase",
  },
  envelope: {
    EnvelopeAttackTime: "attack",
    EnvelopeAttackCurve: "attackCurve",
    EnvelopeDecayTime: "decay",
    EnvelopeSustainLevel: "sustainLevel",
    EnvelopeSustainTime: "sustainTime",
    EnvelopeReleaseTime: "release",
  },
  time: {
    TimeModDuration: "duration",
    TimeModLoops: "loops",
    TimeModPlaybackRate: "playbackRate",
    TimeModInitialDelay: "initialDelay",
  },
};

export function readModulator(
  reading: Reading,
  object: Authored,
): Omit<Modulator, keyof TitleObject> {
  const kind = MODULATOR_KINDS[object.tag];
  const names = new Map(Object.entries(MODULATOR_PROPERTIES[kind]));
  const properties: Modulator["properties"] = {};
  const randomisers: Modulator["randomisers"] = {};
  for (const [name, key] of names) {
    if (key === "sustainTime" && !object.flag("EnvelopeAutoRelease")) continue;
    const { value, random } = object.randomised(name);
    properties[key] = value;
    if (random) randomisers[key] = random;
  }
  return {
    kind,
    scope: object.choice("ModulatorScope", ["voice", "event", "object", "global"] as const),
    stopsPlayback: kind !== "lfo" && object.flag("EnvelopeStopPlayback"),
    trigger: object.choice("EnvelopeTriggerOn", { 1: "play", 2: "noteOff" } as const),
    properties,
    randomisers,
    rtpcs: readRtpcs(reading, object, (name) => names.get(name) && [names.get(name)!, "replace"]),
    states: [],
  };
}

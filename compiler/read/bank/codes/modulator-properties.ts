import type { ModulatorProperty } from "../../../model/plugins.ts";
import { run, type CodeTable } from "./properties.ts";

export type ModulatorName = ModulatorProperty | "scope" | "stopsPlayback" | "trigger";

export interface ModulatorCodes {
  values: CodeTable<ModulatorName>;
  controls: CodeTable<ModulatorProperty>;
}

function lfo(first: number): CodeTable<ModulatorProperty> {
  return {
    ...run(first, "depth", "attack", "frequency", "waveform"),
    ...run(first + 4, "smoothing", "pulseWidth", "initialPhase"),
  };
}

function envelope(first: number): CodeTable<ModulatorProperty> {
  return run(first, "attack", "attackCurve", "decay", "sustainLevel", "sustainTime", "release");
}

function time(first: number): CodeTable<ModulatorProperty> {
  return run(first, "duration", "loops", "playbackRate", "initialDelay");
}

const COMMON = run(0, "scope", "stopsPlayback");

const CODES_135: ModulatorCodes = {
  values: { ...COMMON, ...lfo(2), ...envelope(9), 15: "trigger", ...time(16) },
  controls: { ...lfo(0), ...envelope(8), ...run(14, "playbackRate", "initialDelay") },
};

const CODES_150: ModulatorCodes = {
  values: { ...COMMON, ...lfo(2), ...envelope(10), 16: "trigger", ...time(17) },
  controls: { ...lfo(2), ...envelope(10), ...time(17) },
};

export function modulatorCodes(version: number): ModulatorCodes {
  return version <= 145 ? CODES_135 : CODES_150;
}

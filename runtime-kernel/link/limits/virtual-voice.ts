import unit from "#unit/limits/virtual-voice";
import type { Feature } from "../records.ts";

export interface VirtualVoiceSettings {
  /** The project's volume threshold, in dB. */
  readonly threshold: number;
  readonly belowThreshold: "continue" | "kill" | "virtual" | "killIfFinite";
  /** By default it returns from the time that has elapsed. */
  readonly onReturn?: "fromStart" | "resume";
}

/** What a voice does below the volume threshold, or over a limit that leaves the choice to it. */
export function virtualVoice(settings: VirtualVoiceSettings): Feature {
  return { kind: "virtualVoice", unit, ...settings };
}

import unit from "#unit/effects/room-verb";
import type { PluginRecord } from "../plugin.ts";
import { rehearsed } from "./rehearsed.ts";
import type { ReverbLevels } from "./surround.ts";

interface Tone {
  /** What it filters. Absent is "off". */
  Position: "off" | "early" | "reverb" | "both";
  Type: "lowShelf" | "peaking" | "highShelf";
  /** dB, −32 to 32. */
  Gain: number;
  /** Hz, 20 to 20000. */
  Frequency: number;
  /** 0.1 to 10, for peaking. */
  Q: number;
}

type ToneSettings = { [Key in keyof Tone as `filter${1 | 2 | 3}${Key}`]?: Tone[Key] };

export interface RoomVerbSettings extends ReverbLevels, ToneSettings {
  /** Seconds for the lows to fall by 60 dB, 0.2 to 10. */
  decayTime: number;
  /** 0.5 to 10. Above 1 the highs fall faster than the lows, and below it slower. */
  hfDamping: number;
  /** Percent. */
  diffusion: number;
  /** Degrees: at 0 the wet sides are the same, and at 180 independent. */
  stereoWidth: number;
  /** dB, −96.3 to 0. It applies only where there are rear channels. */
  frontLevel?: number;
  /** Milliseconds, 0 to 100. */
  earlyRearDelay?: number;
  /** dB, −96.3 to 0. */
  dryLevel: number;
  /** dB, −96.3 to 0. */
  earlyLevel: number;
  /** dB, −96.3 to 0. */
  reverbLevel: number;
  earlyOn: boolean;
  /** 0 to 30. */
  earlyPattern: number;
  /** Milliseconds before the late reverb, 0 to 1000. */
  preDelay: number;
  /** −100 halves the times of the early reflections, and 100 doubles them. */
  roomSize: number;
  /** Percent. Lengthens the delay lines, which makes the tail quieter. */
  density: number;
  /** Percent. */
  roomShape: number;
  /** The number of reverb units, 2 to 16. */
  quality: number;
  /** Turns the three filters on. */
  toneOn: boolean;
}

/** Wwise RoomVerb. */
export function roomVerb(settings: RoomVerbSettings): PluginRecord {
  return rehearsed(unit, settings);
}

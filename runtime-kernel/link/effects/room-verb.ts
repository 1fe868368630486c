import unit from "#unit/effects/room-verb";
import { plugin, type PluginRecord } from "../plugin.ts";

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

export interface RoomVerbSettings extends ToneSettings {
  /** Seconds for the lows to fall by 60 dB, 0.2 to 10. */
  decayTime: number;
  /** How many times as fast the highest frequencies fall, 0.5 to 10. */
  hfDamping: number;
  /** Percent. */
  diffusion: number;
  /** Degrees: at 0 the wet sides are the same, and at 180 independent. */
  stereoWidth: number;
  /** dB, −96.3 to 0. Adds to the reverb level. */
  frontLevel: number;
  /** dB, −96.3 to 0. */
  dryLevel: number;
  /** dB, −96.3 to 0. */
  earlyLevel: number;
  /** dB, −96.3 to 0. */
  reverbLevel: number;
  earlyOn: boolean;
  /** 0 to 30. Read when it starts. */
  earlyPattern: number;
  /** Milliseconds before the late reverb, 0 to 1000. */
  preDelay: number;
  /** −100 halves the times of the early reflections, and 100 doubles them. Read when it starts. */
  roomSize: number;
  /** Percent. Read when it starts. */
  density: number;
  /** Percent. Read when it starts. */
  roomShape: number;
  /** 2 to 16. Read when it starts. */
  quality: number;
  /** Turns the three filters on. */
  toneOn: boolean;
}

/** Wwise RoomVerb. */
export function roomVerb(settings: RoomVerbSettings): PluginRecord {
  return plugin(unit, settings);
}

import type { CurveShape } from "../records.ts";

/** Seconds into the authored duration, and what is added to the setting there. */
export interface AirPoint {
  time: number;
  value: number;
  interpolation?: CurveShape;
}

/** A setting, how far either way each play may offset it, and its curve over each pass. */
export type Automated<Name extends string> = Record<Name, number> &
  Partial<Record<`${Name}Random`, number> & Record<`${Name}Curve`, readonly AirPoint[]>>;

/** Something that resonates as air passes it. */
export interface Deflector {
  /** Hz at a medium speed, 20 to 20000. */
  frequency: number;
  /** 0.1 to 50. */
  q: number;
  /** dB, −24 to 24. */
  gain: number;
}

/** In percent of the scene's size: `x` to the right, and `y` to the front. */
export interface AirPlace {
  x: number;
  y: number;
}

/** What Wind and Woosh share. The shifts are in octaves, and the gain in dB. */
export interface AirSettings extends Automated<"speed" | "frequencyShift" | "qShift" | "gain"> {
  /** Seconds, 0.1 to 3600. */
  duration: number;
  /** Seconds either way, drawn for each pass. */
  durationRandom?: number;
  /** 0.1 to 10. It changes the length, and not the pitch. */
  playbackRate: number;
  channels: "mono" | "stereo" | "quad";
  /** Nothing nearer the centre than this is attenuated. */
  minDistance: number;
  /** 0 to 4. At 1, each doubling of the distance takes 6 dB. */
  rollOff: number;
  /** 0 to 1: how much the level follows the speed. */
  dynamicRange: number;
}

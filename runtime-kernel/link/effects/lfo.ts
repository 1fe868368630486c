export type LfoWaveform = "sine" | "triangle" | "square" | "sawUp" | "sawDown";

/** The oscillator of a Flanger or a Tremolo. As in Wwise, its phases only set where it starts. */
export interface LfoSettings {
  /** Percent, 0 to 100. */
  depth: number;
  /** Hz, up to 20000. */
  frequency: number;
  waveform: LfoWaveform;
  /** Percent, 0 to 100: rounds every waveform but the sine. */
  smoothing: number;
  /** The percentage of a square wave that is high. */
  pulseWidth: number;
  /** Degrees, −180 to 180. */
  phaseOffset: number;
  /** Which channels `phaseSpread` sets apart. Stereo has no rear. */
  spreadMode: "leftRight" | "frontRear" | "circular" | "random";
  /** Degrees, 0 to 180. */
  phaseSpread: number;
}

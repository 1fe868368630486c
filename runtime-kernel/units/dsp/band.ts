import type { BandSettings } from "../../link/effects/band.ts";
import { Biquad, type BiquadSimd, type FilterType } from "./biquad.ts";
import { choose, clamp, isOn } from "./numbers.ts";

/** What an effect allows its bands. */
export interface BandLimits {
  /** In the order in which the effect numbers them. */
  types: readonly FilterType[];
  /** dB either way. */
  gain: number;
  minQ: number;
  maxQ: number;
  /** How long a change takes, if not as long as any setting's. */
  glideFrames?: number;
}

/** An equaliser band on every channel, which follows the settings that start with its name. */
export interface Band {
  update(settings: object): void;
  process(channels: Float32Array[], frames: number): void;
  tail(): number;
}

/** Makes a band for each name that the settings hold: the others are off for good. */
export function createBands(
  sampleRate: number,
  channels: number,
  names: string[],
  limits: BandLimits,
  settings: object,
  simd?: BiquadSimd,
): Band {
  const bands = names
    .filter((name) => `${name}On` in settings)
    .map((name) => createBand(sampleRate, channels, name, limits, settings, simd));
  return {
    update(changed: object): void {
      for (let i = 0; i < bands.length; i++) bands[i].update(changed);
    },
    process(buffers: Float32Array[], frames: number): void {
      for (let i = 0; i < bands.length; i++) bands[i].process(buffers, frames);
    },
    tail(): number {
      let frames = 0;
      for (let i = 0; i < bands.length; i++) frames += bands[i].tail();
      return frames;
    },
  };
}

/** Each falls by 12 dB an octave. */
const MOST_SECTIONS = 4;

type AnyBand = BandSettings<"", FilterType> & { RollOff?: number };

function createBand(
  sampleRate: number,
  channels: number,
  name: string,
  limits: BandLimits,
  initial: object,
  simd?: BiquadSimd,
): Band {
  // Keys are joined once, since update() must not allocate.
  const field = <Key extends keyof AnyBand>(suffix: Key): ((settings: object) => AnyBand[Key]) => {
    const key = name + suffix;
    return (settings) => (settings as Record<string, AnyBand[Key]>)[key];
  };
  const onOf = field("On");
  const typeOf = field("Type");
  const frequencyOf = field("Frequency");
  const gainOf = field("Gain");
  const qOf = field("Q");
  const rollOffOf = field("RollOff");
  // Without a roll-off of its own, a band is one section for good.
  const length = (rollOffOf(initial) === undefined ? 1 : MOST_SECTIONS) * channels;
  const filters = Array.from({ length }, () => new Biquad(sampleRate, simd, limits.glideFrames));

  return {
    update(settings: object): void {
      const type = isOn(onOf(settings)) ? choose(typeOf(settings) ?? "none", limits.types) : "none";
      const gain = clamp(gainOf(settings) ?? 0, -limits.gain, limits.gain);
      const q = clamp(qOf(settings) ?? 1, limits.minQ, limits.maxQ);
      const frequency = frequencyOf(settings) ?? 1000;
      const sections = Math.round(clamp((rollOffOf(settings) ?? 12) / 12, 1, MOST_SECTIONS));
      const low = type === "lowPass" || type === "resonantLowPass";
      const high = type === "highPass" || type === "resonantHighPass";
      const resonant = type === "resonantLowPass" || type === "resonantHighPass";
      for (let i = 0; i < filters.length; i++) {
        const section = Math.floor(i / channels);
        if ((low || high) && section < sections) {
          // A Butterworth cascade, whose sharpest section takes the resonance.
          const flatQ = 0.5 / Math.sin((Math.PI * (2 * section + 1)) / (4 * sections));
          const sectionQ = resonant && section === 0 ? flatQ * q * Math.SQRT2 : flatQ;
          filters[i].set(low ? "resonantLowPass" : "resonantHighPass", frequency, 0, sectionQ);
        } else filters[i].set(section === 0 ? type : "none", frequency, gain, q);
      }
    },
    process(buffers: Float32Array[], frames: number): void {
      for (let i = 0; i < filters.length; i++) filters[i].process(buffers[i % channels], frames);
    },
    tail(): number {
      let frames = 0;
      for (let i = 0; i < filters.length; i += channels) frames += filters[i].tail();
      return frames;
    },
  };
}

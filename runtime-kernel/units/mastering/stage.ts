import type { MasteringSuiteSettings } from "../../link/effects/mastering-suite.ts";

/** One module of the suite, or a part of one. Its settings are fixed. */
export type Stage = (channels: Float32Array[], frames: number) => void;

/** The settings that start with a band's name, by the rest of theirs. */
export function bandOf<Band>(settings: MasteringSuiteSettings, name: string): Partial<Band> {
  const own = Object.entries(settings).filter(([key]) => key.startsWith(name));
  return Object.fromEntries(own.map(([key, value]) => [key.slice(name.length), value])) as never;
}

/** A frequency as a trapezoidal filter takes it. */
export function warped(hertz: number, sampleRate: number): number {
  return Math.tan(Math.PI * Math.min(hertz / sampleRate, 0.49));
}

/** The properties that a voice sums over its sound, the scopes above it and its buses. */
export const SUMMED = ["volume", "pitch", "lowPass", "highPass", "makeUpGain"] as const;

/** What acts on the way from a sound or a bus to its output bus. */
export const OUTPUT = ["outputBusVolume", "outputBusLowPass", "outputBusHighPass"] as const;

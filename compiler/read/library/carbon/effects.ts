/** How Carbon writes one of our effects. */
export interface CarbonEffect {
  /** Carbon's `type`, where it is not ours. */
  type?: string;
  /** Our setting for each of its fields, with a factor where the units differ. */
  fields: Record<string, string | [setting: string, factor: number]>;
  /** For each list of filters, what our settings for them start with. */
  bands?: Record<string, string>;
  /** The setting that each single curve drives. */
  curves?: Record<string, string>;
  /** Fields with no meaning in stereo, or none outside Wwise's own algorithm. */
  unused?: string;
}

const OUTPUT = { outputGainDb: "outputGain" };
const MIX = { ...OUTPUT, wetDryMixPercent: "wetDryMix" };
const DYNAMICS = { ...OUTPUT, thresholdDb: "threshold", releaseSeconds: "release" };
const LFO = { modulationDepthPercent: "depth", modulationFrequencyHz: "frequency" };

export const BAND_FIELDS = {
  filterType: "Type",
  gainDb: "Gain",
  frequencyHz: "Frequency",
  q: "Q",
  insert: "Position",
};

export const CARBON_EFFECTS: Partial<Record<string, CarbonEffect>> = {
  parametricEq: { type: "parametric-eq", fields: OUTPUT, bands: { bands: "band" } },
  delay: {
    fields: {
      ...MIX,
      delayTimeSeconds: "time",
      feedbackPercent: "feedback",
      feedbackEnabled: "feedbackOn",
    },
  },
  compressor: { fields: { ...DYNAMICS, attackSeconds: "attack" } },
  peakLimiter: { type: "peak-limiter", fields: { ...DYNAMICS, lookaheadSeconds: "lookAhead" } },
  flanger: {
    fields: {
      ...MIX,
      ...LFO,
      delayTimeSeconds: ["delay", 1000],
      feedforward: "feedForward",
      lfoEnabled: "lfoOn",
    },
    curves: { wetDryMixRtpcCurve: "wetDryMix" },
  },
  tremolo: {
    fields: {
      ...OUTPUT,
      ...LFO,
      phaseOffsetDegrees: "phaseOffset",
      phaseMode: "spreadMode",
      phaseSpreadDegrees: "phaseSpread",
      smoothingPercent: "smoothing",
      pwmPercent: "pulseWidth",
    },
  },
  guitarDistortion: {
    type: "guitar-distortion",
    fields: {
      ...MIX,
      distortionType: "type",
      drivePercent: "drive",
      tonePercent: "tone",
      rectificationPercent: "rectification",
    },
    bands: { preEqBands: "pre", postEqBands: "post" },
    curves: { driveRtpcCurve: "drive" },
  },
  matrixReverb: {
    type: "matrix-reverb",
    fields: {
      reverbTimeSeconds: "reverbTime",
      numberOfDelays: "delayCount",
      dryLevelDb: "dryLevel",
      wetLevelDb: "wetLevel",
      preDelaySeconds: "preDelay",
    },
    unused: "delayLengthsMode",
  },
  meter: { fields: { minimum: "min", maximum: "max", gameParameterId: "parameter" } },
  roomVerb: {
    type: "roomverb",
    fields: {
      decayTimeSeconds: "decayTime",
      hfDampingRatio: "hfDamping",
      diffusionPercent: "diffusion",
      stereoWidthDegrees: "stereoWidth",
      dryLevelDb: "dryLevel",
      earlyReflectionsLevelDb: "earlyLevel",
      reverbLevelDb: "reverbLevel",
      frontLevelDb: "frontLevel",
      rearLevelDb: "rearLevel",
      centerLevelDb: "centerLevel",
      lfeLevelDb: "lfeLevel",
      inputCenterLevelDb: "centerInputLevel",
      inputLfeLevelDb: "lfeInputLevel",
      earlyReflectionsFrontBackDelaySeconds: ["earlyRearDelay", 1000],
      earlyReflectionsEnabled: "earlyOn",
      earlyReflectionsPattern: "earlyPattern",
      reverbDelaySeconds: ["preDelay", 1000],
      roomSizePercent: "roomSize",
      densityPercent: "density",
      roomShapePercent: "roomShape",
      reverbUnitCount: "quality",
      toneControlsEnabled: "toneOn",
    },
    bands: { toneFilters: "filter" },
    unused: `densityDelayMinSeconds densityDelayMaxSeconds
      densityDelayRandomPercent roomShapeMin roomShapeMax diffusionDelayScalePercent
      diffusionDelayMaxSeconds diffusionDelayRandomPercent dcFilterCutFrequencyHz
      reverbUnitInputDelaySeconds reverbUnitInputDelayRandomPercent`,
  },
};

/** Carbon's word for each of our choices that it spells otherwise. */
export const CARBON_CHOICES: Partial<Record<string, string>> = {
  lowPass: "lowpass",
  highPass: "highpass",
  bandPass: "bandpass",
  lowShelf: "lowshelf",
  highShelf: "highshelf",
  leftRight: "left-right",
  frontRear: "front-rear",
  early: "early-reflections",
  both: "early-reflections-and-reverb",
  emitter: "game-object",
};

/** Each key that stands for a setting: the setting, and the factor from the key's unit to its. */
export function aliasesOf(name: string): [key: string, setting: string, factor: number][] {
  return Object.entries(CARBON_EFFECTS[name]?.fields ?? {}).map(([key, alias]) =>
    typeof alias === "string" ? [key, alias, 1] : [key, ...alias],
  );
}

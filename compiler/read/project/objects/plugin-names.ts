// Wwise's name for a setting of an effect or source is its own, capitalised, unless a rule here
// says otherwise. A plug-in whose settings follow Wwise's names needs no entry.

/** From the start of a setting's name, or the whole of it, to what Wwise has there. */
type Rules = Record<string, string>;

const DYNAMICS: Rules = { attack$: "AttackTime", release$: "ReleaseTime" };
const FILTER: Rules = { "(.*[fF]ilter)Q": "$1QFactor" };
const LFO: Rules = {
  "(depth|frequency|waveform|smoothing|phaseOffset|phaseSpread)": "Mod $1",
  pulseWidth: "ModPWM",
  spreadMode: "ModPhaseMode",
};

const AIR: Rules = {
  channels: "ChannelMask",
  rollOff: "AttenuationRollOff",
  dynamicRange: "VelocityDynamicRange",
  frequencyShift: "FrequencyScale",
  qShift: "QFactorScale",
  gain: "GainOffset",
};

const SURROUND: Rules = {
  processLfe: "ProcessLFE",
  centerInputLevel: "InputCenterLevel",
  lfeInputLevel: "InputLFELevel",
  lfe: "LFE",
  rearDelay: "FrontRearDelay",
  earlyRearDelay: "ERFrontBackDelay",
};

const RULES: Partial<Record<string, Rules>> = {
  audioInput: { gain: "AudioInputGain" },
  compressor: DYNAMICS,
  convolutionReverb: {
    mode: "AlgoTypeSelect",
    inputSpread: "InputStereoWidth",
    outputSpread: "StereoWidth",
  },
  delay: { time: "DelayTime", outputGain: "OutputLevel", feedbackOn: "FeedbackEnabled" },
  expander: DYNAMICS,
  flanger: {
    ...LFO,
    delay: "DelayTime",
    blend: "DryLevel",
    feedForward: "FeedForwardLevel",
    feedback: "FeedBackLevel",
    outputGain: "OutputLevel",
    lfoOn: "EnableLFO",
  },
  gain: { gain: "FullBandGain" },
  guitarDistortion: {
    "(pre|post)(\\d)Type": "$1EQBand$2FilterType",
    "(pre|post)(\\d)Q": "$1EQBand$2QFactor",
    "(pre|post)(\\d)On": "$1EQBand$2Enable",
    "(pre|post)(\\d)": "$1EQBand$2",
    "(type|drive|tone)": "Distortion $1",
    outputGain: "OutputLevel",
  },
  harmonizer: { ...FILTER, "(voice\\d)On": "$1Enable", delayDry: "SyncDry" },
  masteringSuite: {
    eqOn: "moduleEnableParamEQ",
    volumeOn: "moduleEnableMasterVolume",
    "(compressor|limiter)On": "moduleEnable $1",
    eqCount: "paramEqNumBands",
    "eq(\\d)On": "paramBand$1Enabled",
    "eq(\\d)Type": "paramBand$1FilterMode",
    "eq(\\d)Q": "paramBand$1Resonance",
    eq: "paramBand",
    bandCount: "compressorNumBands",
    "band(\\d)On": "compressorBand$1Enabled",
    "band(\\d)Gain": "compressorBand$1MakeupGain",
    linkPairs: "compressorLinkStereoPairs",
    "(band|link)": "compressor $1",
    crossover: "compressorCrossoverFrequency",
    volume: "masterVolumeChannel",
    limiterGain: "limiterOutputGain",
    limiterLink: "limiterLinkChannels",
  },
  matrixReverb: { hfRatio: "HFRatio", delayCount: "NumberOfDelays" },
  meter: { ...DYNAMICS, "(mode|scope)": "Meter $1" },
  multibandMeter: {
    "band(\\d)(Attack|Release)": "$2Time_Band$1",
    "band(\\d)On": "Enabled_Band$1",
    "band(\\d)(.*)Sections": "$2Rolloff_Band$1",
    "band(\\d)(.*)": "$2_Band$1",
    "(mode|scope)": "Meter $1",
  },
  parametricEq: {
    "band(\\d)Dynamic": "DynamicsEnableBand$1",
    "band(\\d)(Attack|Release)": "$2TimeBand$1",
    "band(\\d)Type": "FilterTypeBand$1",
    "band(\\d)Q": "QFactorBand$1",
    "band(\\d)RollOff": "RolloffRateBand$1",
    "band(\\d)On": "OnOffBand$1",
    "band(\\d)(.*)": "$2Band$1",
    outputGain: "OutputLevel",
  },
  peakLimiter: DYNAMICS,
  pitchShifter: { ...FILTER, delayDry: "SyncDry" },
  roomVerb: {
    hfDamping: "HFDamping",
    earlyOn: "EnableEarlyReflections",
    early: "ER",
    toneOn: "EnableToneControls",
    "(filter\\d)Position": "$1InsertPos",
    "(filter\\d)Type": "$1Curve",
    "(filter\\d)Frequency": "$1Freq",
  },
  silence: { duration: "Length", random: "Length" },
  sine: { "(.*)": "Sine $1" },
  stereoDelay: {
    ...FILTER,
    "(left|right)Input": "$1InputType",
    "(left|right)Time": "$1DelayTime",
    feedbackOn: "EnableFeedback",
    crossfeedOn: "EnableCrossFeed",
  },
  synthOne: { operation: "OperationMode", noiseColor: "NoiseShape", oversampling: "OverSampling" },
  timeStretch: { stretchMode: "QualityEnable", stretch: "TimeStretch", pitch: "PitchShift" },
  toneGenerator: {
    ...DYNAMICS,
    gain: "WaveGain",
    "(start|stop)Frequency": "$1Freq",
    "(start|stop)Random": "$1FreqRand",
    sweep: "SweepFreq",
    waveform: "WaveType",
    mode: "DurMode",
    duration: "FixDur",
    decay: "DecayTime",
  },
  tremolo: LFO,
  wind: { ...AIR, speed: "AverageVelocity" },
  woosh: { ...AIR, attenuationOn: "DistanceAttenuation", point: "SpeedPoint" },
};

/** The first rule that matches applies. In its result, a space joins two words. */
export function authoredName(plugin: string, setting: string): string {
  const rule = Object.entries({ ...SURROUND, ...RULES[plugin] }).find(([from]) =>
    setting.match(`^${from}`),
  );
  const words = rule ? setting.replace(new RegExp(`^${rule[0]}`), rule[1]) : setting;
  // Only the Mastering Suite's names start in lower case.
  const starts = plugin === "masteringSuite" ? / (.)/g : /(?:^| )(.)/g;
  return words.replace(starts, (_, letter) => letter.toUpperCase());
}

/** Properties that are never heard, or are for the authoring tool alone. */
export const UNHEARD_SETTINGS =
  /^(GainMeterRange|BandListen|DynamicsListen|SoloMonitor|SoundEngine.*|Hardware.*|FullPrecisionMedia|InputThreshold|FrequencyMode|MixdownCfg)$/;

/** Those that an RTPC replaces. It adds to all the others. */
export const REPLACED_SETTINGS =
  /Freq|Q(Factor)?(Band\d)?$|Type|Mode|Waveform|Shape|Invert|Pwm|Ratio|^(OnOff|Range|PreDelay|ReverbTime|DecayTime|HFDamping|Length|TimeStretch|PitchShift)/;

/** The plug-ins in which an RTPC replaces every setting. */
export const ALL_REPLACED: readonly string[] = ["wind", "woosh"];

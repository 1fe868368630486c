// A project leaves out each value that is at its default. Its .wproj lists the defaults that it
// was made with; these, from Wwise's Objects Reference, stand in for any that it does not list.

/** Every other property is 0, false or empty. */
const COMMON: Record<string, number> = {
  Inclusion: 1,
  // Mixing and voices
  AttenuationDistanceScaling: 1,
  EnableAttenuation: 1,
  HdrActiveRange: 12,
  ListenerRelativeRouting: 1,
  LoudnessNormalizationTarget: -23,
  MaxSoundPerInstance: 50,
  PlaybackSpeed: 1,
  Priority: 50,
  PriorityDistanceOffset: -10,
  SpeakerPanning3DSpatializationMix: 100,
  VirtualVoiceQueueBehavior: 1,
  // Positioning in Wwise 2017
  "3DPositionSource": 1,
  DynamicPositioning: 1,
  EnablePositioning: 1,
  FollowListenerOrientation: 1,
  Spatialization: 1,
  // Sounds and containers
  GlobalOrPerObject: 1,
  IsLoopingInfinite: 1,
  LoopCount: 2,
  NormalOrShuffle: 1,
  PlayMechanismInfiniteOrNumberOfLoops: 1,
  PlayMechanismLoopCount: 2,
  PlayMechanismResetPlaylistEachPlay: 1,
  PlayMechanismSpecialTransitionsValue: 1,
  PlayMechanismStepOrContinuous: 1,
  RandomAvoidRepeating: 1,
  RandomAvoidRepeatingCount: 1,
  RandomOrSequence: 1,
  RestartBeginningOrBackward: 1,
  Weight: 50,
  Probability: 100,
  // Sources and clips
  CrossfadeShape: 1,
  FadeInMode: 1,
  FadeInShape: 1,
  FadeOutMode: 1,
  FadeOutShape: 8,
  LoopBegin: -1,
  LoopEnd: -1,
  TrimBegin: -1,
  TrimEnd: -1,
  // Music
  EndPosition: 4000,
  FadeCurve: 4,
  GridFrequencyPreset: 50,
  LookAheadTime: 100,
  NumSegmentAdvance: 1,
  Tempo: 120,
  TimeSignatureLower: 4,
  TimeSignatureUpper: 4,
  // Modulators
  EnvelopeAttackCurve: 50,
  EnvelopeAttackTime: 0.2,
  EnvelopeDecayTime: 0.2,
  EnvelopeReleaseTime: 0.5,
  EnvelopeStopPlayback: 1,
  EnvelopeSustainLevel: 100,
  EnvelopeTriggerOn: 1,
  LfoDepth: 100,
  LfoFrequency: 1,
  LfoPWM: 50,
  ModulatorScope: 1,
  TimeModDuration: 1,
  TimeModLoops: 1,
  TimeModPlaybackRate: 1,
};

const BUS = {
  CenterPercentage: 100,
  EnablePositioning: 0,
  HdrOutputGameParameterMax: 100,
  HdrRatio: 100,
  HdrReleaseTimeMode: 1,
  ListenerRelativeRouting: 0,
  MaxDuckVolume: -96,
  RecoveryTime: 1,
};

const BY_TAG: Partial<Record<string, Record<string, number>>> = {
  Action: {
    ActionType: 1,
    ApplyToDynamicSequence: 1,
    ApplyToStateTransition: 1,
    BypassEffect: 1,
    BypassFlag: 1,
    FadeInCurve: 4,
    FadeOutCurve: 4,
    PauseDelayedResumeAction: 1,
    ResumeStateTransition: 1,
  },
  Attenuation: {
    ConeAttenuation: -6,
    ConeInnerAngle: 90,
    ConeOuterAngle: 245,
    HeightSpreadEnable: 1,
    RadiusMax: 100,
  },
  AuxBus: BUS,
  Bus: BUS,
  Conversion: { AllowChannelUpmix: 1, Channels: 4, MaxSampleRate: 48000 },
  Effect: { IRChannelSelect: 4, IRLevelAutomate: 1, IRLPFSlope: 6, IRStretch: 100 },
  GameParameter: { InitialValue: 50, Max: 100, SlewRateDown: 50, SlewRateUp: 50 },
  MusicPlaylistItem: { LoopCount: 1 },
  MusicSwitchContainer: { ContinuePlay: 1 },
  MusicTransition: {
    ExitSourceAt: 7,
    JumpToCustomCueMatchMode: 1,
    PlayDestinationPreEntry: 1,
    PlaySourcePostExit: 1,
    PlayTransitionPostExit: 1,
    PlayTransitionPreEntry: 1,
  },
  Path2D: { Duration: 5000 },
  Position: {
    PlayMechanismLoop: 1,
    PlayMechanismTransitionTime: 1,
    PlayMechanismTransitionUse: 1,
  },
  Project: { GlobalVoiceInstancesLimit: 256, UseDefaultLanguage: 1, VolumeThreshold: -80 },
  StateGroup: { DefaultTransitionTime: 1 },
};

export function defaultOf(tag: string, property: string): number {
  return BY_TAG[tag]?.[property] ?? COMMON[property] ?? 0;
}

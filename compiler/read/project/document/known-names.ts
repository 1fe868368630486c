/** The properties, references and lists that are either read, or have no part in what is heard. */
const NAMES = new Set(
  `3DPosition 3DPositionSource 3DSpatialization AbsoluteOrRelative ActionType AllowChannelUpmix
  AnalysisType AppendOffset ApplyToDynamicSequence ApplyToStateTransition Argument Arguments
  Attenuation AttenuationDistanceScaling AudioDevice AudioNode AudioSource BeginTrimOffset
  BelowThresholdBehavior BindToBuiltInParam BlendBehavior BlendTracks BusChannelConfig BusVolume
  Bypass BypassEffect BypassFlag BypassGameParameterInternalTransition CenterPercentage
  ChannelConfigOverride Channels Clips Color ConeAttenuation ConeHighPassFilterValue
  ConeInnerAngle ConeLowPassFilterValue ConeOuterAngle ConeUse ContinuePlay ControlInput
  Conversion CooldownTime CrossfadeDuration CrossfadeShape CueType Cues Curve CustomCueMatchName
  DataFileName DefaultSwitchOrState DefaultTransitionTime Delay DestinationContextObject
  DestinationContextType DestinationFadeIn DestinationJumpPositionPreset DestinationPlaylistJumpTo
  DivergenceCenter DontPlayAgainTime Duration DynamicPositioning Effect EffectSlot Effects
  EnableAttenuation EnableCrossFading EnableDestinationFadeIn EnableDiffraction
  EnableLoudnessNormalization EnableMidiNoteTracking EnablePanner EnablePositioning
  EnableSourceFadeOut EnableTransitionFadeIn EnableTransitionFadeOut Enabled EndPosition
  EndTrimOffset Entries EntryPath EntryPathObject EnvelopeAttackCurve EnvelopeAttackTime
  EnvelopeAutoRelease EnvelopeDecayTime EnvelopeReleaseTime EnvelopeStopPlayback
  EnvelopeSustainLevel EnvelopeSustainTime EnvelopeTriggerOn ExitSourceAt
  ExitSourceCustomCueMatchName FadeCurve FadeInCurve FadeInDuration FadeInMode FadeInShape
  FadeInTime FadeOffset FadeOutCurve FadeOutDuration FadeOutMode FadeOutShape FadeOutTime FadeTime
  FadeType Fill FilterTimeDown FilterTimeUp FirstOccurenceOnly Flags FollowListenerOrientation
  GameAuxSendDSF GameAuxSendHPF GameAuxSendLPF GameAuxSendVolume GameParameter GameParameterValue
  GlobalOrPerObject GridFrequencyPreset GridOffsetCustom GridOffsetPreset HdrActiveRange HdrEnable
  HdrEnableEnvelope HdrEnvelopeSensitivity HdrOutputGameParameterMax HdrOutputGameParameterMin
  HdrPeakOutputGameParameter HdrRatio HdrReleaseTime HdrReleaseTimeMode HdrThreshold
  HeightSpreadEnable Highpass HoldEmitterPositionOrientation HoldListenerOrientation
  IgnoreParentMaxSoundInstance Inclusion InitialDelay InitialValue InstanceLimit IsFolder
  IsGlobalLimit IsLoopingEnabled IsLoopingInfinite IsNonCachable IsStreamingEnabled IsVoice
  IsZeroLantency IsZeroLatency JumpToCustomCueMatchMode JumpToCustomCueMatchName
  JumpToPlaylistItem LRMix Label LayerCrossFadeControlInput LfoAttack LfoDepth LfoFrequency
  LfoInitialPhase LfoPWM LfoSmoothing LfoWaveform LimitScope LinearTime ListenerRelativeRouting
  LookAheadTime LoopBegin LoopCount LoopEnd LoudnessNormalizationTarget LoudnessNormalizationType
  Lowpass MakeUpGain MarkerDetectionSensitivity MarkerInputMode Markers MasterResume Max
  MaxDuckVolume MaxReachedBehavior MaxSampleRate MaxSoundPerInstance Maximum Metadata Min
  MinSampleRate Mode ModulatorScope MotionLowpass MotionOutputBus MotionVolume MusicSyncType
  MusicTrackType NewPathForEachSound NormalOrShuffle NumSegmentAdvance OutputBus
  OutputBusDualshelf OutputBusHighpass OutputBusLowpass OutputBusVolume OverLimitBehavior
  OverrideAnalysis OverrideAttachableMixerInput OverrideClockSettings OverrideColor
  OverrideConversion OverrideEarlyReflections OverrideEffect OverrideGameAuxSends
  OverrideHdrEnvelope OverrideMetadata OverrideMidiEventsBehavior OverrideMidiNoteTracking
  OverrideMidiTarget OverrideMidiTempo OverrideMotionOutput OverrideOutput OverridePositioning
  OverridePriority OverrideUserAuxSends OverrideVirtualVoice OverrideWavLoop PanX PanY PanZ
  PauseDelayedResumeAction Pitch PlayAt PlayDestinationPreEntry
  PlayMechanismInfiniteOrNumberOfLoops PlayMechanismLoop PlayMechanismLoopCount
  PlayMechanismRandomOrSequence PlayMechanismResetPlaylistEachPlay PlayMechanismSpecialTransitions
  PlayMechanismSpecialTransitionsType PlayMechanismSpecialTransitionsValue
  PlayMechanismStepOrContinuous PlayMechanismTransitionTime PlayMechanismTransitionUse PlayMode
  PlaySegmentAt PlaySourcePostExit PlayTransitionPostExit PlayTransitionPreEntry PlaybackSpeed
  Playlist PlaylistItemType PlaylistObject PlaylistRoot PositioningType PostEventTarget
  PreFetchLength Priority PriorityDistanceFactor PriorityDistanceOffset Probability PropertyName
  RTPC RTPCRamping RadiusMax RandomAvoidRepeating RandomAvoidRepeatingCount RandomOrSequence
  RandomX RandomY RandomZ RecoveryTime ReflectionsAuxSend ReflectionsVolume RemoveDCOffset Render
  RestartBeginningOrBackward ResumeStateTransition SRConversionQuality SampleRate Scope
  SeekPercent SeekTime SeekToMarker SeekType Segment Sequences SimulationValue SlewRateDown
  SlewRateUp SourceContextObject SourceContextType SourceFadeOut Spatialization SpeakerPanning
  SpeakerPanning3DSpatializationMix StateGroup StateGroups Stingers SwitchBehavior
  SwitchGroupOrStateGroup Target TargetEffect Tempo Time TimeModDuration TimeModInitialDelay
  TimeModLoops TimeModPlaybackRate TimeMs TimeSignatureLower TimeSignatureUpper
  TrackSequenceSwitch TransitionFadeIn TransitionFadeOut TransitionObject TransitionRoot Trigger
  TrimBegin TrimEnd UseDither UseFilenameMarker UseGameAuxSends UseGameParameter
  UseMaxSoundPerInstance UseTransitionObject UsedForBackgroundMusic VirtualVoiceQueueBehavior
  Volume VolumeOffset Weight`.split(/\s+/),
);

/** Numbered slots and bands, MIDI and sidechain settings, and a studio's own properties. */
const FAMILIES =
  /^((Bypass|Render)?Effect|UserAuxSend(Volume|LPF|HPF)?)[0-3]$|^GameParameter_Band[0-4]$|^Midi|^(Dynamics)?Sidechain(Ref|MixChannelConfig)$|:/;

/** The parts of an object's XML. */
const PARTS = new Set(
  `ActiveSourceList ArgumentList AudioFile AudioNodeInfo AudioSourceRef BlendTrackAssocList
  BlendTrackList ChildrenList ClipList Comment ConversionPluginInfoList ConvertedFileIDList CueList
  Curve CurveUsageInfoList DuckingList EntryList GroupingInfo ItemRef Language MediaIDList MidiFile
  MidiSourceRef ObjectLists ParentPluginID Path Playlist PluginData PluginInnerObjectList PointList
  PositioningInfo Probability PropertyCurveList PropertyList ReferenceList SegmentRef SequenceList
  StateInfo StingerList SwitchOnRTPC TransitionInfo TransitionList TriggerRef Weight`.split(/\s+/),
);

export function isKnownPart(tag: string): boolean {
  return PARTS.has(tag);
}

export function isKnownName(name: string): boolean {
  return NAMES.has(name) || FAMILIES.test(name);
}

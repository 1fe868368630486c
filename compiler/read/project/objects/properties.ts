import { traitsOf, type Property } from "../../../model/properties.ts";
import type { ControlOf } from "./controls.ts";

export const SEND_SLOTS = [0, 1, 2, 3] as const;

/** Wwise's names for the model's properties, in the groups that an object overrides together. */
export const PROPERTY_GROUPS = {
  own: {
    Volume: "volume",
    Pitch: "pitch",
    Lowpass: "lowPass",
    Highpass: "highPass",
    MakeUpGain: "makeUpGain",
  },
  node: {
    InitialDelay: "initialDelay",
    PlaybackSpeed: "playbackSpeed",
    MidiTransposition: "transposition",
    MidiVelocityOffset: "velocityOffset",
  },
  bus: {
    BusVolume: "busVolume",
  },
  hdr: {
    HdrThreshold: "hdrThreshold",
    HdrRatio: "hdrRatio",
    HdrReleaseTime: "hdrRelease",
  },
  output: {
    OutputBusVolume: "outputBusVolume",
    OutputBusLowpass: "outputBusLowPass",
    OutputBusHighpass: "outputBusHighPass",
    OutputBusDualshelf: "outputBusShelf",
  },
  gameSends: {
    GameAuxSendVolume: "gameSendVolume",
    GameAuxSendLPF: "gameSendLowPass",
    GameAuxSendHPF: "gameSendHighPass",
    GameAuxSendDSF: "gameSendShelf",
  },
  userSends: Object.fromEntries(
    SEND_SLOTS.flatMap((slot): [string, Property][] => [
      [`UserAuxSendVolume${slot}`, `userSend${slot}Volume`],
      [`UserAuxSendLPF${slot}`, `userSend${slot}LowPass`],
      [`UserAuxSendHPF${slot}`, `userSend${slot}HighPass`],
    ]),
  ),
  reflections: { ReflectionsVolume: "reflectionsSendVolume" },
  priority: { Priority: "priority", PriorityDistanceOffset: "priorityDistanceOffset" },
  envelope: { HdrActiveRange: "hdrActiveRange" },
  positioning: {
    CenterPercentage: "centerPercent",
    SpeakerPanning3DSpatializationMix: "spatialMix",
    AttenuationDistanceScaling: "attenuationScale",
  },
  panner: { PanX: "panX", PanY: "panY", PanZ: "panZ" },
} satisfies Record<string, Record<string, Property>>;

/** Also those that only RTPCs and states reach as properties. */
export const MIXING_NAMES = new Map<string, Property>([
  ...Object.values(PROPERTY_GROUPS).flatMap((group) => Object.entries(group)),
  ...SEND_SLOTS.map((slot) => [`BypassEffect${slot}`, `bypassEffect${slot}`] as const),
  ["BypassEffect", "bypassAllEffects"],
  ["DivergenceCenter", "centerPercent"],
  ["EnableAttenuation", "attenuationEnabled"],
  ["MaxSoundPerInstance", "instanceLimit"],
  ["PlayMechanismSpecialTransitionsValue", "transitionDuration"],
]);

export const mixingControl: ControlOf<Property> = (name) => {
  const property = MIXING_NAMES.get(name);
  return property && [property, traitsOf(property)!.accumulation];
};

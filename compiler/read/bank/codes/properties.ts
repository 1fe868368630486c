import type { Property, PropertyReaching } from "../../../model/properties.ts";
import type { NoteValue } from "../../midi/note-settings.ts";

/** Stored beside the properties, and read into fields of their own. */
type Field =
  | "loops"
  | "attenuation"
  | NoteValue
  | "midiTempo"
  | "midiTarget"
  | "delay"
  | "fade"
  | "probability"
  | "hdrOutput"
  | "hdrOutputMin"
  | "hdrOutputMax"
  | "bypassOneEffect";

/** Of no effect on what Bankroll plays. */
type Inert = "metadata" | "dialogueMode" | "motion";

/** Audible in Wwise, with no counterpart in the model. */
const UNSUPPORTED = {
  mixerPlugin: "its mixer plug-in settings",
};

export type StoredName =
  Property | PropertyReaching<"cone"> | Field | Inert | keyof typeof UNSUPPORTED;

/** Names by stored code. */
export type CodeTable<Name extends string = StoredName> = Partial<Record<number, Name>>;

export interface PropertyCodes {
  /** For an object's own values. */
  values: CodeTable;
  /** For what RTPCs and states drive. */
  controls: CodeTable;
}

const unsupported = new Map(Object.entries(UNSUPPORTED));

export function describeUnsupported(name: StoredName): string | undefined {
  return unsupported.get(name);
}

/** Names that take consecutive codes. */
export function run<const Name extends string>(first: number, ...names: Name[]): CodeTable<Name> {
  return Object.fromEntries(names.map((name, index) => [first + index, name]));
}

function userSends(first: number, property: "Volume" | "LowPass" | "HighPass"): CodeTable {
  return run(
    first,
    ...([0, 1, 2, 3] as const).map((slot) => `userSend${slot}${property}` as const),
  );
}

function noteFilters(first: number): CodeTable {
  return run(first, "lowestKey", "highestKey", "lowestVelocity", "highestVelocity", "channelMask");
}

const VALUES_125: CodeTable = {
  0: "volume",
  ...run(2, "pitch", "lowPass", "highPass", "busVolume", "makeUpGain"),
  ...run(7, "priority", "priorityDistanceOffset"),
  ...run(9, "motion", "motion"),
  ...run(12, "panX", "panY", "centerPercent", "delay", "fade", "probability", "dialogueMode"),
  ...userSends(19, "Volume"),
  ...run(23, "gameSendVolume", "outputBusVolume", "outputBusHighPass", "outputBusLowPass"),
  ...run(27, "hdrThreshold", "hdrRatio", "hdrRelease"),
  ...run(30, "hdrOutput", "hdrOutputMin", "hdrOutputMax", "hdrActiveRange"),
  ...run(45, "rootNote", "playsOn", "transposition", "velocityOffset"),
  ...noteFilters(49),
  ...run(54, "playbackSpeed", "midiTempo", "midiTarget", "mixerPlugin", "loops", "initialDelay"),
  ...sendFilters(60),
  ...run(70, "attenuation", "spatialMix"),
  ...run(72, "reflectionsSendVolume", "panZ"),
};

const CONTROLS_125: CodeTable = {
  0: "volume",
  ...run(2, "pitch", "lowPass", "highPass", "busVolume", "initialDelay", "makeUpGain"),
  ...run(11, "transposition", "velocityOffset", "playbackSpeed"),
  ...run(15, "transitionDuration", "instanceLimit", "priority", "panX", "panY"),
  ...run(20, "positionX", "positionY", "positionZ", "spatialMix", "centerPercent"),
  ...run(26, "coneVolume", "coneLowPass", "coneHighPass"),
  ...run(29, "bypassEffect0", "bypassEffect1", "bypassEffect2", "bypassEffect3"),
  ...run(33, "bypassAllEffects", "hdrThreshold", "hdrRelease", "hdrRatio", "hdrActiveRange"),
  38: "gameSendVolume",
  ...userSends(39, "Volume"),
  ...run(43, "outputBusVolume", "outputBusHighPass", "outputBusLowPass"),
  46: "attenuationEnabled",
  ...sendFilters(47),
};

const CONTROLS_135: CodeTable = {
  ...CONTROLS_125,
  47: "reflectionsSendVolume",
  ...sendFilters(48),
  ...run(58, "panZ", "metadata"),
};

// From Wwise 2023.1 on, values and controls share their codes.
const MIXING: CodeTable = {
  ...run(0, "volume", "pitch", "lowPass", "highPass", "busVolume", "makeUpGain", "priority"),
  ...userSends(8, "Volume"),
  ...run(12, "gameSendVolume", "outputBusVolume", "outputBusHighPass", "outputBusLowPass"),
  ...run(53, "instanceLimit", "metadata", "transitionDuration"),
};

function sendFilters(first: number): CodeTable {
  return {
    ...userSends(first, "LowPass"),
    ...userSends(first + 4, "HighPass"),
    ...run(first + 8, "gameSendLowPass", "gameSendHighPass"),
  };
}

function reflectionsToBypass(first: number): CodeTable {
  return {
    ...run(first, "reflectionsSendVolume", "hdrThreshold", "hdrRatio", "hdrRelease"),
    ...run(first + 4, "hdrActiveRange", "transposition", "velocityOffset"),
    ...run(first + 7, "playbackSpeed", "initialDelay"),
    ...run(first + 9, "panX", "panY", "panZ", "positionX", "positionY", "positionZ"),
    ...run(first + 15, "centerPercent", "spatialMix", "attenuationEnabled"),
    ...run(first + 19, "coneVolume", "coneLowPass", "coneHighPass"),
    ...run(first + 22, "bypassOneEffect", "bypassAllEffects"),
  };
}

function fixedValues(first: number, firstMidi: number): CodeTable {
  return {
    ...run(first, "priorityDistanceOffset", "delay", "fade", "probability", "dialogueMode"),
    ...run(first + 5, "hdrOutput", "hdrOutputMin", "hdrOutputMax"),
    ...run(firstMidi, "rootNote", "playsOn"),
    ...noteFilters(firstMidi + 2),
    ...run(firstMidi + 7, "midiTempo", "midiTarget", "loops", "attenuation"),
  };
}

const CODES_150: CodeTable = {
  ...MIXING,
  ...sendFilters(16),
  ...reflectionsToBypass(26),
  ...fixedValues(56, 75),
};

const CODES_154: CodeTable = {
  ...MIXING,
  ...sendFilters(16),
  ...reflectionsToBypass(26),
  56: "attenuationScale",
  ...fixedValues(57, 65),
};

const CODES_172: CodeTable = {
  ...MIXING,
  16: "outputBusShelf",
  ...sendFilters(17),
  27: "gameSendShelf",
  ...reflectionsToBypass(28),
  56: "attenuationScale",
  ...fixedValues(57, 65),
};

export function propertyCodes(version: number): PropertyCodes {
  if (version <= 134) return { values: VALUES_125, controls: CONTROLS_125 };
  if (version <= 145) return { values: VALUES_125, controls: CONTROLS_135 };
  const codes = version <= 150 ? CODES_150 : version <= 154 ? CODES_154 : CODES_172;
  return { values: codes, controls: codes };
}

import type { Accumulation, RtpcInput } from "../../model/values.ts";
import { actionCodes, type ActionName } from "./codes/actions.ts";
import { attenuationCurves, type CurveSlots } from "./codes/attenuation-curves.ts";
import { modulatorCodes, type ModulatorCodes } from "./codes/modulator-properties.ts";
import { propertyCodes, type CodeTable, type PropertyCodes } from "./codes/properties.ts";
import { bit } from "./cursor.ts";

/** The first version that has each change to the format. */
const CHANGES = {
  // Wwise 2017.2
  noMotionObjects: 127,
  busDevices: 127,
  virtualVoiceWarning: 127,
  pluginStates: 127,
  orientationMode: 127,
  // Wwise 2018.1
  speakerPanning: 130,
  // Wwise 2019.1
  attenuationSwitch: 133,
  eventClips: 133,
  jumpKinds: 133,
  // Wwise 2019.2
  reflections: 135,
  // Wwise 2021.1
  metadataSlots: 137,
  deviceEffects: 137,
  heightSpread: 137,
  terminatedText: 137,
  // Wwise 2022.1
  filterBehaviour: 141,
  syncInputs: 141,
  bankTypes: 144,
  // Wwise 2023.1
  manyEffectSlots: 146,
  noMixerPlugins: 146,
  inlineStates: 146,
  // Wwise 2024.1
  cacheIds: 151,
  noSwitchExitMode: 151,
  fourObstacles: 151,
  trackFlagsAfterSources: 153,
  // Wwise 2025.1
  eventLimits: 155,
  stateGroupUsage: 155,
  shelfFilter: 155,
  obstacleAttenuation: 155,
};

/** All that differs between versions. No reader looks at the version itself. */
export interface Layout {
  has: Record<keyof typeof CHANGES, boolean>;
  actions: CodeTable<ActionName>;
  properties: PropertyCodes;
  modulators: ModulatorCodes;
  attenuationCurves: CurveSlots;
  inputKinds: readonly RtpcInput["kind"][];
  accumulations: readonly Accumulation[];
  /** Up to Wwise 2017.1, a bank may give each node and bus a motion bus too. */
  motionRouting: boolean;
}

const ACCUMULATIONS = ["replace", "add", "multiply", "or", "max", "filter"] as const;

/** `flags` is the header's field after the language. */
export function layoutOf(version: number, flags: number): Layout {
  const has = Object.fromEntries(
    Object.entries(CHANGES).map(([change, first]) => [change, version >= first]),
  ) as Layout["has"];
  return {
    has,
    actions: actionCodes(version),
    properties: propertyCodes(version),
    modulators: modulatorCodes(version),
    attenuationCurves: attenuationCurves(version),
    inputKinds: has.syncInputs
      ? ["parameter", "midi", "switch", "state", "modulator"]
      : ["parameter", "midi", "modulator"],
    accumulations: has.pluginStates ? ["replace", ...ACCUMULATIONS] : ACCUMULATIONS,
    motionRouting: !has.noMotionObjects && bit(flags, 0),
  };
}

import type { Duck } from "../../../../compiler/model/buses.ts";
import type {
  Attenuation,
  AttenuationCurve,
  ObstacleCurve,
} from "../../../../compiler/model/nodes.ts";
import type { Modulator, ModulatorProperty } from "../../../../compiler/model/plugins.ts";
import type { Parameter, Settings } from "../../../../compiler/model/syncs.ts";
import type {
  CurveSpec,
  MixableSpec,
  PluginSpec,
  Point,
  Ref,
  RtpcSpec,
  SlotSpec,
  Value,
} from "./common.ts";
import type { DialogueEventSpec, EventSpec } from "./events.ts";
import type { NodeSpec } from "./nodes.ts";

export const MASTER_BUS = "Master Audio Bus";

export interface BusSpec extends MixableSpec {
  name: string;
  kind?: "bus" | "auxBus";
  children?: BusSpec[];
  /** Makes it a top bus, which goes to an audio device of this plug-in type, or one in no bank. */
  deviceType?: number | "missing";
  channels?: 1 | 2;
  /** By default: -6 dB of voice volume, with linear fades of 1 s. */
  ducks?: ({ bus: Ref } & Partial<Omit<Duck, "bus">>)[];
  duckRecovery?: number;
  maxDuck?: number;
  /** Turns HDR on. Threshold, ratio and release are properties. */
  hdr?: { exponentialRelease?: boolean; output?: { parameter: Ref; min: number; max: number } };
}

export type ConeProperty = "coneVolume" | "coneLowPass" | "coneHighPass";

export interface AttenuationSpec {
  /** Send volumes follow `dryVolume`, and obstacle curves the project's, unless given or null. */
  curves: Partial<Record<AttenuationCurve, Point[] | CurveSpec | "project" | null>>;
  /** True by default. */
  heightSpread?: boolean;
  /** By default 90 and 245 degrees, and -6 dB. */
  cone?: Partial<NonNullable<Attenuation["cone"]>>;
  rtpcs?: RtpcSpec<ConeProperty>[];
}

/** The scope is "event" by default. */
export interface ModulatorSpec
  extends
    Partial<Record<ModulatorProperty, Value>>,
    Partial<Pick<Modulator, "scope" | "stopsPlayback" | "trigger">> {
  kind: Modulator["kind"];
  rtpcs?: RtpcSpec<ModulatorProperty>[];
}

export type ParameterSpec = Partial<Pick<Parameter, "defaultValue" | "ramp" | "builtIn">>;

export interface StateGroupSpec {
  values?: string[];
  /** 1 s by default, as in Wwise. */
  defaultTransition?: number;
  transitions?: { from: string; to: string; time: number }[];
}

export interface SwitchGroupSpec {
  values?: string[];
  drivenBy?: { parameter: Ref; midi?: boolean; steps: { x: number; value: string }[] };
}

export interface SettingsSpec extends Partial<Omit<Settings, "obstacleCurves">> {
  /**
   * Version 150 stores obstruction and occlusion only. Their volume and low-pass curves are on by
   * default, falling to silence and rising to 100; null turns one off.
   */
  obstacleCurves?: Partial<Record<ObstacleCurve, Point[] | CurveSpec | null>>;
  /** The names of acoustic textures. */
  textures?: string[];
}

/**
 * A node's whole tree goes in each bank that lists it or has an event that plays it. An event,
 * dialogue event or tree that this leaves out goes in the first bank.
 */
export interface BankSpec {
  events?: string[];
  dialogueEvents?: string[];
  nodes?: string[];
}

/** Game syncs need no entry unless they have settings: mentioning one declares it. */
export interface TitleSpec {
  /** These go under the master bus, which is configured by an entry named `MASTER_BUS`. */
  buses?: BusSpec[];
  nodes?: NodeSpec[];
  events?: Record<string, EventSpec>;
  dialogueEvents?: Record<string, DialogueEventSpec>;
  /** A number is the default value. */
  parameters?: Record<string, number | ParameterSpec>;
  /** State groups; an array lists the values. */
  states?: Record<string, string[] | StateGroupSpec>;
  switches?: Record<string, string[] | SwitchGroupSpec>;
  triggers?: string[];
  /** ShareSets. */
  effects?: Record<string, PluginSpec>;
  /** On the "System" audio device. */
  deviceEffects?: SlotSpec[];
  attenuations?: Record<string, AttenuationSpec>;
  modulators?: Record<string, ModulatorSpec>;
  settings?: SettingsSpec;
  /** By default one bank, "Main". */
  banks?: Record<string, BankSpec>;
}

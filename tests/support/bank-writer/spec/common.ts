import type { Automation, InstanceLimit, Positioning } from "../../../../compiler/model/nodes.ts";
import type {
  Accumulation,
  Curve,
  CurveShape,
  Property,
  Randomised,
  RtpcInput,
  SyncPoint,
} from "../../../../compiler/model/values.ts";

/** A name, whose ID is `nameToId(name)`, or a bare ID. Only a bare ID may dangle. */
export type Ref = string | number;

export type Value = number | Randomised;

/** x, y in real units, and the shape of the segment to the right (linear by default). */
export type Point = [x: number, y: number, shape?: CurveShape];

/**
 * As in Wwise, a curve of a level scales as "decibels" by default, and so runs straight in
 * amplitude; "none" makes it straight in dB. Either way y is given in dB, and -Infinity is silence.
 */
export interface CurveSpec {
  points: Point[];
  scaling?: Curve["scaling"];
}

/** A game parameter, a modulator's name, or any other input. */
export type InputSpec = { parameter: Ref } | { modulator: Ref } | { input: RtpcInput };

/** A number as `property` is stored as it is. */
export type RtpcSpec<Key = Property> = CurveSpec &
  InputSpec & { property: Key | number; accumulation?: Accumulation };

export interface ControlsSpec<Key extends string | number> {
  rtpcs?: RtpcSpec<Key>[];
  /** Offsets by group and state: `{ alert: { red: { volume: -6 } } }`. */
  states?: Record<string, Record<string, Partial<Record<Key, number>>>>;
  /** By group; "immediate" by default. */
  statesChangeAt?: Record<string, SyncPoint>;
}

/** An effect or a source. RTPCs and states name parameters by ID; they add, with no scaling. */
export interface PluginSpec extends ControlsSpec<number> {
  /** Gives an inline plug-in a known ID. */
  name?: string;
  pluginType: number;
  block: Uint8Array;
  /** The block's values by parameter ID. Banks repeat those that RTPCs or states add to. */
  baseValues?: Record<number, number>;
  /** Plug-in media by ID, such as an impulse response. */
  media?: Record<number, Uint8Array>;
}

/** A ShareSet's name, an inline effect, or null for an empty slot. */
export type SlotSpec =
  Ref | null | ((PluginSpec | { shareSet: Ref }) & { bypassed?: boolean; rendered?: boolean });

export interface AutomationSpec extends Partial<Omit<Automation, "paths">> {
  paths: {
    points: Automation["paths"][number]["points"];
    randomRange?: { x: number; y: number; z: number };
  }[];
}

export interface PositioningSpec extends Partial<Omit<Positioning, "attenuation" | "automation">> {
  attenuation?: Ref;
  automation?: AutomationSpec;
}

/** The others are set through `limit`, `positioning` and `effects`, or are not in version 150. */
export type PlainProperty = Exclude<
  Property,
  | "instanceLimit"
  | "attenuationEnabled"
  | "attenuationScale"
  | "transitionDuration"
  | "bypassAllEffects"
  | `bypassEffect${number}`
>;

/** Properties stand directly on the object. Giving a group, even empty, overrides the parent's. */
export interface MixableSpec extends Partial<Record<PlainProperty, Value>>, ControlsSpec<Property> {
  effects?: SlotSpec[];
  bypassAllEffects?: boolean;
  positioning?: PositioningSpec;
  /** Up to four aux buses; null is an empty slot. */
  userSends?: (Ref | null)[];
  usesGameSends?: boolean;
  reflectionsBus?: Ref;
  /** A number is `{ max }`. */
  limit?: number | Partial<InstanceLimit>;
}

export interface AudioSpec {
  /** One array for mono, or one a channel. */
  samples: Float32Array | Float32Array[];
  /** 48,000 by default. */
  sampleRate?: number;
  /** "pcm16" by default, which stores round(32768 x). */
  format?: "pcm16" | "float32";
  /** In frames; the end is exclusive. */
  loopPoints?: { start: number; end: number };
  markers?: { frame: number; label?: string }[];
  /** The linear gains of Wwise's analysis chunk. */
  gains?: [loudness: number, downmix: number];
  /** `<node name>.wav` by default. The media's ID is its hash, so equal names share one media. */
  file?: string;
  /** "bank" by default. "missing" writes the audio nowhere. */
  storage?: "bank" | "streamed" | "prefetched" | "missing";
  /** A bank with localised audio is written once a language, as `<language>/<bank>.bnk`. */
  language?: string;
}

export type SourceSpec =
  | AudioSpec
  | { localised: Record<string, AudioSpec> }
  | { plugin: PluginSpec }
  | { external: string }
  | { midi: Uint8Array };

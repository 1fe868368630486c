import type { NoteSettings } from "./midi.ts";
import type { MusicNode } from "./music.ts";
import type { PropertyReaching } from "./properties.ts";
import type {
  Controls,
  Curve,
  CurvePoint,
  Id,
  Property,
  Randomised,
  Range,
  Rtpc,
  RtpcInput,
  TitleObject,
} from "./values.ts";

export interface EffectSlot {
  slot: number;
  /** A key of `Title.plugins`. */
  plugin: Id;
  bypassed: boolean;
  /** Already baked into the media. */
  rendered: boolean;
}

export interface EffectSlots {
  bypassAll: boolean;
  slots: EffectSlot[];
}

export interface AutomationPath {
  /** `duration` is the time to the next point. Coordinates are Wwise's: left-handed. */
  points: { x: number; y: number; z: number; duration: number }[];
  randomRange: { x: number; y: number; z: number };
}

export interface Automation {
  relativeTo: "emitter" | "listener";
  order: "sequence" | "random";
  continuous: boolean;
  newPathForEachSound: boolean;
  loops: boolean;
  transition: number;
  paths: AutomationPath[];
}

export interface Positioning {
  panner: "direct" | "balanceFade" | "steering";
  listenerRelative: boolean;
  spatialisation: "none" | "position" | "positionAndOrientation";
  attenuationEnabled: boolean;
  attenuation?: Id;
  holdEmitter: boolean;
  holdListenerOrientation: boolean;
  diffraction: boolean;
  automation?: Automation;
}

export interface InstanceLimit {
  /** 0 is no limit, unless an RTPC drives `instanceLimit`. */
  max: number;
  global: boolean;
  ignoresParent: boolean;
  discardsNewest: boolean;
  usesVirtualBehaviour: boolean;
}

export interface VirtualSettings {
  belowThreshold: "continue" | "kill" | "virtual" | "killIfFinite";
  onReturn: "fromStart" | "fromElapsed" | "resume";
}

/**
 * What nodes and buses share. An optional group is present only where the object overrides its
 * parent's. An object with no parent always has them all, whatever its flags say (the root rule).
 */
export interface Mixable extends TitleObject, Controls<Property> {
  parent?: Id;
  /** As stored: an absent property has its default. */
  properties: Partial<Record<Property, number>>;
  randomisers: Partial<Record<Property, Range>>;
  effects?: EffectSlots;
  positioning?: Positioning;
  /** Aux bus IDs by slot; 0 is an empty slot. */
  userSends?: Id[];
  usesGameSends?: boolean;
  /** 0 is none. */
  reflectionsBus?: Id;
  limit: InstanceLimit;
}

export interface NodeBase extends Mixable, NoteSettings {
  outputBus?: Id;
  /** The values are the `priority` and `priorityDistanceOffset` properties. */
  priority?: { usesDistanceOffset: boolean };
  virtual?: VirtualSettings;
  normalisesLoudness?: boolean;
  tracksHdrEnvelope?: boolean;
  /** Of a copy of a library's node: the first, whose place in a playlist and limit it shares. */
  original?: Id;
}

export type Source =
  | { kind: "media"; media: Id; streamed: boolean }
  | { kind: "plugin"; plugin: Id; pluginType: number }
  | { kind: "external"; cookie: Id }
  | { kind: "midi"; media: Id };

export interface Sound extends NodeBase {
  kind: "sound";
  source: Source;
  /** Where a localised sound names another media ID in each language. */
  sourceByLanguage?: Record<string, Source>;
  /** Times played; 0 is endless. */
  loops: Randomised;
  /** Seconds that a stop with no fade takes, where it is not the engine's default. */
  release?: number;
}

export interface ActorMixer extends NodeBase {
  kind: "actorMixer";
  children: Id[];
}

export interface RandomSequenceContainer extends NodeBase {
  kind: "randomSequence";
  children: Id[];
  order: "random" | "shuffle" | "sequence";
  /** Weights are as typed: 50 by default. */
  playlist: { node: Id; weight: number }[];
  avoidRepeats: number;
  globalHistory: boolean;
  reversesAtEnd: boolean;
  /** A step sequence that plays nothing once it has played its last item. */
  playsOnce?: boolean;
  resetsOnPlay: boolean;
  continuous: boolean;
  loops: Randomised;
  transition:
    "none" | "crossfadeAmplitude" | "crossfadePower" | "delay" | "sampleAccurate" | "triggerRate";
  transitionDuration: Randomised;
}

export interface SyncGroup {
  kind: "switch" | "state";
  id: Id;
}

export interface SwitchChild {
  node: Id;
  firstOnly: boolean;
  continuesAcrossChanges: boolean;
  playsToEnd: boolean;
  fadeIn: number;
  fadeOut: number;
}

export interface SwitchContainer extends NodeBase {
  kind: "switch";
  children: Id[];
  group: SyncGroup;
  defaultValue: Id;
  continuous: boolean;
  cases: { value: Id; nodes: Id[] }[];
  childSettings: SwitchChild[];
}

export interface BlendTrack {
  id: Id;
  rtpcs: Rtpc<Property>[];
  crossfade?: RtpcInput;
  /** `gain` is linear, 0 to 1, over the crossfade input; empty with no crossfade. */
  children: { node: Id; gain: CurvePoint[] }[];
}

export interface BlendContainer extends NodeBase {
  kind: "blend";
  children: Id[];
  continuous: boolean;
  tracks: BlendTrack[];
}

export type Node =
  Sound | ActorMixer | RandomSequenceContainer | SwitchContainer | BlendContainer | MusicNode;

export type Container = Exclude<Node, Sound | ActorMixer | MusicNode>;

/** Whether a node plays some of its children, and is not music. */
export function isContainer(node: Node): node is Container {
  return "children" in node && node.kind !== "actorMixer" && !("stingers" in node);
}

/** A decision tree, flattened: one path a leaf, one key a group. Key 0 is the wildcard. */
export interface DecisionTree {
  groups: SyncGroup[];
  mode: "bestMatch" | "weighted";
  /** `node` 0 is nothing. `weight` and `probability` are 0 to 100. */
  paths: { keys: Id[]; node: Id; weight: number; probability: number }[];
}

type Obstacle = "obstruction" | "occlusion" | "diffraction" | "transmission";
export type ObstacleCurve = `${Obstacle}${"Volume" | "LowPass" | "HighPass" | "Shelf"}`;
export type AttenuationCurve =
  | "dryVolume"
  | "gameSendVolume"
  | "userSendVolume"
  | "lowPass"
  | "highPass"
  | "shelf"
  | "spread"
  | "focus"
  | ObstacleCurve;

export interface Attenuation extends TitleObject {
  /** "project" defers to `Settings.obstacleCurves`. */
  curves: Partial<Record<AttenuationCurve, Curve | "project">>;
  heightSpread: boolean;
  /** Angles are full angles in degrees. */
  cone?: { inner: number; outer: number; volume: number; lowPass: number; highPass: number };
  rtpcs: Rtpc<PropertyReaching<"cone">>[];
}

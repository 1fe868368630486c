import type {
  RandomSequenceContainer,
  SwitchChild,
  VirtualSettings,
} from "../../../../compiler/model/nodes.ts";
import type { InputSpec, MixableSpec, Point, Ref, RtpcSpec, SourceSpec, Value } from "./common.ts";
import type { MusicSpec } from "./music.ts";

export interface NodeBaseSpec extends MixableSpec {
  /** By default `<parent>_<index>`, or the event's name for the node that an event stands for. */
  name?: string;
  /** The master bus by default. */
  outputBus?: Ref;
  virtual?: Partial<VirtualSettings>;
  normalisesLoudness?: boolean;
  tracksHdrEnvelope?: boolean;
  midiTarget?: Ref;
  /** On a root. */
  notes?: { lowestKey?: number; transposition?: number; breaks?: boolean };
  /** In a random container; 50 by default. */
  weight?: number;
  /** In a switch container. */
  onSwitch?: Partial<Omit<SwitchChild, "node">>;
}

export type SoundSpec = NodeBaseSpec &
  SourceSpec & {
    kind?: "sound";
    /** Times played; 0 is endless. */
    loops?: Value;
  };

export interface ActorMixerSpec extends NodeBaseSpec {
  kind: "actorMixer";
  children: NodeSpec[];
}

type RandomSequenceOptions = Pick<
  RandomSequenceContainer,
  | "order"
  | "avoidRepeats"
  | "globalHistory"
  | "reversesAtEnd"
  | "resetsOnPlay"
  | "continuous"
  | "transition"
>;

/** By default: random, step, global history, avoiding the last pick, reset on each play. */
export interface RandomSequenceSpec extends NodeBaseSpec, Partial<RandomSequenceOptions> {
  kind: "randomSequence";
  children: NodeSpec[];
  /** Children's names; by default each child once, in order. */
  playlist?: Ref[];
  loops?: Value;
  /** 1 s by default. */
  transitionDuration?: Value;
}

export interface SwitchSpec extends NodeBaseSpec {
  kind: "switch";
  /** A state group if the title's `states` lists it, otherwise a switch group. */
  group: string;
  defaultValue?: string;
  continuous?: boolean;
  /** What each value plays: inline children, or the names of children given elsewhere. */
  cases: Record<string, NodeSpec | Ref | (NodeSpec | Ref)[]>;
  children?: NodeSpec[];
}

export interface BlendTrackSpec {
  rtpcs?: RtpcSpec[];
  /** A string is a game parameter. */
  crossfade?: string | InputSpec;
  /** Children by name, each with its linear gain over the crossfade input; [] with no crossfade. */
  children: Record<string, Point[]>;
}

export interface BlendSpec extends NodeBaseSpec {
  kind: "blend";
  children: NodeSpec[];
  continuous?: boolean;
  tracks?: BlendTrackSpec[];
}

export type NodeSpec =
  SoundSpec | ActorMixerSpec | RandomSequenceSpec | SwitchSpec | BlendSpec | MusicSpec;

export interface TreeSpec {
  /** Each is a state group if the title's `states` lists it, otherwise a switch group. */
  groups: string[];
  mode?: "bestMatch" | "weighted";
  /** Keyed by one value a group, joined by "/", with "*" for any. null plays nothing. */
  paths: Record<string, Ref | null | { node: Ref | null; weight?: number; probability?: number }>;
}

/** A node or a bus, by its Wwise ID. */
export interface ProfiledObject {
  readonly kind: "node" | "bus";
  readonly id: number;
}

/** A state or switch group and its value, which is 0 where none is set. */
export interface GroupValue {
  readonly kind: "state" | "switch";
  readonly group: number;
  readonly value: number;
}

/** Why something happened. Only the fields that apply are present. */
export interface Cause {
  /** A limit on voices, which is `on` a node or a bus, or else the project's. */
  readonly limit?: number;
  readonly on?: ProfiledObject;
  /** The volume threshold that a voice is below, in dB. */
  readonly threshold?: number;
  readonly distance?: number;
  /** What takes most from its level, unless that is its position. */
  readonly mostly?: GainPart;
  /** An event's own limit, or its cooldown in seconds. */
  readonly instances?: number;
  readonly cooldown?: number;
  /** An action's, from 0 to 100. */
  readonly probability?: number;
  /** What was set, or what a container's groups hold. */
  readonly values?: GroupValue[];
  /** That value has no child, so the container's default stands in. */
  readonly usesDefault?: boolean;
  /** The bus that it is `on` is muted, or is soloed and does not carry the voice. */
  readonly monitored?: "muted" | "soloed";
  /** The ID of a trigger, and what it lacked to play a stinger. */
  readonly trigger?: number;
  readonly lacks?: "music" | "musicOnEmitter" | "stinger" | "rest" | "syncPoint";
  /** A run-time diagnostic. */
  readonly code?: string;
  readonly text?: string;
}

/** One thing that the engine did. */
export interface Happening {
  /** On the context's clock. */
  readonly time: number;
  readonly type:
    | "posted"
    | "skipped"
    | "chose"
    | "empty"
    | "bridged"
    | "stinger"
    | "unanswered"
    | "started"
    | "refused"
    | "evicted"
    | "virtual"
    | "inaudible"
    | "audible"
    | "failed"
    | "ended"
    | "set"
    | "warning";
  /** The name of the event that it is part of. */
  readonly event?: string;
  /** The ID of the sound or container. */
  readonly node?: number;
  /** The ID of the child that a container chose, or of a transition segment or a stinger. */
  readonly child?: number;
  /** Why an event ended. */
  readonly reason?: string;
  readonly cause?: Cause;
}

/** One term of a voice's gain. */
export interface GainPart {
  readonly source:
    | "authored"
    | "parameter"
    | "modulator"
    | "state"
    | "switch"
    | "random"
    | "ducking"
    | "offset"
    | "levelling"
    | "position"
    | "fade";
  /** What it acts on. */
  readonly on?: ProfiledObject;
  /** Which of that object's levels it is part of. */
  readonly property?: "volume" | "makeUpGain" | "outputBusVolume" | "busVolume";
  /** The ID of the parameter, modulator or group. */
  readonly input?: number;
  readonly decibels: number;
}

export interface VoiceProfile<Part = GainPart> {
  /** Unique among the voices of one engine. */
  readonly key: number;
  readonly event: string;
  readonly node: number;
  readonly bus: number;
  /** A voice is "silent" while it is paused, or too quiet to be worth rendering. */
  readonly status: "starting" | "real" | "virtual" | "silent" | "fading";
  /** A mute or a solo keeps it from being heard. */
  readonly muted: boolean;
  readonly distance?: number;
  /** From the source to the output along its output buses, without panning and effects. */
  readonly decibels: number;
  /** They add up to `decibels`. There are none while it is starting. */
  readonly parts: Part[];
}

export interface BusProfile {
  readonly id: number;
  /** The highest sample of each side since the last snapshot, after effects and Bus Volume. */
  readonly peaks: number[];
  /** How far other buses are ducking it, in dB. */
  readonly ducking: number;
}

/** A segment or container that is due or playing, with its sync point on the context's clock. */
export interface PlannedMusic {
  readonly node: number;
  readonly time: number;
}

export interface MusicProfile {
  readonly event: string;
  /** Absent while nothing is active. Times are authored seconds from its entry cue. */
  readonly segment?: {
    readonly id: number;
    readonly position: number;
    readonly exit: number;
    readonly beat: number;
    readonly bar: number;
    readonly cues: { readonly position: number; readonly name?: string }[];
    /** Beats a minute, as it is playing. */
    readonly tempo: number;
  };
  readonly playbackSpeed: number;
  readonly transitions: PlannedMusic[];
  readonly stingers: PlannedMusic[];
}

export interface EngineProfile<Part = GainPart> {
  /** On the context's clock. */
  readonly time: number;
  readonly voices: VoiceProfile<Part>[];
  /** The last 64 to have ended since the last snapshot, however short, without their fades. */
  readonly ended: VoiceProfile<Part>[];
  /** Those that the engine has needed so far. */
  readonly buses: BusProfile[];
  readonly music: MusicProfile[];
  /** The share of the last whole second of audio that rendering it took. */
  readonly load: number;
}

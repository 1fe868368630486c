import type { Event, Linked, Media, Sync } from "./records.ts";
import type { SpeakerLayout } from "./speakers.ts";
import type { UnitCode } from "./unit.ts";

/** Arrays that travel beside a command by transfer, and reach it as its last argument. */
export type Payload = (Float32Array | Float64Array)[];

/** The `Audio` object's number as an emitter. Values that are set on it are the global ones. */
export const GLOBAL = 0;

/**
 * The highest gain or sample that a game can give: 24 dB. All sounds share the output's limiter, so
 * one far louder would silence the others.
 */
export const MAX_GAIN = 16;

/** A move is five numbers: its kind, an emitter, and three that depend on the kind. */
export const MOVE_LENGTH = 5;
/** x, y and z. */
export const MOVE_EMITTER = 0;
/** An index into the command's syncs, the value, and one unused. */
export const MOVE_SYNC = 1;

/** A pose is eight numbers: its kind, an emitter or `GLOBAL` for the listener, and six more. */
export const POSE_LENGTH = 8;
/** A front vector and an up vector. */
export const POSE_ORIENTATION = 0;
/** The listener's x, y and z, and three unused. */
export const POSE_POSITION = 1;

/** A unit, and the values that it is called with. */
export type UnitCall = [unit: UnitCode, ...values: unknown[]];

/** What the engine's core answers. */
export type CoreCommand =
  /** Gives a record its fields. */
  | [name: "define", record: Linked, fields: [name: string, value: unknown][]]
  /** Does nothing but bring records and their units. */
  | [name: "link", records: readonly Linked[]]
  /** Is answered by a notification of that name, "echo" by default. */
  | [name: "echo", handler?: string]
  /** The payload is its channels. With none, it could not be loaded. */
  | [name: "media", media: Media]
  /** Every playing event starts here. A performer takes the place of the event's actions. */
  | [name: "post", event: Event, playing: number, emitter: number, performer?: UnitCall]
  | [name: "stop", playing: number, seconds: number]
  /** The payload is the moves. */
  | [name: "move", syncs: Sync[]]
  /** Frees an emitter. Its voices keep it, with its last values, until they end. */
  | [name: "forget", emitter: number];

export type Command = CoreCommand | UnitCall;

/** The playing events that a game's call is about. With no field, it is all of them. */
export interface Selection {
  readonly playing?: number;
  readonly emitter?: number;
  /** An event's ID. */
  readonly event?: number;
}

/** Which of the posts that are timed for later will not happen. */
export interface Cancellation extends Selection {
  readonly onlyEndless?: boolean;
  /** "stopped" by default. */
  readonly reason?: EndReason;
}

/** What stands in JSON for a record or a unit, so that it keeps its identity. */
export type Reference = { readonly $record: number } | { readonly $unit: string };

/** From the game thread: the JSON of each command, with its payload. */
export type Message = [command: string, payload?: Payload][];

/** From the audio thread: the name of a handler, and its arguments. */
export type Notification = [name: string, ...values: unknown[]];

export type EndReason = "finished" | "stopped" | "refused" | "failed";

/** The options of `createAudio` that the engine reads. */
export interface EngineOptions {
  /** The same seed, calls and media give the same samples. Random by default. */
  seed?: number;
  /** The language of localised sounds, by its Wwise name. The title's first by default. */
  language?: string;
  /** The most one-shot voices that sound at once: 192 by default. */
  oneShotVoices?: number;
  /** The most looping and music voices that sound at once: 64 by default. */
  continuousVoices?: number;
  /** A one-shot whose media is later than this is dropped: 1 by default. */
  maxLateSeconds?: number;
  /** "right" as in Web Audio and three.js (the default); "left" as in Babylon and Unity. */
  handedness?: "left" | "right";
  /** The speakers to mix for: "stereo" by default. A device with fewer gets the widest that it has. */
  channels?: SpeakerLayout;
}

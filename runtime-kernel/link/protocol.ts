/** Arrays that travel beside a command by transfer, and reach it as its last argument. */
export type Payload = (Float32Array | Float64Array)[];

/**
 * From the game thread: commands, each the JSON of `[operation, ...arguments]`. The operation is
 * the name of a core command, or a unit. `{ "$": 7 }` stands for record 7 and `{ "$": "name" }` for
 * a unit.
 */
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
}

import unit from "#unit/game-mix/sound";
import type { Event, MediaShape } from "../../link/records.ts";
import type { Audio, Emitter, Playing } from "../handles.ts";
import { ownId } from "./own-id.ts";
import { routingOf, type Routing, type RoutingOptions } from "./routing.ts";
import { loadSource, type SoundSource } from "./sound-source.ts";

export interface SoundOptions extends RoutingOptions {
  /** Loops all of it, or between two times in seconds, until it is stopped. */
  readonly loop?: boolean | readonly [start: number, end: number];
  /** Seconds into the sound at which it starts. */
  readonly offset?: number;
  /** Seconds after which it fades out, if it has not ended. */
  readonly duration?: number;
  /** In cents. With `playbackRate`, it can come to two octaves either way. */
  readonly pitch?: number;
  readonly playbackRate?: number;
  /** When this many are playing, the oldest stops to make room. */
  readonly maxInstances?: number;
}

/** A sound with no bank. It is an event, so `post` plays it. */
export interface Sound extends Event {
  /** In seconds. */
  readonly duration: number;
}

/** @internal */
export interface SoundShape extends MediaShape {
  readonly file?: string;
}

/** @internal */
export interface PlaySettings {
  readonly routing: Routing & { readonly pitch: number };
  readonly loop?: readonly [start: number, end: number];
  readonly startFrame: number;
  readonly seconds?: number;
  readonly maxInstances?: number;
}

interface MadeSound extends Sound {
  readonly shape: SoundShape;
  readonly options: SoundOptions;
}

const MAX_CENTS = 2400;

function settingsOf({ sampleRate, frames }: SoundShape, options: SoundOptions): PlaySettings {
  const { loop, offset = 0, duration, pitch = 0, playbackRate = 1, maxInstances } = options;
  const frameOf = (seconds: number): number => Math.min(Math.round(seconds * sampleRate), frames);
  const [start, end] = loop && loop !== true ? loop.map(frameOf) : [0, frames];
  const cents = pitch + 1200 * Math.log2(playbackRate);
  const rules: [holds: boolean, rule: string][] = [
    [start >= 0 && end > start, "loop must start before it ends, and within the sound"],
    [offset >= 0, "offset must be 0 or more"],
    [(duration ?? 0) >= 0, "duration must be 0 or more"],
    [Math.abs(cents) <= MAX_CENTS, "pitch and playbackRate must stay within two octaves"],
    [(maxInstances ?? 1) >= 1, "maxInstances must be 1 or more"],
  ];
  for (const [holds, rule] of rules) if (!holds) throw new RangeError(`A sound's ${rule}.`);
  return {
    routing: { ...routingOf(options), pitch: cents },
    loop: loop ? [start, end] : undefined,
    startFrame: frameOf(offset),
    seconds: duration === Infinity ? undefined : duration,
    maxInstances,
  };
}

function checkedSound(sound: Sound): MadeSound {
  if (sound?.kind === "event" && "shape" in sound) return sound as MadeSound;
  throw new TypeError("Expected a sound from createSound(), which must be awaited.");
}

/** Loads and decodes a sound, which this engine then holds until `disposeSound`. */
export async function createSound(
  audio: Audio,
  source: SoundSource,
  options: SoundOptions = {},
): Promise<Sound> {
  const { session } = audio;
  const { url, sampleRate, channels } = await loadSource(audio, source);
  const file = url?.replace(/^(data:[^,]*),.*/s, "$1");
  const shape = { file, sampleRate, channels: channels.length, frames: channels[0].length };
  const action = { unit, settings: settingsOf(shape, options) };
  const id = ownId();
  const sound: MadeSound = {
    kind: "event",
    id,
    name: file ?? "sound",
    actions: [action],
    endless: !!options.loop,
    duration: shape.frames / sampleRate,
    shape,
    options: { ...options },
  };
  session.send([unit, "hold", id, shape], [...channels]);
  // As `load` does, so that the first post waits for no code.
  session.link([sound]);
  await session.echo();
  return sound;
}

/** Plays a sound, with options that replace its own for this once. */
export function playSound(poster: Audio | Emitter, sound: Sound, options?: SoundOptions): Playing {
  const { shape, options: own } = checkedSound(sound);
  if (!options) return poster.post(sound);
  const settings = settingsOf(shape, { ...own, ...options });
  return poster.start(sound, [unit, settings], { endless: !!settings.loop });
}

/** Stops a sound wherever it is playing, and frees its samples. */
export function disposeSound(audio: Audio, sound: Sound): void {
  audio.session.send([unit, "free", checkedSound(sound).id]);
}

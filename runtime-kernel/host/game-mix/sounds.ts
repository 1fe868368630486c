import unit from "#unit/game-mix/sound";
import type { Event, MediaShape } from "../../link/records.ts";
import {
  BOOLEAN,
  check,
  checkOptions,
  FINITE,
  NUMBER,
  numberFrom,
  type Rule,
  type Rules,
} from "../checks.ts";
import { echo } from "../echo.ts";
import { AUDIO, POSTER } from "../handle-rules.ts";
import type { Audio, Emitter, Playing } from "../handles.ts";
import { link } from "../loading/reach.ts";
import { EVENT } from "../record-rules.ts";
import { ownId } from "./own-id.ts";
import { routingRules, routingOf, type Routing, type RoutingOptions } from "./routing.ts";
import { checkSource, loadSource, type SoundSource } from "./sound-source.ts";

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

const SOUND: Rule = {
  expects: "a sound from createSound()",
  isType: (value) => EVENT.isType(value) && "shape" in (value as object),
};

const LOOP: Rule = {
  expects: "true, false or [start, end]",
  isType: (value) =>
    BOOLEAN.isType(value) ||
    (Array.isArray(value) && value.length === 2 && value.every(NUMBER.isType)),
};

function soundRules(): Rules<SoundOptions> {
  const fromZero = numberFrom(0, Infinity);
  return {
    ...routingRules(),
    loop: LOOP,
    offset: fromZero,
    duration: fromZero,
    pitch: FINITE,
    playbackRate: FINITE,
    maxInstances: numberFrom(1, Infinity),
  };
}

function settingsOf(
  call: string,
  { sampleRate, frames }: SoundShape,
  options: SoundOptions,
): PlaySettings {
  const { loop, offset = 0, duration, pitch = 0, playbackRate = 1, maxInstances } = options;
  const frameOf = (seconds: number): number => Math.min(Math.round(seconds * sampleRate), frames);
  const [start, end] = loop && loop !== true ? loop.map(frameOf) : [0, frames];
  const cents = pitch + 1200 * Math.log2(playbackRate);
  if (!(start >= 0 && end > start)) {
    throw new RangeError(`${call}(): options.loop must start before it ends, within the sound.`);
  }
  if (!(Math.abs(cents) <= MAX_CENTS)) {
    throw new RangeError(
      `${call}(): options.pitch and options.playbackRate must stay within two octaves.`,
    );
  }
  return {
    routing: { ...routingOf(options), pitch: cents },
    loop: loop ? [start, end] : undefined,
    startFrame: frameOf(offset),
    seconds: duration === Infinity ? undefined : duration,
    maxInstances,
  };
}

/** Loads and decodes a sound, which this engine then holds until `disposeSound`. */
export async function createSound(
  audio: Audio,
  source: SoundSource,
  options: SoundOptions = {},
): Promise<Sound> {
  check("createSound", "audio", audio, AUDIO);
  checkSource("createSound", source);
  checkOptions("createSound", options, soundRules());
  const { session } = audio;
  const { url, sampleRate, channels } = await loadSource(session, source);
  const file = url?.replace(/^(data:[^,]*),.*/s, "$1");
  const shape = { file, sampleRate, channels: channels.length, frames: channels[0].length };
  const action = { unit, settings: settingsOf("createSound", shape, options) };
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
  link(session, [sound]);
  await echo(session);
  return sound;
}

/** Plays a sound, with options that replace its own for this once. */
export function playSound(poster: Audio | Emitter, sound: Sound, options?: SoundOptions): Playing {
  check("playSound", "poster", poster, POSTER);
  check("playSound", "sound", sound, SOUND);
  const { shape, options: own } = sound as MadeSound;
  if (options === undefined) return poster.post(sound);
  checkOptions("playSound", options, soundRules());
  const settings = settingsOf("playSound", shape, { ...own, ...options });
  return poster.start(sound, [unit, settings], { endless: !!settings.loop });
}

/** Stops a sound wherever it is playing, and frees its samples. */
export function disposeSound(audio: Audio, sound: Sound): void {
  check("disposeSound", "audio", audio, AUDIO);
  check("disposeSound", "sound", sound, SOUND);
  audio.session.send([unit, "free", sound.id]);
}

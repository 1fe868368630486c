// What becomes of a voice whose media is late, or fails to load.
import type { Engine } from "./engine.ts";
import { HAS_LOOPS } from "./features.ts";
import type { MediaRecord } from "./interface.ts";
import type { Voice } from "./voice.ts";

const FIRST_RETRY_SECONDS = 0.1;
const LONGEST_RETRY_SECONDS = 4;

/** A stream, or a part of something endless, that has not begun fails after this many attempts. */
export const ATTEMPTS_TO_START = 4;

/** The frame at which to ask again for media that has now failed so many times in a row. */
export function retryFrame(engine: Engine, failures: number): number {
  const seconds = Math.min(FIRST_RETRY_SECONDS * 2 ** (failures - 1), LONGEST_RETRY_SECONDS);
  return engine.now + engine.frames(seconds);
}

/** An endless loop never gives up: the game would not post it again. */
export function givesUp({ sampler }: Voice, failures: number): boolean {
  return failures >= ATTEMPTS_TO_START && sampler!.repeats < Infinity;
}

/** Asks for the media of a voice's sampler, until it comes or the voice gives up. */
export function supplySampler(voice: Voice, media: MediaRecord, failures = 0): void {
  const { engine } = voice;
  const sampler = voice.sampler!;
  const receive = (channels?: Float32Array[]): void => {
    if (channels) sampler.chunk = channels;
    else if (!HAS_LOOPS || !voice.continuous || givesUp(voice, failures + 1))
      voice.abandon("failed");
    else if (!voice.ended) {
      const retry = (): void => supplySampler(voice, media, failures + 1);
      engine.scheduler.add(retryFrame(engine, failures + 1), retry, voice.timers);
    }
  };
  engine.media.request(media, receive, failures > 0);
}

export function waitsForMedia(voice: Voice): boolean {
  return voice.state === "scheduled" && !!voice.source && voice.waiting;
}

/** A one-shot that sounds long after its cause is worse than none. A long one may be later. */
export function dropIfLate(voice: Voice, what: string): void {
  const { engine, sampler } = voice;
  const length = sampler ? sampler.length / sampler.shape.sampleRate : 0;
  const allowed = Math.max(engine.options.maxLateSeconds ?? 1, length);
  if (voice.ended || voice.continuous || voice.clock.lag <= engine.frames(allowed)) return;
  engine.report("WARN_MEDIA_LATE", `${what} was late.`, voice);
  voice.abandon("refused");
}

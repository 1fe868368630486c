import type { EndReason } from "../link/protocol.ts";
import type { Bus } from "./bus.ts";
import type { ActionRecord, EventRecord, Level, Subject, SyncRecord } from "./interface.ts";
import type { Playback } from "./playback.ts";
import type { PlayingEvent } from "./playing-event.ts";
import type { Voice } from "./voice.ts";

/**
 * The moments of a playback's life, in their order. Given to `playback.observe`, it hears of that
 * playback and all under it; given to `engine.observe`, of every one. The end is in `cleanUps`.
 */
export interface PlaybackObserver {
  /** It has its place in the tree, and its initial delay is still to come. */
  created?(playback: Playback): void;
  beginning?(playback: Playback): void;
  /** A voice has its source and its features. This is the time to add stages. */
  attached?(voice: Voice): void;
  /** A voice is complete, and about to claim a slot. This is the time to refuse it. */
  admitting?(voice: Voice): void;
  /** It has started whatever it starts at once, and has not ended. */
  begun?(playback: Playback): void;
  /** A voice has entered another state. */
  entered?(voice: Voice): void;
  /** It is about to be stopped. Those under it stop with it, and are not told of one by one. */
  stopping?(playback: Playback, reason: EndReason): void;
}

/** What happens in an engine as a whole. */
export interface EngineObserver extends PlaybackObserver {
  readonly beforeBlock?: () => void;
  readonly afterBlock?: () => void;
  /** A bus has its features. */
  busCreated?(bus: Bus): void;
  /** A sync is about to be set. Returning true holds that back, until a call of `engine.applySync`. */
  setting?(sync: SyncRecord, value: number, level: Level): boolean | void;
  /** A sync's value has changed. */
  valueChanged?(sync: SyncRecord, level: Level): void;
  /** An event is about to perform its own actions, or those of one that it posts. */
  performing?(event: PlayingEvent, record: EventRecord): void;
  acting?(event: PlayingEvent, action: ActionRecord): void;
  /** Chance has left an action out. */
  skipped?(event: PlayingEvent, action: ActionRecord): void;
  /** Why a playback is about to be refused, killed or made virtual. */
  explained?(playback: Playback, cause: object): void;
  reported?(code: string, message: string, subject?: Subject): void;
}

export type Moment = keyof EngineObserver;

/** An engine's observers, sorted by moment so that one which nothing observes costs nothing. */
export type Observers = { [Name in Moment]?: readonly EngineObserver[] };

export const NOBODY: readonly EngineObserver[] = [];

/** Returns the function that removes it. */
export function addObserver(observers: Observers, observer: EngineObserver): () => void {
  const moments = Object.keys(observer) as Moment[];
  for (const moment of moments) observers[moment] = [...(observers[moment] ?? []), observer];
  return () => {
    for (const moment of moments) {
      observers[moment] = observers[moment]!.filter((other) => other !== observer);
    }
  };
}

/** Tells the engine's observers of a moment, then the playback's own and its ancestors'. */
export function tellObservers(
  playback: Playback,
  moment: keyof PlaybackObserver,
  reason?: EndReason,
): void {
  for (const observer of playback.engine.observers[moment] ?? NOBODY) {
    observer[moment]!(playback as never, reason!);
  }
  for (let at: Playback | undefined = playback; at; at = at.parent) {
    if (!at.observers) continue;
    for (const observer of at.observers) observer[moment]?.(playback as never, reason!);
  }
}

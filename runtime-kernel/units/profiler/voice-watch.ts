import {
  INAUDIBLE_DECIBELS,
  isBus,
  Voice,
  type Holder,
  type Outlet,
  type Playback,
} from "../../engine/index.ts";
import type { EndReason } from "../../link/protocol.ts";
import type { Cause } from "../../link/profiler/reports.ts";
import { gainParts } from "./gain-parts.ts";
import type { Journal } from "./journal.ts";
import { objectOf } from "./objects.ts";
import { watchStages } from "./stage-shares.ts";

const REVIEW_FRAMES = 1024;

interface Watched {
  standing: "audible" | "inaudible" | "virtual";
  /** It was below the threshold when it was last looked at. */
  wasQuiet?: boolean;
  /** What a limit has said against it, and has not yet been noted. */
  cause?: Cause;
}

/** By its loudest way to the output. */
function levelOf({ volume, connections }: Outlet): number {
  let loudest = -Infinity;
  for (const { volume: own, destination } of connections) {
    loudest = Math.max(loudest, own + (isBus(destination) ? levelOf(destination.outlet) : 0));
  }
  return volume + loudest;
}

/** As authored, or for want of a slot. */
export function isVirtual(voice: Voice): boolean {
  return voice.virtual || !!voice.engine.pools?.isWaiting(voice);
}

export function hasLevels(voice: Voice): boolean {
  return voice.state !== "scheduled" || (voice.isSilent && !voice.waiting);
}

function quietCause(voice: Voice, threshold: number): Cause {
  const [lowest] = gainParts(voice).sort((a, b) => a.decibels - b.decibels);
  const { distance } = voice;
  return {
    threshold,
    distance,
    mostly: distance && lowest?.source === "position" ? undefined : lowest,
  };
}

/** Follows each voice, and notes what limits, thresholds and faults do to it. */
export class VoiceWatch {
  readonly #journal: Journal;
  readonly #watched = new WeakMap<Voice, Watched>();

  constructor(journal: Journal) {
    const { engine } = journal;
    this.#journal = journal;
    for (const voice of engine.voices) this.#watch(voice);

    engine.observe({
      created: (playback) => playback instanceof Voice && this.#watch(playback),
      begun: (playback) => playback instanceof Voice && this.#noteStart(playback),
      stopping: (playback, reason) => playback instanceof Voice && this.#noteStop(playback, reason),
      explained: (playback, cause: Cause) => !cause.lacks && this.#explain(playback, cause),
      reported: (code, text, subject) => {
        const cause = { code, text };
        if (code === "WARN_VOICE_LIMIT" || code === "WARN_MEDIA_LATE") {
          this.#explain(subject as Voice, cause);
        } else journal.note("warning", subject?.event, { cause });
      },
      beforeBlock: () => {
        if (!journal.enabled || engine.now % REVIEW_FRAMES) return;
        for (const voice of engine.voices) if (!voice.stopping) this.#review(voice);
      },
    });
  }

  #explain(playback: Playback, { holder, ...given }: Cause & { holder?: Holder }): void {
    const watched = this.#watched.get(playback as Voice);
    const cause =
      given.threshold === undefined
        ? { ...given, on: holder && objectOf(holder) }
        : quietCause(playback as Voice, given.threshold);
    if (watched) watched.cause = cause;
    else this.#journal.note("refused", playback, { cause });
  }

  /** A voice can have been created before the profiler started, and begin after. */
  #watch(voice: Voice): Watched {
    if (!this.#watched.has(voice)) {
      this.#watched.set(voice, { standing: "audible" });
      watchStages(voice);
      voice.stale = true;
    }
    return this.#watched.get(voice)!;
  }

  #noteStart(voice: Voice): void {
    this.#journal.note("started", voice);
    // Its behaviour below the threshold has already had its say.
    this.#watch(voice).wasQuiet = true;
    this.#review(voice);
  }

  #noteStop(voice: Voice, reason: EndReason): void {
    const watched = this.#watch(voice);
    const { cause } = watched;
    watched.cause = undefined;
    // An envelope's end or a note-off stops a voice as "finished".
    if (!cause && (reason === "stopped" || reason === "finished")) return;
    const type = reason === "refused" || reason === "failed" ? reason : "evicted";
    this.#journal.note(type, voice, { cause });
  }

  #review(voice: Voice): void {
    const watched = this.#watched.get(voice)!;
    if (!isVirtual(voice) && !hasLevels(voice)) return;
    const isQuiet = levelOf(voice.outlet) < INAUDIBLE_DECIBELS;
    const hasJustFallen = isQuiet && !watched.wasQuiet;
    watched.wasQuiet = isQuiet;
    // It may be about to go virtual or be killed, which would say the same.
    if (hasJustFallen && !isVirtual(voice)) return;
    const standing = isVirtual(voice) ? "virtual" : isQuiet ? "inaudible" : "audible";
    const { cause } = watched;
    watched.cause = undefined;
    if (standing === watched.standing) return;
    watched.standing = standing;
    this.#journal.note(standing, voice, {
      cause: standing === "inaudible" ? quietCause(voice, INAUDIBLE_DECIBELS) : cause,
    });
  }
}

import { Voice, type Holder, type Outlet, type Playback } from "../../engine/index.ts";
import type { Cause, VoiceProfile } from "../../link/profiler/reports.ts";
import { gainParts, totalOf } from "./gain-parts.ts";
import type { Journal } from "./journal.ts";
import { isBus, objectOf } from "./objects.ts";
import { watchStages } from "./stage-shares.ts";

/** Wwise's usual volume threshold, for voices that were authored with no behaviour below it. */
const INAUDIBLE_DECIBELS = -80;
const REVIEW_FRAMES = 1024;

interface Watched {
  readonly key: number;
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

function hasLevels(voice: Voice): boolean {
  return voice.state !== "scheduled" || (!!voice.silently && !voice.source.waiting);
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

function statusOf(voice: Voice): VoiceProfile["status"] {
  if (voice.virtual) return "virtual";
  if (!hasLevels(voice)) return "starting";
  return voice.silently ? "silent" : voice.stopping ? "fading" : "real";
}

/** Follows each voice, and notes what limits, thresholds and faults do to it. */
export class VoiceWatch {
  readonly #journal: Journal;
  readonly #watched = new WeakMap<Voice, Watched>();
  #count = 0;

  constructor(journal: Journal) {
    const { engine } = journal;
    this.#journal = journal;
    for (const voice of engine.voices) this.#watch(voice);

    // Not a voice hook: a feature can refuse a voice before those run.
    const instantiate = engine.instantiate.bind(engine);
    engine.instantiate = (node, parent): Playback => {
      const child = instantiate(node, parent);
      if (child instanceof Voice) this.#watchFromStart(child);
      return child;
    };
    engine.explain = (playback, cause): void => this.#explain(playback, cause);

    const report = engine.report.bind(engine);
    engine.report = (code, text, subject): void => {
      const cause = { code, text };
      if (code === "WARN_VOICE_LIMIT" || code === "WARN_MEDIA_LATE") {
        this.#explain(subject as Voice, cause);
      } else journal.note("warning", subject?.event, { cause });
      report(code, text, subject);
    };
    engine.blockHooks.push(() => {
      if (!journal.enabled || engine.now % REVIEW_FRAMES) return;
      for (const voice of engine.voices) if (!voice.stopping) this.#review(voice);
    });
  }

  read(): VoiceProfile[] {
    return this.#journal.engine.voices.flatMap((voice) => {
      if (voice.ended) return [];
      const parts = hasLevels(voice) ? gainParts(voice) : [];
      return {
        key: this.#watched.get(voice)!.key,
        event: voice.event.record.name,
        node: voice.node.id,
        bus: voice.node.bus.id,
        status: statusOf(voice),
        distance: voice.distance,
        decibels: totalOf(parts),
        parts,
      };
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

  #watchFromStart(voice: Voice): void {
    this.#watch(voice);
    const begin = voice.begin.bind(voice);
    voice.begin = (): void => {
      begin();
      if (voice.ended) return;
      this.#journal.note("started", voice);
      // Its behaviour below the threshold has already had its say.
      this.#watched.get(voice)!.wasQuiet = true;
      this.#review(voice);
    };
  }

  #watch(voice: Voice): void {
    const watched: Watched = { key: ++this.#count, standing: "audible" };
    this.#watched.set(voice, watched);
    watchStages(voice);
    const stop = voice.stop.bind(voice);
    voice.stop = (seconds, shape, reason): void => {
      const { cause } = watched;
      watched.cause = undefined;
      if (!voice.closed && (cause || (reason && reason !== "stopped"))) {
        const type = reason === "refused" || reason === "failed" ? reason : "evicted";
        this.#journal.note(type, voice, { cause });
      }
      stop(seconds, shape, reason);
    };
  }

  #review(voice: Voice): void {
    const watched = this.#watched.get(voice)!;
    if (!voice.virtual && !hasLevels(voice)) return;
    const isQuiet = levelOf(voice.outlet) < INAUDIBLE_DECIBELS;
    const hasJustFallen = isQuiet && !watched.wasQuiet;
    watched.wasQuiet = isQuiet;
    // It may be about to go virtual or be killed, which would say the same.
    if (hasJustFallen && !voice.virtual) return;
    const standing = voice.virtual ? "virtual" : isQuiet ? "inaudible" : "audible";
    const { cause } = watched;
    watched.cause = undefined;
    if (standing === watched.standing) return;
    watched.standing = standing;
    this.#journal.note(standing, voice, {
      cause: standing === "inaudible" ? quietCause(voice, INAUDIBLE_DECIBELS) : cause,
    });
  }
}

import { clamp, type Live, type Voice } from "../../engine/index.ts";
import type { VoicePrioritySettings } from "../../link/limits/voice-priority.ts";
import type { Counter } from "./counter.ts";

/** What becomes of a voice that is too quiet, or that has lost under a limit. */
export type Fate = "continue" | "kill" | "virtual";

/** The part of a voice that its virtual behaviour adds. */
export interface Behaviour {
  readonly fate: Fate;
  /** In dB. */
  readonly threshold: number;
  /** At the last look it was virtual, and only a change of its own or a bus's level could end that. */
  readonly settled: boolean;
  /** `review` numbers the occasion, so that work can be shared between voices. */
  isQuiet(review: number): boolean;
  /** Heads for being heard, or not. It may take several calls, so it is called at every review. */
  setHeard(heard: boolean, cause?: Counter): void;
}

/** A voice as the limits see it. */
export class Contender {
  readonly voice: Voice;
  /** Higher for a newer voice. */
  order = 0;
  prioritySettings?: Live<VoicePrioritySettings> = undefined;
  behaviour?: Behaviour = undefined;
  /** It is below the volume threshold. */
  quiet = false;
  /** Reviews pass it over until its levels are next worked out, or a bus's level changes. */
  dormant = false;
  /** The limit under which it has lost. */
  lostTo?: Counter = undefined;

  constructor(voice: Voice) {
    this.voice = voice;
  }

  get fate(): Fate {
    return this.behaviour?.fate ?? "continue";
  }

  /** Whether it counts against limits. A voice that is being released has given up its place. */
  get counts(): boolean {
    return !this.lostTo && !this.voice.closed && (!this.quiet || this.fate === "continue");
  }

  /** Looks again at its level and priority, and returns whether its standing changed. */
  measure(review: number): boolean {
    const { voice, quiet, prioritySettings: settings } = this;
    const { priority } = voice;
    if (this.behaviour) {
      this.quiet = this.behaviour.isQuiet(review);
      this.dormant = this.behaviour.settled;
    }
    if (settings) {
      const offset = (settings.priorityDistanceOffset ?? 0) * (voice.distanceRatio ?? 0);
      const value = voice.engine.value(settings, "priority", voice, settings.priority);
      voice.priority = clamp(value + offset, 0, 100);
    }
    return voice.priority !== priority || this.quiet !== quiet;
  }

  /** Kills it, makes it virtual or brings it back, as its standing asks. */
  apply(): void {
    const { voice, lostTo, quiet, behaviour } = this;
    if (voice.closed) return;
    if (lostTo ? !lostTo.spares(this) : quiet && this.fate === "kill") {
      voice.engine.explain(voice, lostTo?.cause() ?? { threshold: behaviour!.threshold });
      voice.stop(0, undefined, voice.state === "scheduled" ? "refused" : "stopped");
    } else behaviour?.setHeard(!lostTo && !quiet, lostTo);
  }
}

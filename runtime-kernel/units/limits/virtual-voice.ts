import { claimSlot, Ramp, RELEASE_SECONDS } from "../../engine/index.ts";
import type { Engine, Live, Voice } from "../../engine/index.ts";
import type { VirtualVoiceSettings } from "../../link/limits/virtual-voice.ts";
import { createDips } from "../modulators/dips.ts";
import { createArbiter } from "./arbiter.ts";
import type { Behaviour, Fate } from "./contender.ts";
import type { Counter } from "./counter.ts";
import { createLevels, fadeGain, type Levels } from "./levels.ts";
import { hold, transportOf, type Transport } from "./transport.ts";

type Settings = Live<VirtualVoiceSettings>;

/** The fade with which a voice goes virtual and returns. */
const FADE_SECONDS = RELEASE_SECONDS;

class VirtualBehaviour implements Behaviour {
  readonly fate: Fate;
  readonly threshold: number;
  settled = false;
  readonly #voice: Voice;
  readonly #levels: Levels;
  readonly #transport: Transport;
  readonly #rewinds: boolean;
  readonly #standIn: (frames: number) => number;
  readonly #gain = new Ramp(1);
  #state: "heard" | "leaving" | "silent" = "heard";

  constructor({ threshold, belowThreshold, onReturn }: Settings, voice: Voice) {
    const ifFinite = voice.continuous ? "virtual" : "kill";
    this.fate = belowThreshold === "killIfFinite" ? ifFinite : belowThreshold;
    this.threshold = threshold;
    this.#voice = voice;
    this.#levels = voice.engine.use(createLevels);
    this.#transport = transportOf(voice);
    this.#rewinds = onReturn === "fromStart";
    this.#standIn = onReturn ? hold : this.#transport.skip;
    voice.fades.push(this.#gain);
  }

  isQuiet(occasion: number): boolean {
    const voice = this.#voice;
    this.settled = false;
    // A paused voice keeps its standing.
    if (this.#isTaken()) return this.#state !== "heard";
    const gain = fadeGain(voice, this.#gain);
    let level = this.#levels.through(voice.outlet, occasion).level - voice.makeUpGain;
    // A kill is for good, so an envelope's attack or an LFO's trough is no cause for one.
    if (this.fate === "kill") level -= voice.engine.use(createDips).get(voice)?.decibels ?? 0;
    // No fade could bring it back, as none is above 1.
    this.settled = voice.virtual && this.#state === "silent" && level < this.threshold && gain <= 1;
    return level + 20 * Math.log10(gain) < this.threshold;
  }

  setHeard(heard: boolean, cause?: Counter): void {
    if (this.#state === (heard ? "heard" : "silent") || this.#isTaken()) return;
    if (this.#state === "leaving") this.#fallSilent();
    else if (heard) this.#return();
    else this.#leave(cause);
  }

  /** Something else, such as a pause, stands in for its DSP. */
  #isTaken(): boolean {
    const { silently } = this.#voice;
    return !!silently && silently !== this.#standIn;
  }

  #leave(cause?: Counter): void {
    const voice = this.#voice;
    const { engine } = voice;
    this.#state = "leaving";
    if (this.fate === "virtual") {
      engine.explain?.(voice, cause?.cause() ?? { threshold: this.threshold });
      engine.pools[+voice.continuous].delete(voice);
      voice.virtual = true;
    }
    if (voice.state === "scheduled") {
      this.#gain.move(0, engine.now - voice.lag, 0);
      this.#fallSilent();
    } else {
      voice.fade(this.#gain, 0, engine.frames(FADE_SECONDS), "linear", () => this.#fallSilent());
    }
  }

  #fallSilent(): void {
    const voice = this.#voice;
    if (this.#state !== "leaving" || voice.silently) return;
    if (voice.engine.now - voice.lag < this.#gain.end) return;
    this.#state = "silent";
    voice.silently = this.#standIn;
    // Now, and not on its return, so that a stream has its first chunk by then.
    if (this.#rewinds && voice.state !== "scheduled") this.#transport.rewind();
  }

  #return(): void {
    const voice = this.#voice;
    if (voice.source.waiting) return;
    if (voice.virtual) {
      claimSlot(voice);
      if (!voice.engine.pools[+voice.continuous].has(voice)) return;
      voice.virtual = false;
    }
    this.#state = "heard";
    voice.silently = undefined;
    for (const connection of voice.outlet.connections) connection.rest();
    voice.fade(this.#gain, 1, voice.engine.frames(FADE_SECONDS));
  }
}

function watcherOf(engine: Engine): (occasion: number) => boolean {
  const levels = engine.use(createLevels);
  return (occasion) => levels.changed(engine.buses, occasion);
}

export function attach(settings: Settings, voice: Voice): void {
  const { engine } = voice;
  const arbiter = engine.use(createArbiter);
  arbiter.busesChanged ??= watcherOf(engine);
  arbiter.behaviours.set(voice, new VirtualBehaviour(settings, voice));
}

import { Absence, fadeGain, type Engine, type Live, type Voice } from "../../engine/index.ts";
import type { VirtualVoiceSettings } from "../../link/limits/virtual-voice.ts";
import { createDips } from "../modulators/dips.ts";
import { createArbiter } from "./arbiter.ts";
import type { Behaviour, Fate } from "./contender.ts";
import type { Counter } from "./counter.ts";
import { createLevels, type Levels } from "./levels.ts";

type Settings = Live<VirtualVoiceSettings>;

class VirtualBehaviour implements Behaviour {
  readonly fate: Fate;
  readonly threshold: number;
  settled = false;
  readonly #voice: Voice;
  readonly #levels: Levels;
  readonly #onReturn: Settings["onReturn"];
  /** Made when it first leaves, which most voices never do. */
  #absence?: Absence;

  constructor({ threshold, belowThreshold, onReturn }: Settings, voice: Voice) {
    const ifFinite = voice.continuous ? "virtual" : "kill";
    this.fate = belowThreshold === "killIfFinite" ? ifFinite : belowThreshold;
    this.threshold = threshold;
    this.#voice = voice;
    this.#levels = voice.engine.use(createLevels);
    this.#onReturn = onReturn;
  }

  get #state(): Absence["state"] {
    return this.#absence?.state ?? "heard";
  }

  isQuiet(occasion: number): boolean {
    const voice = this.#voice;
    this.settled = false;
    // A paused voice keeps its standing.
    if (voice.clock.isHalted) return this.#state !== "heard";
    const gain = fadeGain(voice);
    let level = this.#levels.through(voice.outlet, occasion).level - voice.makeUpGain;
    // A kill is for good, so an envelope's attack or an LFO's trough is no cause for one.
    if (this.fate === "kill") level -= voice.engine.use(createDips).get(voice)?.decibels ?? 0;
    // No fade could bring it back, as none is above 1.
    this.settled = voice.virtual && this.#state === "silent" && level < this.threshold && gain <= 1;
    return level + 20 * Math.log10(gain) < this.threshold;
  }

  setHeard(heard: boolean, cause?: Counter): void {
    if (this.#voice.clock.isHalted) return;
    if (heard && this.#state === "silent") this.#return();
    else if (!heard && this.#state === "heard") this.#leave(cause);
  }

  #leave(cause?: Counter): void {
    const voice = this.#voice;
    const { engine } = voice;
    if (this.fate === "virtual") {
      engine.explain(voice, cause?.cause() ?? { threshold: this.threshold });
      engine.pools?.vacate(voice);
      voice.virtual = true;
    }
    this.#absence ??= new Absence(voice, {
      holdsTime: !!this.#onReturn,
      // Now, and not on its return, so that a stream has its first chunk by then.
      onSilent: () => {
        if (this.#onReturn === "fromStart" && voice.state !== "scheduled") voice.source.rewind?.();
      },
    });
    this.#absence.leave();
  }

  #return(): void {
    const voice = this.#voice;
    if (voice.waiting || (voice.virtual && !voice.engine.pools!.crowding.readmit(voice))) return;
    voice.virtual = false;
    this.#absence!.return();
  }
}

function watcherOf(engine: Engine): (occasion: number) => boolean {
  const levels = engine.use(createLevels);
  return (occasion) => levels.changed(engine.mixer.buses, occasion);
}

export function attach(settings: Settings, voice: Voice): void {
  const { engine } = voice;
  const arbiter = engine.use(createArbiter);
  arbiter.busesChanged ??= watcherOf(engine);
  arbiter.behaviours.set(voice, new VirtualBehaviour(settings, voice));
}

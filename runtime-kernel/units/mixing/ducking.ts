import { BLOCK_FRAMES, decibelsToGain, Ramp } from "../../engine/index.ts";
import type { Engine, Voice } from "../../engine/index.ts";
import type { DuckingSettings, DuckRule } from "../../link/mixing/ducking.ts";

interface Duck {
  readonly rule: DuckRule;
  /** Fades run on linear gain. */
  readonly gain: Ramp;
  decibels: number;
}

/** Every duck, by its victim's ID. It adds them to that bus's properties. */
function createVictims(engine: Engine): Map<number, Duck[]> {
  const victims = new Map<number, Duck[]>();
  engine.contributors.push(({ kind, id }, property) =>
    kind === "bus" ? depthOf(victims.get(id!), property) : 0,
  );
  return victims;
}

function depthOf(ducks: Duck[] | undefined, property?: string): number {
  if (!ducks) return 0;
  let total = 0;
  for (const { rule, decibels } of ducks) {
    if (!property || rule.property === property) total += decibels;
  }
  return total;
}

/** How far a bus is ducked, in dB: in all, or through one of its two volumes. */
export function duckOf(engine: Engine, bus: number, property?: string): number {
  return depthOf(engine.use(createVictims).get(bus), property);
}

/** One bus's ducking. However many of its voices play, they hold one duck. */
class Ducker {
  readonly voices: Voice[] = [];
  readonly #engine: Engine;
  readonly #ducks: Duck[];
  readonly #recovery: number;
  #ducking = false;
  #holdsUntil = 0;

  constructor(engine: Engine, { rules, recovery = 0 }: DuckingSettings) {
    this.#engine = engine;
    this.#recovery = engine.frames(recovery);
    this.#ducks = rules.map((rule) => ({ rule, gain: new Ramp(1), decibels: 0 }));
    const victims = engine.use(createVictims);
    for (const duck of this.#ducks) {
      victims.set(duck.rule.bus, [...(victims.get(duck.rule.bus) ?? []), duck]);
    }
    engine.observe({ beforeBlock: () => this.#advance() });
  }

  /** A voice that still waits for its media, or was refused, has not played. */
  #hasPlayed(): boolean {
    const { voices } = this;
    let played = false;
    let kept = 0;
    for (const voice of voices) {
      played ||= voice.ended
        ? voice.reason === "finished"
        : voice.state !== "scheduled" || !voice.waiting;
      if (!voice.ended) voices[kept++] = voice;
    }
    voices.length = kept;
    return played;
  }

  #advance(): void {
    const engine = this.#engine;
    const { now } = engine;
    const played = this.#hasPlayed();
    if (played) this.#holdsUntil = now + this.#recovery;
    const ducking = played || now < this.#holdsUntil;

    for (const duck of this.#ducks) {
      const { rule, gain } = duck;
      if (ducking !== this.#ducking) {
        const frames = engine.frames((ducking ? rule.fadeOut : rule.fadeIn) ?? 0);
        gain.move(ducking ? decibelsToGain(rule.volume) : 1, now, frames, rule.curve);
      }
      if (now > gain.end) continue;
      // A connection takes a block to reach a level, so it is given the one for the block's end.
      duck.decibels = Math.max(20 * Math.log10(gain.at(now + BLOCK_FRAMES)), -200);
      engine.version++;
    }
    this.#ducking = ducking;
  }
}

export function attach(record: DuckingSettings, voice: Voice): void {
  voice.engine.use((engine) => new Ducker(engine, record), record).voices.push(voice);
}

import { BLOCK_FRAMES, clamp } from "../../engine/index.ts";
import type { Bus, Destination, Engine, Live, Outlet, Voice } from "../../engine/index.ts";
import type { HdrSettings } from "../../link/mixing/hdr.ts";

/** An exponential release ends once it is this near, in dB. */
const SETTLED_DECIBELS = 0.001;

interface Member {
  readonly voice: Voice;
  /** At the HDR bus's input, in dB, before fades and the window. */
  level: number;
}

/** How far under its peak each voice that tracks its envelope now is, in dB. */
export function createEnvelopes(): WeakMap<Voice, () => number> {
  return new WeakMap();
}

/** The gain of the loudest path from a bus's input to `end`, in dB. */
function gainFrom(destination: Destination, end: Bus): number {
  const bus = destination as Bus;
  if (bus.record === end.record) return 0;
  if (!bus.outlet) return -Infinity;
  // An idle bus has not worked out its own levels.
  const { engine, record } = bus;
  const dry = engine.value(record, "outputBusVolume", bus);
  return engine.value(record, "busVolume", bus) + loudestPath(bus.outlet, dry, end);
}

function loudestPath({ connections, dry }: Outlet, dryVolume: number, end: Bus): number {
  let loudest = -Infinity;
  for (const connection of connections) {
    const volume = connection === dry ? dryVolume : connection.volume;
    loudest = Math.max(loudest, volume + gainFrom(connection.destination, end));
  }
  return loudest;
}

/** The window of one HDR bus. Its top is put out at 0 dB. */
export class HdrWindow {
  readonly #engine: Engine;
  readonly #bus: Bus;
  readonly #record: Live<HdrSettings>;
  readonly #members: Member[] = [];
  readonly #envelopes: WeakMap<Voice, () => number>;
  #threshold = 0;
  #slope = 0;
  /** How far the top is above the threshold. */
  #excess = 0;
  #top = NaN;

  constructor(record: Live<HdrSettings>, bus: Bus) {
    this.#engine = bus.engine;
    this.#bus = bus;
    this.#record = record;
    this.#envelopes = bus.engine.use(createEnvelopes);
    this.#advance();
    bus.engine.observe({ beforeBlock: () => this.#advance() });
  }

  add(voice: Voice): void {
    const { outlet } = voice;
    const member = { voice, level: -Infinity };
    this.#members.push(member);
    outlet.stages.add("hdr", () => {
      const path = loudestPath(outlet, outlet.dry.volume, this.#bus);
      member.level = outlet.volume - voice.makeUpGain + path;
      // Attack is instant.
      this.#moveTo(Math.max(this.#excess, this.#excessOf(this.#pushOf(member))));
      // A voice's envelope moves the window only for the others.
      const own = this.#envelopes.has(voice) ? this.#excessOf(member.level) : 0;
      outlet.volume -= this.#threshold + Math.max(this.#excess, own);
    });
  }

  #pushOf({ voice, level }: Member): number {
    const fade = 20 * Math.log10(voice.gainAt(this.#engine.now));
    return level + fade + (this.#envelopes.get(voice)?.() ?? 0);
  }

  #excessOf(level: number): number {
    return Math.max(level - this.#threshold, 0) * this.#slope;
  }

  #advance(): void {
    const engine = this.#engine;
    const record = this.#record;
    const members = this.#members;
    this.#threshold = engine.value(record, "hdrThreshold", this.#bus);
    this.#slope = 1 - 1 / clamp(engine.value(record, "hdrRatio", this.#bus), 1, 100);

    let loudest = -Infinity;
    let kept = 0;
    for (const member of members) {
      if (member.voice.ended) continue;
      members[kept++] = member;
      loudest = Math.max(loudest, this.#pushOf(member));
    }
    members.length = kept;

    const target = this.#excessOf(loudest);
    const release = Math.max(engine.value(record, "hdrRelease", this.#bus), 0);
    const elapsed = BLOCK_FRAMES / engine.sampleRate / release;
    const gap = this.#excess - target;
    const left = record.linear ? gap - 10 * elapsed : gap * Math.exp(-elapsed);
    this.#moveTo(target + (left > SETTLED_DECIBELS ? left : 0));
  }

  #moveTo(excess: number): void {
    const top = this.#threshold + excess;
    this.#excess = excess;
    if (top === this.#top) return;
    this.#top = top;
    for (const { voice } of this.#members) voice.stale = true;
    const { output } = this.#record;
    if (output) this.#engine.setSync(output.parameter, clamp(top, output.min, output.max));
  }
}

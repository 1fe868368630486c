import { Bus } from "./bus.ts";
import type { Engine } from "./engine.ts";
import type { BusRecord, Emitter } from "./interface.ts";
import { Limiter } from "./limiter.ts";
import type { Listener } from "./listener.ts";
import { removeFrom } from "./lists.ts";
import { NOBODY } from "./observers.ts";
import { OUTPUT_STAGES, Stages } from "./stages.ts";

/** The buses that have been needed so far, and what becomes of their sum. */
export class Mixer {
  /** Each comes before those that it feeds. */
  readonly buses: Bus[] = [];
  readonly limiter: Limiter;
  #stages?: Stages<typeof OUTPUT_STAGES, () => void>;
  readonly #instances = new WeakMap<BusRecord, Bus[]>();
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.limiter = new Limiter(engine.sampleRate);
  }

  /** Each works in place on the engine's `output`. */
  get stages(): Stages<typeof OUTPUT_STAGES, () => void> {
    if (!this.#stages) {
      this.#stages = new Stages(OUTPUT_STAGES);
      this.#stages.add("limiter", () => this.limiter.process(this.#engine.output.buffers));
    }
    return this.#stages;
  }

  /** A listener's instance of a bus or, given an emitter, one that mixes that emitter alone. */
  bus(record: BusRecord, listener: Listener = this.#engine.listener, owner?: Emitter): Bus {
    const instances = this.instancesOf(record);
    for (const bus of instances) if (bus.listener === listener && bus.owner === owner) return bus;

    // Making a bus makes those that it feeds, so it goes in ahead of them.
    const bus = new Bus(this.#engine, record, listener, owner);
    this.buses.unshift(bus);
    this.#instances.set(record, [...instances, bus]);
    for (const observer of this.#engine.observers.busCreated ?? NOBODY) observer.busCreated!(bus);
    return bus;
  }

  instancesOf(record: BusRecord): readonly Bus[] {
    return this.#instances.get(record) ?? [];
  }

  /** Takes an instance out of the mix. What is still sent to it is lost. */
  remove(bus: Bus): void {
    if (!removeFrom(this.buses, bus)) return;
    const others = this.instancesOf(bus.record).filter((other) => other !== bus);
    this.#instances.set(bus.record, others);
  }

  render(): void {
    const engine = this.#engine;
    const { output } = engine;
    for (const buffer of output.buffers) buffer.fill(0);
    output.fed = false;
    for (const bus of this.buses) bus.render();
    if (this.#stages) for (const stage of this.#stages.list) engine.guard(stage);
    else this.limiter.process(output.buffers);
  }
}

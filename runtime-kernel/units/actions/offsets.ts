import { Voice } from "../../engine/index.ts";
import type { Bus, Emitter, Engine, Holder, Subject } from "../../engine/index.ts";
import type { Way } from "../spatial/positioner.ts";
import { OffsetStore, type Owner } from "./offset-store.ts";

/** Brings stored offsets into the mix. While there are none, it takes no part in it. */
class Offsets {
  readonly store: OffsetStore;
  readonly #engine: Engine;
  readonly #followed = new WeakSet<Voice>();
  #contributing = false;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.store = new OffsetStore(engine);
    engine.observe({
      beforeBlock: () => {
        if (!this.#contributing) return;
        this.store.advance();
        this.update();
      },
    });
  }

  /** Call it after the store has changed. */
  update(): void {
    const { contributors } = this.#engine;
    if (this.#contributing !== this.store.empty) return;
    this.#contributing = !this.#contributing;
    if (this.#contributing) contributors.push(this.#contribute);
    else contributors.splice(contributors.indexOf(this.#contribute), 1);
  }

  readonly #contribute = (holder: Holder, property: string, subject: Subject): number => {
    const { engine, emitter } = subject;
    const global = this.#share(engine, holder, property);
    if (!emitter || !this.store.has(emitter)) return global;
    if (property === "outputBusVolume" && subject instanceof Voice) {
      this.#followSends(subject);
      return this.#alongRoute(emitter, subject.node.bus);
    }
    return property === "busVolume" ? global : global + this.#share(emitter, holder, property);
  };

  #share(owner: Owner, holder: Holder, property: string): number {
    const mutable = property === (holder.kind === "bus" ? "busVolume" : "volume");
    const mute = mutable ? this.store.value(owner, holder, "mute") : 0;
    return mute + this.store.value(owner, holder, property);
  }

  /** A bus mixes all emitters, so one emitter's Bus Volume acts on its voices' way into it. */
  #alongRoute(emitter: Emitter, bus: Holder | undefined): number {
    let total = 0;
    for (; bus; bus = bus.parent) total += this.#share(emitter, bus, "busVolume");
    return total;
  }

  #followSends(voice: Voice): void {
    if (this.#followed.has(voice)) return;
    const { outlet, emitter } = voice;
    this.#followed.add(voice);
    outlet.stages.add("emitterVolume", () => {
      for (const send of outlet.connections as Way[]) {
        if (!send.role) continue;
        send.volume += this.#alongRoute(emitter, (send.destination as Bus).record);
      }
    });
  }
}

const createOffsets = (engine: Engine): Offsets => new Offsets(engine);

export function offsetsOf(engine: Engine): Offsets {
  return engine.use(createOffsets);
}

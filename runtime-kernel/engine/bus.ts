import type { Destination } from "./connection.ts";
import type { Engine } from "./engine.ts";
import type { BusRecord, Emitter, Subject } from "./interface.ts";
import type { Listener } from "./listener.ts";
import { BLOCK_FRAMES, blockBuffers } from "./math.ts";
import { Outlet } from "./outlet.ts";
import { BUS_STAGES, Stages } from "./stages.ts";

/** One instance of a bus. A fault in it is reported, and silences only what it carries. */
export class Bus implements Destination, Subject {
  readonly engine: Engine;
  readonly record: BusRecord;
  readonly listener: Listener;
  /** Its levels depend on where its listener is. */
  followsListener = false;
  /** The emitter that it mixes alone, if it does. An idle instance can pass to another. */
  owner?: Emitter;
  /** Whose position and values it follows: its owner's, or those of where the game has put it. */
  emitter?: Emitter;
  readonly buffers: Float32Array[];
  readonly outlet: Outlet;
  fed = false;
  /** The frame until which it runs with no input, for its effects' tails. */
  ringsUntil = 0;
  stale = true;
  #stages?: Stages<typeof BUS_STAGES, () => void>;

  constructor(engine: Engine, record: BusRecord, listener: Listener, owner?: Emitter) {
    this.engine = engine;
    this.record = record;
    this.listener = listener;
    this.owner = this.emitter = owner;
    const parent = record.parent ? engine.mixer.bus(record.parent, listener) : engine.output;
    this.buffers = blockBuffers(parent.buffers.length);
    this.outlet = new Outlet(this, parent);
    for (const feature of record.features ?? []) {
      if (feature.unit.attachToBus) {
        engine.guard(() => feature.unit.attachToBus!(feature as never, this));
      }
    }
  }

  /** Each works in place on the summed block. */
  get stages(): Stages<typeof BUS_STAGES, () => void> {
    return (this.#stages ??= new Stages(BUS_STAGES));
  }

  /** Works out its levels, if anything has changed. */
  update(): void {
    const { outlet } = this;
    if (!outlet.changed()) return;
    try {
      outlet.volume = this.engine.value(this.record, "busVolume", this);
      outlet.lowPass = outlet.highPass = 0;
      outlet.update(this.record, this.buffers.length);
    } catch (error) {
      this.engine.fault(error);
    }
  }

  render(): void {
    const { engine, outlet, buffers } = this;
    if (!this.fed && engine.now > this.ringsUntil) return outlet.rest();

    this.update();
    try {
      if (this.#stages) for (const stage of this.#stages.list) stage();
      outlet.mix(buffers, buffers.length, BLOCK_FRAMES, 0);
    } catch (error) {
      engine.fault(error);
    }
    for (const buffer of buffers) buffer.fill(0);
    this.fed = false;
  }
}

/** The engine's output is the one destination that is not a bus. */
export function isBus(destination: Destination): destination is Bus {
  return destination instanceof Bus;
}

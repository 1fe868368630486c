import type { Destination } from "./connection.ts";
import type { Engine } from "./engine.ts";
import type { BusRecord, Subject } from "./interface.ts";
import { BLOCK_FRAMES, stereoBuffers } from "./math.ts";
import { Outlet } from "./outlet.ts";

export class Bus implements Destination, Subject {
  readonly engine: Engine;
  readonly record: BusRecord;
  readonly buffers = stereoBuffers();
  readonly outlet: Outlet;
  /** Work on the summed block, in place and before Bus Volume: effects, meters and taps. */
  readonly processors: (() => void)[] = [];
  fed = false;
  /** The frame until which it runs with no input, for its effects' tails. */
  ringsUntil = 0;
  stale = true;

  constructor(engine: Engine, record: BusRecord) {
    this.engine = engine;
    this.record = record;
    this.outlet = new Outlet(this, record.parent ? engine.bus(record.parent) : engine.output);
    for (const feature of record.features ?? []) feature.unit.attachToBus?.(feature as never, this);
  }

  /** Works out its levels, if anything has changed. */
  update(): void {
    const { outlet } = this;
    if (!outlet.changed()) return;
    outlet.volume = this.engine.value(this.record, "busVolume", this);
    outlet.lowPass = outlet.highPass = 0;
    outlet.update(this.record, 2);
  }

  render(): void {
    const { engine, outlet, buffers } = this;
    if (!this.fed && engine.now > this.ringsUntil) return outlet.dry.rest();

    this.update();
    for (const process of this.processors) process();
    outlet.mix(buffers, 2, BLOCK_FRAMES, 0);
    for (const buffer of buffers) buffer.fill(0);
    this.fed = false;
  }
}

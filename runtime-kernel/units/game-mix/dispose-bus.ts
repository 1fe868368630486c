import { lineage, type BusRecord, type Engine, type Holder } from "../../engine/index.ts";

/** Longer than the fade with which the bus's sounds stop. */
const DRAIN_SECONDS = 0.05;

function createDisposed(engine: Engine): WeakSet<Holder> {
  const disposed = new WeakSet<Holder>();
  engine.voiceHooks.push((voice) => {
    if (!voice.holders.some((holder) => disposed.has(holder))) return;
    engine.report("WARN_BUS_DISPOSED", "A sound was not played: its bus is disposed of.", voice);
    voice.stop(0, undefined, "refused");
  });
  return disposed;
}

export function command(engine: Engine, record: BusRecord): void {
  engine.use(createDisposed).add(record);
  for (const voice of engine.voices) if (voice.holders.includes(record)) voice.stop();
  engine.clock.add(engine.now + engine.frames(DRAIN_SECONDS), () => {
    for (const bus of engine.buses.splice(0)) {
      if (!lineage(bus.record).includes(record)) engine.buses.push(bus);
      // A send that still leads to it can bring it back among the others.
      else bus.render = (): void => {};
    }
  });
}

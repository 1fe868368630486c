import { lineage, type BusRecord, type Engine, type Holder } from "../../engine/index.ts";

/** Longer than the fade with which the bus's sounds stop. */
const DRAIN_SECONDS = 0.05;

function createDisposed(engine: Engine): WeakSet<Holder> {
  const disposed = new WeakSet<Holder>();
  engine.observe({
    admitting(voice) {
      if (!voice.holders.some((holder) => disposed.has(holder))) return;
      engine.report("WARN_BUS_DISPOSED", "A sound was not played: its bus is disposed of.", voice);
      voice.stop(0, undefined, "refused");
    },
    // A send that still leads to it would bring it back.
    busCreated(bus) {
      if (lineage(bus.record).some((holder) => disposed.has(holder))) engine.mixer.remove(bus);
    },
  });
  return disposed;
}

export function command(engine: Engine, record: BusRecord): void {
  engine.use(createDisposed).add(record);
  for (const voice of engine.voices) if (voice.holders.includes(record)) voice.stop();
  engine.scheduler.add(engine.now + engine.frames(DRAIN_SECONDS), () => {
    const under = engine.mixer.buses.filter((bus) => lineage(bus.record).includes(record));
    for (const bus of under) engine.mixer.remove(bus);
  });
}

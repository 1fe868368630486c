import { Voice, type Engine, type Playback, type PlayingEvent } from "../../engine/index.ts";
import { createSupplies } from "./external.ts";

/** By playing event: what each of its waiting voices does when more audio arrives. */
const createWaiting = (): Map<number, Set<() => void>> => new Map();

/** A voice whose audio is promised and not yet here does not begin until it is. */
export function perform(event: PlayingEvent, promised: number[]): void {
  const { engine, id } = event;
  const waiting = new Set<() => void>();
  engine.use(createWaiting).set(id, waiting);

  function created(voice: Playback): void {
    if (!(voice instanceof Voice)) return;
    const { kind, id: source = 0 } = voice.node.source as { kind: string; id?: number };
    const isSupplied = (): boolean => !!engine.use(createSupplies).get(id)?.has(source);
    if (kind !== "externalSource" || !promised.includes(source) || isSupplied()) return;
    const begin = voice.postpone();
    const beginIfSupplied = (): void => {
      if (isSupplied() && waiting.delete(beginIfSupplied)) begin();
    };
    waiting.add(beginIfSupplied);
  }
  event.observe({ created });
  event.perform(event.record);
}

const OPERATIONS = {
  supply(
    engine: Engine,
    id: number,
    source: number,
    sampleRate: number,
    channels?: Float32Array[],
  ): void {
    const supplies = engine.use(createSupplies);
    supplies.set(id, (supplies.get(id) ?? new Map()).set(source, { sampleRate, channels }));
    for (const retry of engine.use(createWaiting).get(id) ?? []) retry();
  },

  free(engine: Engine, id: number): void {
    engine.use(createSupplies).delete(id);
    engine.use(createWaiting).delete(id);
  },
};

export function command(
  engine: Engine,
  operation: keyof typeof OPERATIONS,
  ...values: never[]
): void {
  const run: (engine: Engine, ...values: never[]) => void = OPERATIONS[operation];
  run(engine, ...values);
}

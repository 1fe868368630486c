import type { Engine, PlayingEvent, Voice } from "../../engine/index.ts";
import { eachVoice } from "../containers/each-voice.ts";
import { createSupplies } from "./external.ts";

/** By playing event: what each of its waiting voices does when more audio arrives. */
const createWaiting = (): Map<number, Set<() => void>> => new Map();

/** A voice whose audio is promised and not yet here does not begin until it is. */
export function perform(event: PlayingEvent, promised: number[]): void {
  const { engine, id } = event;
  const waiting = new Set<() => void>();
  engine.use(createWaiting).set(id, waiting);

  eachVoice(event, (voice: Voice) => {
    const { kind, id: source = 0 } = voice.node.source as { kind: string; id?: number };
    if (kind !== "externalSource" || !promised.includes(source)) return;
    const begin = voice.begin.bind(voice);
    const beginIfSupplied = (): void => {
      if (!engine.use(createSupplies).get(id)?.has(source)) waiting.add(beginIfSupplied);
      else {
        waiting.delete(beginIfSupplied);
        if (!voice.ended) voice.run(begin);
      }
    };
    voice.begin = beginIfSupplied;
  });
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

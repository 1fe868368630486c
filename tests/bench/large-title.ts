import type { NodeSpec, TitleSpec } from "../support/bank-writer/index.ts";

const BANKS = 50;
const BUSES = 10;

/** 10 ms that no other sound has, so that each is converted. */
const soundOf = (seed: number) => ({
  samples: Float32Array.from({ length: 480 }, (_, at) => Math.sin(at * (0.1 + seed / 1e5)) / 2),
});

/** Three events in four play a sound, and the fourth a random container of two. */
function nodeOf(event: number, recordings: number): NodeSpec {
  const shared = { name: `node${event}`, volume: -(event % 12) };
  const seed = 2 * (event % recordings);
  if (event % 4) return { ...shared, ...soundOf(seed) };
  const children = [soundOf(seed), soundOf(seed + 1)];
  return { ...shared, kind: "randomSequence", children };
}

/**
 * Fifty banks, each with its events under one actor-mixer. `edit` changes only the first bank. The
 * audio repeats after `recordings` events.
 */
export function largeTitle(events: number, edit = 0, recordings = events): TitleSpec {
  const each = events / BANKS;
  const spec = { nodes: [] as NodeSpec[], events: {}, banks: {} };
  for (let bank = 0; bank < BANKS; bank++) {
    const numbers = Array.from({ length: each }, (_, index) => bank * each + index);
    const points: [number, number][] = [
      [0, -12],
      [100, 0],
    ];
    spec.nodes.push({
      kind: "actorMixer",
      name: `mixer${bank}`,
      outputBus: `bus${bank % BUSES}`,
      pitch: bank ? 0 : edit,
      rtpcs: [{ parameter: "intensity", property: "volume", points }],
      children: numbers.map((event) => nodeOf(event, recordings)),
    });
    for (const event of numbers) spec.events[`event${event}`] = `node${event}`;
    spec.banks[`Bank${bank}`] = { events: numbers.map((event) => `event${event}`) };
  }
  return { ...spec, buses: Array.from({ length: BUSES }, (_, bus) => ({ name: `bus${bus}` })) };
}

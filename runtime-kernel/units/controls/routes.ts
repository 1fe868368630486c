import { Voice, type BusRecord, type Engine, type Playback } from "../../engine/index.ts";

interface Walked {
  readonly kind?: string;
  readonly bus?: BusRecord;
}

/** These lead up or aside, and never to something that is played. */
const NOT_PLAYED = ["parent", "bus", "unit", "modifiers"];

const createKnown = (): WeakMap<object, BusRecord[]> => new WeakMap();

/** The output buses of all the sounds that an event, an action or a node could play. */
export function routesOf(engine: Engine, root: Walked | object): BusRecord[] {
  const known = engine.use(createKnown);
  if (known.has(root)) return known.get(root)!;
  const buses = new Set<BusRecord>();
  const reached = new Set<Walked>([root]);
  // Each kind of container keeps its children in a shape of its own.
  for (const record of reached) {
    if (record.kind === "node" && record.bus) buses.add(record.bus);
    for (const [key, value] of Object.entries(record)) {
      if (value && typeof value === "object" && !NOT_PLAYED.includes(key)) reached.add(value);
    }
  }
  // An event whose code is on the way has none yet.
  if (buses.size) known.set(root, [...buses]);
  return [...buses];
}

export function routesOfPlayback(playback: Playback): BusRecord[] {
  return playback instanceof Voice ? [playback.node.bus] : routesOf(playback.engine, playback.node);
}

import { Stages, type Engine } from "../../engine/index.ts";
import type { Conductor } from "./conductor.ts";

/** States change first, so that nothing starts which the change would have replaced. */
const RIDERS = ["states", "plans"] as const;

/** All the music of one engine. */
interface Music {
  readonly conductors: Set<Conductor>;
  /** Optional units, which take part in every update before anything starts or stops. */
  readonly riders: Stages<typeof RIDERS, (conductor: Conductor) => void>;
}

const pollOne = (conductor: Conductor): void => conductor.poll();

function createMusic(engine: Engine): Music {
  const conductors = new Set<Conductor>();
  const poll = (): void => conductors.forEach(pollOne);
  // A value that is ramped or computed changes between blocks, and is never stored.
  engine.observe({ beforeBlock: poll, valueChanged: poll });
  return { conductors, riders: new Stages(RIDERS) };
}

export function musicOf(engine: Engine): Music {
  return engine.use(createMusic);
}

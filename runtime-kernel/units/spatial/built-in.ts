import { BLOCK_FRAMES } from "../../engine/index.ts";
import type { Emitter, Engine, Subject, SyncRecord } from "../../engine/index.ts";
import type { BuiltInSettings, Measure } from "../../link/spatial/built-in-parameter.ts";
import { rampStep } from "../syncs/ramping.ts";
import { sceneOf, type Placement, type Scene } from "./scene.ts";
import { DEGREES } from "./spot.ts";

type BuiltIn = SyncRecord & BuiltInSettings;

/** How often emitters on which nothing plays are let go. */
const SWEEP_BLOCKS = 64;

/** The built-in parameters that something on one emitter has read. */
interface Watch {
  readonly emitter: Emitter;
  readonly readings: { readonly sync: BuiltIn; value: number }[];
  playing: boolean;
}

function measured(measure: Measure, placement: Placement, { walls }: Scene): number {
  const { nearest, scale, obstacles } = placement;
  switch (measure) {
    case "distance":
      return nearest.distance / scale;
    case "azimuth":
    case "elevation":
    case "emitterCone":
      return nearest[measure] * DEGREES;
    case "listenerCone":
      return Math.acos(Math.cos(nearest.azimuth) * Math.cos(nearest.elevation)) * DEGREES;
    default:
      return Math.max(obstacles?.[measure] ?? 0, walls?.amountOf(measure, nearest) ?? 0);
  }
}

/** Each block it stores the values, so that whatever follows a parameter hears of a change. */
function createWatches(engine: Engine): Map<Emitter, Watch> {
  const watches = new Map<Emitter, Watch>();
  const scene = sceneOf(engine);
  const seconds = BLOCK_FRAMES / engine.sampleRate;

  const step = ({ emitter, readings }: Watch): void => {
    const placement = scene.measure(emitter, scene.listenerOf(emitter));
    for (const reading of readings) {
      const { sync } = reading;
      const target = measured(sync.measure, placement, scene);
      reading.value = sync.ramp ? rampStep(sync.ramp, reading.value, target, seconds) : target;
      engine.store(sync, reading.value, emitter);
    }
  };
  const sweep = (): void => {
    for (const { emitter } of engine.events) {
      const watch = watches.get(emitter);
      if (watch) watch.playing = true;
    }
    for (const watch of watches.values()) {
      if (!watch.playing) watches.delete(watch.emitter);
      watch.playing = false;
    }
  };
  engine.observe({
    beforeBlock: () => {
      if (engine.now % (SWEEP_BLOCKS * BLOCK_FRAMES) === 0) sweep();
      watches.forEach(step);
    },
  });
  return watches;
}

/** A bus has no emitter, so it reads the global value. A ramp begins at the first reading. */
export function read(sync: BuiltIn, subject: Subject | undefined, engine: Engine): number {
  const emitter = subject?.emitter;
  if (!emitter) return engine.stored(sync);
  const scene = sceneOf(engine);
  const placement = scene.measure(emitter, scene.listenerOf(emitter));
  const value = measured(sync.measure, placement, scene);

  const watches = engine.use(createWatches);
  if (!watches.has(emitter)) watches.set(emitter, { emitter, readings: [], playing: false });
  const { readings } = watches.get(emitter)!;
  for (const reading of readings) {
    if (reading.sync.key === sync.key) return sync.ramp ? reading.value : value;
  }
  readings.push({ sync, value });
  return value;
}

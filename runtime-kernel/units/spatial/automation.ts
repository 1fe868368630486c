import {
  restingAxes,
  type Engine,
  type Listener,
  type Playback,
  type Voice,
} from "../../engine/index.ts";
import { AHEAD, RIGHT, UP, type Axes } from "./axes.ts";
import type { Positioning } from "./hearing.ts";
import { PathOrder, PathRun } from "./path-run.ts";
import type { Mover } from "./positioner.ts";
import { sceneOf } from "./scene.ts";
import { Spot } from "./spot.ts";

interface Journey {
  readonly run: PathRun;
  /** The listener's axes when it began. */
  readonly startAxes: Axes;
}

interface Automations {
  /** By the ID of the node or bus that holds the paths. */
  readonly orders: Map<number, PathOrder>;
  readonly journeys: WeakMap<Playback, Map<number, Journey>>;
  readonly moving: Set<Voice>;
}

function markStale(voice: Voice): void {
  voice.stale = true;
}

function createAutomations(engine: Engine): Automations {
  const moving = new Set<Voice>();
  engine.observe({ beforeBlock: () => moving.forEach(markStale) });
  return { orders: new Map(), journeys: new WeakMap(), moving };
}

/** What one Play action started, of which this voice is part. */
function playOf(voice: Voice): Playback {
  let playback: Playback = voice;
  while (playback.parent && playback.parent !== voice.event) playback = playback.parent;
  return playback;
}

function journeyOf(
  { id, automation }: Positioning,
  traveller: Playback,
  listener: Listener,
): Journey {
  const { engine } = traveller;
  const { orders, journeys } = engine.use(createAutomations);
  if (!orders.has(id)) orders.set(id, new PathOrder());
  if (!journeys.has(traveller)) journeys.set(traveller, new Map());
  const own = journeys.get(traveller)!;
  if (!own.has(id)) {
    const run = new PathRun(engine, automation!, orders.get(id)!, traveller.clock.now);
    own.set(id, { run, startAxes: listener.axes.slice() });
  }
  return own.get(id)!;
}

/** The sounds of one play share a journey, unless each is to have a path of its own. */
export function follow(record: Positioning, voice: Voice): Mover {
  const { engine } = voice;
  const { relativeTo, size, continuous, newPathForEachSound, holdListenerOrientation } =
    record.automation!;
  const traveller = newPathForEachSound && !continuous ? voice : playOf(voice);
  const { run, startAxes } = journeyOf(record, traveller, voice.listener);
  const { moving } = engine.use(createAutomations);
  moving.add(voice);
  voice.cleanUps.push(() => moving.delete(voice));

  const resting = restingAxes(sceneOf(engine).leftHanded);
  const atListener = [new Spot()];
  const moved: Spot[] = [];
  return (emitterSpots, listener) => {
    atListener[0].axes = holdListenerOrientation ? startAxes : listener.axes;
    run.advance(traveller.clock.now);
    const right = size * (run.point[0] + engine.value(record, "positionX", voice));
    const up = size * (run.point[1] + engine.value(record, "positionY", voice));
    const ahead = size * (run.point[2] + engine.value(record, "positionZ", voice));

    const origins = relativeTo === "listener" ? atListener : emitterSpots;
    moved.length = origins.length;
    for (let index = 0; index < origins.length; index++) {
      const origin = origins[index];
      const from = origin.position ?? listener.position;
      const axes = origin.axes ?? resting;
      const spot = (moved[index] ??= new Spot(new Float64Array(3)));
      for (let axis = 0; axis < 3; axis++) {
        spot.position![axis] =
          from[axis] +
          right * axes[RIGHT + axis] +
          up * axes[UP + axis] +
          ahead * axes[AHEAD + axis];
      }
      spot.axes = origins === atListener ? undefined : origin.axes;
      spot.measure(listener, origin.position && listener.probe?.position);
    }
    return moved;
  };
}

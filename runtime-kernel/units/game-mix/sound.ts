import { Sampler, type Engine, type PlayingEvent } from "../../engine/index.ts";
import type { PlaySettings, SoundShape } from "../../host/game-mix/sounds.ts";
import { playOwn, type LiveRouting } from "./own-voice.ts";

type Settings = Omit<PlaySettings, "routing"> & { readonly routing: LiveRouting };

interface Held {
  readonly shape: SoundShape;
  readonly samples: Float32Array[];
  /** Oldest first. */
  readonly posts: Set<PlayingEvent>;
}

/** By the ID of each sound's event. */
const createHeld = (): Map<number, Held> => new Map();

/** The one action of a sound's event. */
export function act({ settings }: { settings: Settings }, event: PlayingEvent): void {
  const { engine } = event;
  const held = engine.use(createHeld).get(event.record.id);
  if (!held) {
    engine.report("WARN_SOUND_DISPOSED", "It is disposed of, or is another engine's.", event);
    return event.stop(0, undefined, "refused");
  }
  const { shape, samples, posts } = held;
  const { routing, loop, startFrame, seconds, maxInstances } = settings;
  const sounding = [...posts].filter(({ stopping }) => !stopping);
  while (maxInstances && sounding.length >= maxInstances) sounding.shift()!.stop();
  posts.add(event);
  event.cleanUps.push(() => posts.delete(event));

  const loops = loop ? 0 : 1;
  playOwn(event, routing, loops, (voice) => {
    const sampler = (voice.sampler = new Sampler(engine, { ...shape, loop }, loops));
    sampler.chunk = samples;
    sampler.position = startFrame;
    if (seconds === undefined) return sampler;
    // A timer stands still while the voice is paused.
    const stop = (): void => voice.stop(0, undefined, "finished");
    engine.scheduler.add(engine.now + engine.frames(seconds), stop, voice.timers);
    return sampler;
  });
}

/** A post with settings of its own. */
export function perform(event: PlayingEvent, settings: Settings): void {
  act({ settings }, event);
}

const OPERATIONS = {
  hold(engine: Engine, id: number, shape: SoundShape, samples: Float32Array[]): void {
    engine.use(createHeld).set(id, { shape, samples, posts: new Set() });
  },

  free(engine: Engine, id: number): void {
    const held = engine.use(createHeld);
    for (const event of held.get(id)?.posts ?? []) event.stop();
    held.delete(id);
  },
};

export function command(engine: Engine, name: keyof typeof OPERATIONS, ...values: never[]): void {
  (OPERATIONS[name] as (engine: Engine, ...values: never[]) => void)(engine, ...values);
}

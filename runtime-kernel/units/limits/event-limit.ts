import type { Emitter, Live, PlayingEvent } from "../../engine/index.ts";
import type { ActionRecord, Engine } from "../../engine/index.ts";
import type { EventLimitSettings } from "../../link/limits/event-limit.ts";

type Limit = Live<EventLimitSettings>;

interface Posts {
  /** The frame of the last post that was let through. */
  last: number;
  /** One entry a post. A post made by Post Event runs inside the event that made it. */
  playing: PlayingEvent[];
}

/** By level, so that an emitter's are freed with it, and then by event ID. */
function createPosts(): WeakMap<Emitter | Engine, Map<number, Posts>> {
  return new WeakMap();
}

function postsOf({ id, global }: Limit, { engine, emitter }: PlayingEvent): Posts {
  const levels = engine.use(createPosts);
  const level = global ? engine : emitter;
  if (!levels.has(level)) levels.set(level, new Map());
  const byEvent = levels.get(level)!;
  if (!byEvent.has(id)) byEvent.set(id, { last: -Infinity, playing: [] });
  return byEvent.get(id)!;
}

/** Whether anything that the limited actions started in `event` is still playing or waiting. */
function isPlaying(limit: Limit, event: PlayingEvent): boolean {
  if (event.closed) return false;
  if (event.record.id === limit.id) return true;
  const actions: readonly ActionRecord[] = limit.actions;
  return (
    [...event.children].some((child) => actions.some(({ node }) => node === child.node)) ||
    [...event.tasks].some(({ action }) => action && actions.includes(action))
  );
}

export function act(limit: Limit, event: PlayingEvent): void {
  const { engine } = event;
  const { instances = Infinity, cooldown = 0 } = limit;
  const posts = postsOf(limit, event);
  posts.playing = posts.playing.filter((other) => isPlaying(limit, other));

  const cooling = engine.now - posts.last < engine.frames(cooldown);
  if (cooling || posts.playing.length >= instances) {
    engine.explain(event, cooling ? { cooldown } : { instances });
    event.reason = "refused";
    return;
  }
  posts.last = engine.now;
  if (limit.instances) posts.playing.push(event);
  event.perform({ ...event.record, id: limit.id, actions: limit.actions });
}

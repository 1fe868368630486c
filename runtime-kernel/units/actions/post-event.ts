import { BLOCK_FRAMES, type Live, type PlayingEvent, type Task } from "../../engine/index.ts";
import type { PostEventSettings } from "../../link/actions/post-event.ts";

/** The most events that one playing event may post in a block, or have waiting on a delay. */
const MAX_POSTS = 256;

/** The posts that descend from one post by the game. */
interface Chain {
  /** The IDs of the events whose actions are being performed, outermost first. */
  readonly performing: number[];
  block: number;
  postsInBlock: number;
  /** It multiplied past the limit, so it posts nothing more. */
  halted?: boolean;
}

const createChains = (): WeakMap<PlayingEvent, Chain> => new WeakMap();

function chainOf(source: PlayingEvent): Chain {
  const chains = source.engine.use(createChains);
  if (!chains.has(source)) chains.set(source, { performing: [], block: 0, postsInBlock: 0 });
  return chains.get(source)!;
}

function multipliesPastLimit(chain: Chain, source: PlayingEvent): boolean {
  const block = Math.floor(source.engine.now / BLOCK_FRAMES);
  chain.postsInBlock = block === chain.block ? chain.postsInBlock + 1 : 1;
  chain.block = block;
  return chain.postsInBlock > MAX_POSTS || waitingPosts(source).length > MAX_POSTS;
}

function waitingPosts({ tasks }: PlayingEvent): Task[] {
  return [...tasks].filter(({ action }) => action && "event" in action);
}

/** The posted event's actions join the playing event, so its handle stops them and waits for them. */
export function act({ event, delay }: Live<PostEventSettings>, source: PlayingEvent): void {
  const chain = chainOf(source);
  const { performing } = chain;
  const warn = (cause: string): void =>
    source.engine.report("WARN_EVENT_CYCLE", `${event.name} was not posted: ${cause}`, source);
  if (chain.halted) return;
  if (multipliesPastLimit(chain, source)) {
    chain.halted = true;
    for (const task of waitingPosts(source)) source.tasks.delete(task);
    return warn(`Post Event actions multiplied past ${MAX_POSTS}, so all were cancelled.`);
  }

  const depth = performing.length;
  if (!depth && !delay) performing.push(source.record.id);
  if (performing.includes(event.id)) warn("it leads back to itself with no delay.");
  else {
    performing.push(event.id);
    source.run(() => source.perform(event));
  }
  performing.length = depth;
}

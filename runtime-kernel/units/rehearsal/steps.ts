import type { Engine } from "../../engine/index.ts";

/** It yields before it has called much that is new. */
export type Steps<Result = void> = Generator<unknown, Result, void>;

const createQueue = (): Steps[] => [];

/** Takes one step after each block, once those that were begun earlier are done. */
export function takeSteps(engine: Engine, steps: Steps): void {
  const queue = engine.use(createQueue);
  if (queue.push(steps) > 1) return;
  const stop = engine.observe({
    afterBlock: () => {
      if (queue[0].next().done) queue.shift();
      if (!queue.length) stop();
    },
  });
}

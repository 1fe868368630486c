import type { ActionRecord } from "./interface.ts";

export interface Task {
  frame: number;
  readonly run: () => void;
  /** The task runs only if it is still in this set when it falls due: delete it to cancel. */
  readonly owner: Set<Task>;
  /** The delayed action that it performs, which Stop and Pause can match. */
  action?: ActionRecord;
}

/** Runs tasks on their exact frame, and those of one frame in the order they were added. */
export class Clock {
  /** Latest first, so that the next one pops off the end. */
  readonly queue: Task[] = [];

  /** The frame of the next task. */
  get next(): number {
    return this.queue.at(-1)?.frame ?? Infinity;
  }

  add(frame: number, run: () => void, owner = new Set<Task>()): Task {
    const tasks = this.queue;
    const task = { frame, run, owner };
    let index = tasks.length;
    while (index && tasks[index - 1].frame <= frame) index--;
    tasks.splice(index, 0, task);
    owner.add(task);
    return task;
  }

  readonly runNext = (): void => {
    const task = this.queue.pop()!;
    if (task.owner.delete(task)) task.run();
  };
}

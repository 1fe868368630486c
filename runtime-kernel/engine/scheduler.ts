import type { Engine } from "./engine.ts";
import type { ActionRecord } from "./interface.ts";
import { removeFrom } from "./lists.ts";

export interface Task {
  /** Infinity while it is parked. */
  frame: number;
  readonly run: () => void;
  /** The task runs only if it is still in this group when it falls due: delete it to cancel. */
  readonly group: TaskGroup;
  /** The delayed action that it performs, which Stop and Pause can match. */
  action?: ActionRecord;
  /** While it is parked, the wait that it has left. */
  framesLeft?: number;
}

export interface TaskGroup extends Set<Task> {
  /** Its tasks are parked, and so is each that is added. */
  parked?: boolean;
}

/** Runs tasks on their exact frame, and those of one frame in the order they were added. */
export class Scheduler {
  /** Latest first, so that the next one pops off the end. */
  readonly queue: Task[] = [];
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** The frame of the next task. */
  get next(): number {
    return this.queue.at(-1)?.frame ?? Infinity;
  }

  add(frame: number, run: () => void, group: TaskGroup = new Set()): Task {
    const task = { frame, run, group };
    this.#enqueue(task);
    group.add(task);
    if (group.parked) this.park(task);
    return task;
  }

  /** Takes a task out of time, until `restore` puts it back with the wait that it had left. */
  park(task: Task): void {
    if (!removeFrom(this.queue, task)) return;
    task.framesLeft = task.frame - this.#engine.now;
    task.frame = Infinity;
  }

  restore(task: Task): void {
    if (task.framesLeft === undefined) return;
    task.frame = this.#engine.now + task.framesLeft;
    task.framesLeft = undefined;
    this.#enqueue(task);
  }

  readonly runNext = (): void => {
    const task = this.queue.pop()!;
    if (task.group.delete(task)) task.run();
  };

  #enqueue(task: Task): void {
    const { queue } = this;
    let index = queue.length;
    while (index && queue[index - 1].frame <= task.frame) index--;
    queue.splice(index, 0, task);
  }
}

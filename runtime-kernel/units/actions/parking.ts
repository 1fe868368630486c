import type { Engine, Task } from "../../engine/index.ts";

/** Takes tasks off the clock, and puts the same objects back with the wait that they had left. */
export class Parking {
  readonly #engine: Engine;
  readonly #framesLeft = new WeakMap<Task, number>();
  /** Sets whose tasks are parked as they are added. */
  readonly #closed = new WeakSet<Set<Task>>();

  constructor(engine: Engine) {
    const { clock } = (this.#engine = engine);
    const add = clock.add.bind(clock);
    clock.add = (frame, run, owner) => {
      const task = add(frame, run, owner);
      if (this.#closed.has(task.owner)) this.park(task);
      return task;
    };
  }

  park(task: Task): void {
    const { clock, now } = this.#engine;
    const index = clock.queue.indexOf(task);
    if (index < 0) return;
    clock.queue.splice(index, 1);
    this.#framesLeft.set(task, task.frame - now);
    task.frame = Infinity;
  }

  restore(task: Task): void {
    const { clock, now } = this.#engine;
    const framesLeft = this.#framesLeft.get(task);
    if (framesLeft === undefined) return;
    this.#framesLeft.delete(task);
    task.frame = now + framesLeft;
    // The clock finds the place, and the task takes it.
    clock.queue[clock.queue.indexOf(clock.add(task.frame, task.run))] = task;
  }

  parkAll(tasks: Set<Task>): void {
    this.#closed.add(tasks);
    for (const task of tasks) this.park(task);
  }

  restoreAll(tasks: Set<Task>): void {
    this.#closed.delete(tasks);
    for (const task of tasks) this.restore(task);
  }
}

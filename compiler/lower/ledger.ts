import type { Problem } from "./code/head.ts";

/** Every problem that has been found, each charged to the work that was under way. */
export class Ledger {
  /** Each distinct one once, in the order found. */
  readonly problems = new Map<string, Problem>();
  #account = new Set<Problem>();

  raise(problem: Problem): void {
    const key = problem.diagnostic.code + problem.diagnostic.message;
    if (!this.problems.has(key)) this.problems.set(key, problem);
    this.#account.add(this.problems.get(key)!);
  }

  /** Charges the present work with problems that were found earlier. */
  charge(problems: Iterable<Problem>): void {
    for (const problem of problems) this.#account.add(problem);
  }

  /** Does some work, whose problems go to `account`. */
  charging<Value>(account: Set<Problem>, work: () => Value): Value {
    const outer = this.#account;
    this.#account = account;
    const value = work();
    this.#account = outer;
    return value;
  }
}

import type { Problem } from "../code/head.ts";
import type { Support } from "./support.ts";

/** What one cause costs a title. */
export interface Losses {
  cause: string;
  /** The names of the events that play nothing. */
  silent: string[];
  /** Of the others, those that lose a sound or an action. */
  losingSound: string[];
  /** Of the rest, those that lose an effect, a curve or a setting. */
  losingEffect: string[];
  /** All that is heard loses an effect, and so no event is listed for it. */
  titleWide: boolean;
}

export function noLosses(cause: string): Losses {
  return { cause, silent: [], losingSound: [], losingEffect: [], titleWide: false };
}

/** Counts each event once for each cause, under the worst that the cause does to it. */
export class LossTally {
  readonly byCause = new Map<string, Losses>();

  constructor(titleWide: Iterable<Problem>) {
    for (const { diagnostic } of titleWide) this.#of(diagnostic.cause!).titleWide = true;
  }

  add(name: string, support: Support, problems: Problem[]): void {
    for (const cause of new Set(problems.map(({ diagnostic }) => diagnostic.cause!))) {
      const { silent, losingSound, losingEffect } = this.#of(cause);
      const losesSound = problems.some(
        ({ diagnostic, loses }) => diagnostic.cause === cause && loses === "sound",
      );
      if (!losesSound) losingEffect.push(name);
      else (support === "none" ? silent : losingSound).push(name);
    }
  }

  #of(cause: string): Losses {
    if (!this.byCause.has(cause)) this.byCause.set(cause, noLosses(cause));
    return this.byCause.get(cause)!;
  }
}

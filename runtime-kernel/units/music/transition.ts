import type { Timing } from "../../link/music/shapes.ts";
import { ruleFor, type Chain } from "./chain.ts";
import { exitAt, onsetOf, TOLERANCE, type Exit } from "./edges.ts";
import { entryPosition } from "./entry-position.ts";
import type { Part } from "./part.ts";
import type { RuleRecord } from "./records.ts";
import { anchor, nextSpan, syncPointIn, type Span } from "./span.ts";

/** After this many segments with no sync point, the exit cue is used. */
const MAX_SEGMENTS_SEARCHED = 64;

const EXIT_CUE: Timing = { at: "exitCue" };

export interface Plan {
  readonly exit: Exit;
  /** The transition segment, if there is one, and the destination. */
  readonly parts: Part[];
  /** When it can first be heard, after which it cannot be reverted. */
  readonly onset: number;
  /** Whether the source still runs as it did when this was planned. */
  holds(): boolean;
}

/** The way from a switch container's present part to one destination. */
export class Transition {
  readonly #chain: Chain;
  readonly #rules?: readonly RuleRecord[];
  readonly #create: () => Part;
  /** By the place jumped to. They are kept, so that planning again makes the same choices. */
  readonly #destinations = new Map<RuleRecord["jumpTo"], Part>();
  readonly #chance: number;

  constructor(chain: Chain, rules: readonly RuleRecord[] | undefined, create: () => Part) {
    this.#chain = chain;
    this.#rules = rules;
    this.#create = create;
    this.#chance = chain.conductor.engine.random();
  }

  /** Finds the first sync point that leaves time for everything to begin at `start` or later. */
  plan(start: number): Plan {
    const chain = this.#chain;
    const source = chain.parts.at(-1)!;
    // A source that has yet to become active is heard for at least a frame.
    const floor = source.entry.sync + 1;
    const first = chain.spanAt(Math.max(chain.conductor.now + TOLERANCE, source.entry.sync));
    let span = first;
    for (let searched = 0; ; searched++) {
      if (searched === MAX_SEGMENTS_SEARCHED) span = first;
      const plan = this.#planIn(span, start, floor, searched >= MAX_SEGMENTS_SEARCHED);
      if (plan) return plan;
      // Segments too short for the fades: the last one searched is left, with the fades cut short.
      if (searched > 2 * MAX_SEGMENTS_SEARCHED)
        return this.#planIn(span, -Infinity, span.end, true, start)!;
      span = nextSpan(chain, span)!;
    }
  }

  #destination(jumpTo?: RuleRecord["jumpTo"]): Part {
    if (!this.#destinations.has(jumpTo)) {
      const part = this.#create();
      if (jumpTo) part.jump(jumpTo);
      this.#destinations.set(jumpTo, part);
    }
    return this.#destinations.get(jumpTo)!;
  }

  #planIn(
    span: Span,
    start: number,
    floor: number,
    usesExitCue: boolean,
    notBefore = start,
  ): Plan | undefined {
    const chain = this.#chain;
    const { conductor } = chain;
    const source = span.stamp;
    const rule = ruleFor(this.#rules, source?.node, this.#destination().first());
    const part = this.#destination(rule.jumpTo);
    const destination = part.first();
    const timing = (!usesExitCue && rule.exit) || EXIT_CUE;
    // Nothing has no sound to fade out.
    const edges = source || span.start > conductor.now ? rule : {};
    const fadeLead = -onsetOf(exitAt(conductor, 0, edges, false));

    for (let earliest = Math.max(start + fadeLead, floor); ;) {
      const sync = floor === span.end ? floor : syncPointIn(span, timing, earliest);
      if (sync === undefined) return undefined;
      const position =
        destination &&
        entryPosition(conductor, rule, { source, sync, destination, chance: this.#chance });
      // The very first start waits for its media instead of looking ahead.
      const lead = chain.leadOf(rule, part, conductor.started, position);
      if (sync - lead < start - TOLERANCE) {
        if (floor === span.end) return undefined;
        earliest = Math.max(start + lead, sync + 1);
        continue;
      }
      const left = chain.spanAt(sync - TOLERANCE).stamp;
      const atExitCue = !left || Math.abs(left.exitTime - sync) <= TOLERANCE;
      const exit = exitAt(conductor, sync, edges, atExitCue);
      const parts = chain.link(rule, sync, part, position);
      const onset = Math.max(
        Math.min(onsetOf(exit), ...parts.map(({ entry }) => onsetOf(entry))),
        notBefore,
      );
      const leg = chain.parts.at(-1)!;
      const holds = anchor({ spanAt: (time) => chain.spanOf(leg, time) }, span, sync);
      return { exit, parts, onset, holds };
    }
  }
}

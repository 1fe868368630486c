import type { Edges, Timing } from "../../link/music/shapes.ts";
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
    const { now } = chain.conductor;
    const first = chain.spanAt(Math.max(now + TOLERANCE, chain.parts.at(-1)!.entry.sync));
    let span = first;
    for (const timing of [undefined, EXIT_CUE]) {
      span = first;
      for (let searched = 0; searched < MAX_SEGMENTS_SEARCHED; searched++) {
        const sync = this.#syncIn(span, start, timing);
        if (sync !== undefined) return this.#join(span, sync, start);
        span = nextSpan(chain, span)!;
      }
    }
    // The segments are too short for the fades, which are joined part-way.
    return this.#join(span, Math.max(span.start, start), start);
  }

  #destination(jumpTo?: RuleRecord["jumpTo"]): Part {
    if (!this.#destinations.has(jumpTo)) {
      const part = this.#create();
      if (jumpTo) part.jump(jumpTo);
      this.#destinations.set(jumpTo, part);
    }
    return this.#destinations.get(jumpTo)!;
  }

  /** The rule is chosen before any jump, by the segment that the destination would start with. */
  #ruleIn({ stamp }: Span): RuleRecord {
    return ruleFor(this.#rules, stamp?.node, this.#destination().first());
  }

  /** Nothing has no sound to fade out, unless it has yet to begin. */
  #exitEdges(span: Span, rule: RuleRecord): Edges {
    return span.stamp || span.start > this.#chain.conductor.now ? rule : {};
  }

  #positionAt({ stamp: source }: Span, rule: RuleRecord, sync: number): number | undefined {
    const destination = this.#destination(rule.jumpTo).first();
    const { conductor } = this.#chain;
    const chance = this.#chance;
    return destination && entryPosition(conductor, rule, { source, sync, destination, chance });
  }

  #syncIn(span: Span, start: number, timing?: Timing): number | undefined {
    const chain = this.#chain;
    const { conductor } = chain;
    const rule = this.#ruleIn(span);
    const part = this.#destination(rule.jumpTo);
    const fadeLead = -onsetOf(exitAt(conductor, 0, this.#exitEdges(span, rule), false));
    // A source that has yet to become active is heard for at least a frame.
    let earliest = Math.max(start + fadeLead, chain.parts.at(-1)!.entry.sync + 1);
    for (;;) {
      const sync = syncPointIn(span, timing ?? rule.exit ?? EXIT_CUE, earliest);
      if (sync === undefined) return undefined;
      // The very first start waits for its media instead of looking ahead.
      const lead = chain.leadOf(rule, part, conductor.started, this.#positionAt(span, rule, sync));
      if (sync - lead >= start - TOLERANCE) return sync;
      earliest = Math.max(start + lead, sync + 1);
    }
  }

  #join(span: Span, sync: number, start: number): Plan {
    const chain = this.#chain;
    const source = chain.parts.at(-1)!;
    const rule = this.#ruleIn(span);
    const left = chain.spanAt(sync - TOLERANCE).stamp;
    const atExitCue = !left || Math.abs(left.exitTime - sync) <= TOLERANCE;
    const exit = exitAt(chain.conductor, sync, this.#exitEdges(span, rule), atExitCue);
    const position = this.#positionAt(span, rule, sync);
    const parts = chain.link(rule, sync, this.#destination(rule.jumpTo), position);
    const onset = Math.min(onsetOf(exit), ...parts.map(({ entry }) => onsetOf(entry)));
    const holds = anchor({ spanAt: (time) => chain.spanOf(source, time) }, span, sync);
    return { exit, parts, onset: Math.max(onset, start), holds };
  }
}

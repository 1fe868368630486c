import { entryAt, exitAt, onsetOf, type Entry, type Exit } from "./edges.ts";
import { Part } from "./part.ts";
import type { RuleRecord, SegmentRecord } from "./records.ts";
import type { Span } from "./span.ts";
import { Stamp } from "./stamp.ts";

function names(ids: readonly number[] | undefined, segment?: SegmentRecord): boolean {
  return !ids || ids.some((id) => id === (segment?.id ?? 0) || segment?.ancestors?.includes(id));
}

/** The last rule that names both segments, or ancestors of them. No segment is nothing. */
export function ruleFor(
  rules: readonly RuleRecord[] | undefined,
  source?: SegmentRecord,
  destination?: SegmentRecord,
): RuleRecord {
  const matches = (rule: RuleRecord): boolean =>
    names(rule.sources, source) && names(rule.destinations, destination);
  return rules?.findLast(matches) ?? PLAIN_RULE;
}

const PLAIN_RULE: RuleRecord = {};

/** A container: its parts are active one after another. */
export class Chain extends Part {
  /** No part will be added. */
  complete = false;

  override spanAt(time: number): Span {
    const { parts } = this;
    const index = parts.findLastIndex(({ entry }) => entry.sync <= time);
    const end = parts[index + 1]?.entry.sync ?? Infinity;
    if (index < 0) return { owner: this, start: -Infinity, end };
    const span = this.spanOf(parts[index], time);
    return span.end > end ? { ...span, end } : span;
  }

  spanOf(part: Part, time: number): Span {
    return part.spanAt(time);
  }

  /** The entry of its first part, which its own fade covers. */
  get innerEntry(): Entry {
    return { ...this.entry, fade: undefined };
  }

  /**
   * Lays out what a rule puts at a sync point: its transition segment if it has one, and then the
   * destination. `position` is where that is entered, if not at its entry cue.
   */
  link(rule: RuleRecord, sync: number, destination: Part, position?: number): Part[] {
    const { conductor } = this;
    const linked = [destination];
    if (rule.bridge) {
      const bridge = new Stamp(rule.bridge.segment as SegmentRecord, conductor, this);
      bridge.place(entryAt(conductor, sync, bridge.node, rule.bridge));
      sync = bridge.exitTime;
      bridge.exit = exitAt(conductor, sync, rule.bridge, true);
      linked.unshift(bridge);
    }
    destination.place(entryAt(conductor, sync, destination.first(), rule, position));
    return linked;
  }

  /** How long before its sync point a rule needs to begin, on the destination's side. */
  leadOf(rule: RuleRecord, destination: Part, looksAhead: boolean, position?: number): number {
    const onsets = this.link(rule, 0, destination, position).flatMap((part) => {
      const lookAhead = looksAhead ? this.conductor.frames(part.first()?.lookAhead) : 0;
      const edges: (Entry | Exit)[] = part.exit ? [part.entry, part.exit] : [part.entry];
      return [part.entry.from - lookAhead, ...edges.map(onsetOf)];
    });
    return -Math.min(0, ...onsets);
  }

  override advance(): void {
    const { conductor, parts, leaving } = this;
    for (const part of parts) part.update();
    while (parts.length > 1 && parts[0].done && parts[1].entry.sync < conductor.now - 1) {
      parts.shift();
    }
    const left = !!leaving && conductor.due(leaving.sync);
    if ((this.complete || left) && parts.every(({ done }) => done)) this.finish();
  }
}

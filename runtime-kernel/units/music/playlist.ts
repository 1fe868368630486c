import { BLOCK_FRAMES, type Live, type NodeRecord } from "../../engine/index.ts";
import type { MusicPlaylistSettings } from "../../link/music/playlist.ts";
import { Chain, ruleFor } from "./chain.ts";
import type { Conductor } from "./conductor.ts";
import { exitAt, onsetOf, TOLERANCE, type Entry } from "./edges.ts";
import { Part } from "./part.ts";
import { contains, walk } from "./playlist-walk.ts";
import type { ItemRecord, RuleRecord, SegmentRecord } from "./records.ts";
import type { Span } from "./span.ts";
import { PREFETCH_SECONDS, Stamp } from "./stamp.ts";

export { play } from "./conductor.ts";

type PlaylistRecord = NodeRecord & Live<MusicPlaylistSettings>;

/** The most segments that are stamped ahead unasked, and the most in a row that may take no time. */
const MAX_STAMPS = 64;

/** Stamps its segments little by little, from exit cue to entry cue. */
class Playlist extends Chain {
  declare readonly node: PlaylistRecord;
  #items?: Iterator<ItemRecord>;
  /** Items that have been chosen and not stamped. */
  readonly #chosen: ItemRecord[] = [];
  #emptyInARow = 0;

  override first(): SegmentRecord | undefined {
    const stamped = this.parts.find((part) => (part as Stamp).item);
    return stamped?.first() ?? (this.#peek()?.segment as SegmentRecord | undefined);
  }

  override jump(to: NonNullable<RuleRecord["jumpTo"]>): void {
    const { engine, lastItems } = this.conductor;
    const { root, id } = this.node;
    const target = typeof to === "number" ? to : lastItems.get(id)?.id;
    if (!root || target === undefined || !contains(root, target)) return;
    this.#chosen.length = 0;
    this.#items = walk(engine, root, target, to === "afterLastPlayed");
    // After the last item comes the first.
    if (!this.#peek()) this.#items = undefined;
  }

  override place(entry: Entry): void {
    super.place(entry);
    this.#unstamp(0);
    const first = this.#choose();
    first.place(this.innerEntry);
    this.parts.push(first);
  }

  override open(): void {
    const rule = ruleFor(this.node.rules, undefined, this.first());
    const first = this.#choose();
    this.parts = this.link(rule, this.leadOf(rule, first, false), first);
  }

  override spanAt(time: number): Span {
    while (this.#canStamp && this.parts.at(-1)!.entry.sync <= time) this.#stampNext();
    return super.spanAt(time);
  }

  override break(): void {
    const time = this.conductor.now + TOLERANCE;
    const active = this.parts.findLastIndex(({ entry }) => entry.sync <= time);
    this.#unstamp(Math.max(active, 0) + 1);
    this.#end();
  }

  override advance(): void {
    const { conductor, parts } = this;
    const ahead = conductor.frames(PREFETCH_SECONDS);
    while (this.#canStamp) {
      const { entry } = parts.at(-1)!;
      const enough = parts.length > MAX_STAMPS && !conductor.due(entry.sync);
      if (entry.sync >= (this.leaving?.sync ?? Infinity)) break;
      if (enough || !conductor.due(onsetOf(entry) - ahead)) break;
      this.#stampNext();
    }
    super.advance();
  }

  get #canStamp(): boolean {
    return !this.complete && !this.parts.at(-1)!.held;
  }

  #peek(): ItemRecord | undefined {
    const { root } = this.node;
    if (root && !this.#chosen.length) {
      const next = (this.#items ??= walk(this.conductor.engine, root)).next();
      if (!next.done) this.#chosen.push(next.value);
    }
    return this.#chosen[0];
  }

  #end(): void {
    this.#chosen.length = 0;
    this.#items = [].values();
  }

  /** The next segment, or else the nothing that follows the last. */
  #choose(): Part {
    const item = this.#peek();
    this.complete = !item;
    if (!item) return new Part(this.node, this.conductor, this);
    this.#chosen.shift();
    const stamp = new Stamp(item.segment as SegmentRecord, this.conductor, this);
    stamp.item = item;
    return stamp;
  }

  #stampNext(): void {
    const { conductor, parts } = this;
    const last = parts.at(-1) as Stamp;
    const sync = Math.max(last.exitTime, last.entry.sync);
    this.#emptyInARow = sync - last.entry.sync < BLOCK_FRAMES ? this.#emptyInARow + 1 : 0;
    if (this.#emptyInARow > MAX_STAMPS) {
      const message = `Playlist ${this.node.id} was ended: over ${MAX_STAMPS} segments in a row took no time.`;
      conductor.engine.report("WARN_EMPTY_PLAYLIST", message, conductor.playback);
      this.#end();
    }
    const next = this.#choose();
    const rule = ruleFor(this.node.rules, last.node, next.first());
    last.exit = exitAt(conductor, sync, rule, true);
    parts.push(...this.link(rule, sync, next));
    for (const part of parts.slice(parts.indexOf(last))) {
      (part as Stamp).onMove = () => this.#unstamp(parts.indexOf(part) + 1);
    }
  }

  /** Takes back the stamps from an index on. Their items will be stamped again. */
  #unstamp(index: number): void {
    const removed = this.parts.splice(index);
    for (const part of removed) part.drop();
    this.#chosen.unshift(...removed.flatMap((part) => (part as Stamp).item ?? []));
    this.#emptyInARow = 0;
    if (removed.length) this.complete = false;
    if (removed.length && index) this.parts[index - 1].exit = undefined;
  }
}

export function createPart(node: PlaylistRecord, conductor: Conductor, parent?: Part): Part {
  return new Playlist(node, conductor, parent);
}

import { BLOCK_FRAMES, type Live, type NodeRecord, type SyncRecord } from "../../engine/index.ts";
import type { MusicSwitchSettings } from "../../link/music/switch.ts";
import { resolvePath } from "../containers/decision-tree.ts";
import { Chain } from "./chain.ts";
import type { Conductor } from "./conductor.ts";
import { onsetOf, TOLERANCE, type Entry } from "./edges.ts";
import { Part } from "./part.ts";
import { unitOf, type MusicRecord, type RuleRecord, type SegmentRecord } from "./records.ts";
import type { Span } from "./span.ts";
import { Transition, type Plan } from "./transition.ts";

export { play } from "./conductor.ts";

type SwitchRecord = MusicRecord & Live<MusicSwitchSettings>;

/** The ID of the state "None", which a group is in until it is set. */
const NONE_STATE = 748895195;

/** Links its children's chains into one, as its groups change. It lives until it is stopped. */
class Switch extends Chain {
  declare readonly node: SwitchRecord;
  /** The values that it last resolved, and the child that they led to. */
  #values?: number[];
  #target?: NodeRecord;
  #opener?: Part;
  #pending?: { transition: Transition; plan: Plan };

  override first(): SegmentRecord | undefined {
    return this.#open().first();
  }

  override jump(to: NonNullable<RuleRecord["jumpTo"]>): void {
    this.#open().jump(to);
  }

  /** Under another container, that one's rule leads into its first child. */
  override place(entry: Entry): void {
    super.place(entry);
    this.parts = [this.#open()];
    this.parts[0].place(this.innerEntry);
  }

  /** At the top level it starts with a transition from nothing. */
  override open(): void {
    this.#opener = this.#create(undefined);
    this.parts = [this.#opener];
  }

  override ready(): boolean {
    return this.parent ? super.ready() : this.parts.every((part) => part.ready());
  }

  override spanOf(part: Part, time: number): Span {
    const stopped = part.playback?.stopping && part.done;
    return stopped ? { owner: this, start: part.entry.sync, end: Infinity } : part.spanAt(time);
  }

  override outdated(): boolean {
    return this.#changed() || super.outdated();
  }

  override follow(): void {
    super.follow();
    const changed = this.#changed();
    const last = this.parts.at(-1)!;
    if (changed) {
      const previous = this.#target;
      this.#resolve();
      const restarts = this.node.restarts || this.#pending?.plan.parts.at(-1)?.outdated();
      if (this.#target !== previous || restarts || last.playback?.stopping) this.#change();
    } else if (last.pending && last.outdated()) this.#change();
    if (this.#pending && !this.#pending.plan.holds()) this.#replan(this.conductor.now);
  }

  override break(): void {
    this.complete = true;
    this.#revert();
    this.parts.at(-1)!.break();
  }

  override advance(): void {
    const { conductor } = this;
    const plan = this.#pending?.plan;
    const reached = plan && plan.exit.sync < (this.leaving?.sync ?? Infinity) - TOLERANCE;
    if (reached && conductor.due(plan.onset)) {
      const onTime = conductor.frameAt(plan.onset) >= conductor.engine.now - 1;
      if (onTime && plan.parts.every((part) => part.ready())) this.#commit(plan);
      else {
        // Never off the beat: the media can come no sooner than the next block.
        const wait = onTime ? BLOCK_FRAMES - (conductor.engine.now % BLOCK_FRAMES) : 0;
        this.#replan(conductor.now + wait * conductor.speed);
        return conductor.wake();
      }
    }
    // What follows a transition segment stays open to a change of mind for longer.
    const last = this.parts.at(-1)!;
    if (!this.#pending && last.pending && conductor.due(this.#lastChance())) last.pending = false;
    super.advance();
  }

  #lastChance(): number {
    return Math.min(onsetOf(this.parts.at(-1)!.entry), onsetOf(this.parts.at(-2)!.exit!));
  }

  #changed(): boolean {
    const { groups } = this.node;
    if (this.complete || this.done) return false;
    if (!this.#values) return true;
    for (let index = 0; index < groups.length; index++) {
      if (this.#read(groups[index]) !== this.#values[index]) return true;
    }
    return false;
  }

  #read(group: SyncRecord): number {
    const { engine, playback } = this.conductor;
    return engine.read(group, playback) || (group.kind === "stateGroup" ? NONE_STATE : 0);
  }

  #resolve(): void {
    const { engine } = this.conductor;
    this.#values = this.node.groups.map((group) => this.#read(group));
    this.#target = resolvePath(engine, this.node, this.#values)?.leaf;
  }

  #create(child: NodeRecord | undefined): Part {
    const { conductor } = this;
    return child
      ? unitOf(child).createPart(child, conductor, this)
      : new Part(this.node, conductor, this);
  }

  #open(): Part {
    if (!this.#opener) {
      this.#resolve();
      this.#opener = this.#create(this.#target);
    }
    return this.#opener;
  }

  #revert(): void {
    const { parts } = this;
    this.#pending = undefined;
    while (parts.at(-1)!.pending) {
      parts.pop();
      parts.at(-1)!.exit = undefined;
    }
  }

  #change(): void {
    const target = this.#target;
    this.#revert();
    const source = this.parts.at(-1)!;
    const continues = !target || !(this.node.restarts || source.playback?.stopping);
    if (source.node === (target ?? this.node) && continues) return;
    this.#schedule(
      new Transition(this, this.node.rules, () => this.#create(target)),
      this.conductor.now,
    );
  }

  #replan(start: number): void {
    const { transition } = this.#pending!;
    this.#revert();
    this.#schedule(transition, start);
  }

  #schedule(transition: Transition, start: number): void {
    const plan = transition.plan(start);
    this.#pending = { transition, plan };
    this.parts.at(-1)!.exit = plan.exit;
    for (const part of plan.parts) {
      part.pending = true;
      this.parts.push(part);
    }
    plan.parts[0].switchedTo = true;
  }

  #commit({ parts, exit }: Plan): void {
    const { lastItems, lastPositions } = this.conductor;
    this.#pending = undefined;
    parts[0].pending = false;
    const { stamp } = this.spanAt(exit.sync - TOLERANCE);
    if (!stamp) return;
    lastPositions.set(stamp.node.id, exit.sync - stamp.origin);
    if (stamp.item) lastItems.set(stamp.parent!.node.id, stamp.item);
  }
}

export function createPart(node: SwitchRecord, conductor: Conductor, parent?: Part): Part {
  if (node.stingers) unitOf(node.stingers).install(conductor.engine);
  return new Switch(node, conductor, parent);
}

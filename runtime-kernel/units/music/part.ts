import { lineage, type NodeRecord, type Playback } from "../../engine/index.ts";
import type { Conductor } from "./conductor.ts";
import { entryAt, progressOf, TOLERANCE, type Entry, type Exit } from "./edges.ts";
import { addEnvelope } from "./envelope.ts";
import type { MusicRecord, RuleRecord, SegmentRecord } from "./records.ts";
import type { Span } from "./span.ts";

/** Keeps a playback open until `over`, and playing through the fade of a stop. */
export function holdOpen(playback: Playback, over: () => boolean): Playback {
  playback.holders.push(...lineage((playback.node as MusicRecord).bus));
  playback.continuous = true;
  playback.setPlayer({ interrupt() {}, holdsOpen: () => !over() });
  return playback;
}

/**
 * Something laid out on a conductor's timeline. It is plain data until it starts to sound. By
 * itself it is a stretch of nothing.
 */
export class Part {
  readonly conductor: Conductor;
  readonly parent?: Part;
  readonly node: NodeRecord;
  /** Those under it, earliest first. */
  parts: Part[] = [];
  entry: Entry = { sync: -Infinity, from: -Infinity };
  exit?: Exit;
  /** The exit in force: its own, unless one above comes no later. */
  leaving?: Exit;
  /** The transition that leads to it can still be reverted. */
  pending = false;
  /** A switch container's transition leads to it. */
  switchedTo = false;
  playback?: Playback;
  /** It is paused while the music around it goes on, so nothing can be laid out after it yet. */
  held = false;
  /** It will start nothing more. */
  done = false;
  #fadeOut?: Exit["fade"];

  constructor(node: NodeRecord, conductor: Conductor, parent?: Part) {
    this.node = node;
    this.conductor = conductor;
    this.parent = parent;
  }

  /** The segment that it would start with. */
  first(): SegmentRecord | undefined {
    return undefined;
  }

  /** Has it start somewhere else than at its beginning. */
  jump(_to: NonNullable<RuleRecord["jumpTo"]>): void {}

  /** Lays it out, or lays it out again if it has not sounded. */
  place(entry: Entry): void {
    this.entry = entry;
  }

  /** Lays it out as the top-level node, whose first sound is at time 0. */
  open(): void {
    const first = this.first();
    this.place(entryAt(this.conductor, this.conductor.frames(first?.entry), first));
  }

  /** Asks for the media of its start, and says whether it has come. */
  ready(): boolean {
    return this.parts[0]?.ready() ?? true;
  }

  spanAt(_time: number): Span {
    return { owner: this, start: this.entry.sync, end: Infinity };
  }

  /** Whether a group that it follows has changed. */
  outdated(): boolean {
    if (!this.done) for (const part of this.parts) if (part.outdated()) return true;
    return false;
  }

  /** Plans for any change of its groups. */
  follow(): void {
    for (const part of this.parts) if (!part.pending && !part.done) part.follow();
  }

  /** Has nothing follow the segment that is active. */
  break(): void {}

  /** Gives a playback that stands for it the controls of music. */
  control(playback: Playback): void {
    const { conductor } = this;
    playback.setPlayer({
      break: () => {
        this.break();
        conductor.wake();
      },
      seek: (...target) =>
        conductor.request(() => {
          const active = this.spanAt(conductor.now + TOLERANCE);
          (active.stamp ?? this.spanAt(active.end).stamp)?.seek(...target);
        }),
      position() {
        const { stamp } = conductor.active;
        return stamp && (conductor.now - stamp.entryTime) / conductor.frames(1);
      },
    });
  }

  update(): void {
    const { conductor, entry } = this;
    if (this.done) return;
    if (this.playback?.closed) return this.finish();
    const outer = this.parent?.leaving;
    if (outer && entry.sync >= outer.sync - TOLERANCE) {
      // What it belongs to is left before its turn, though its pre-entry may have begun.
      if (conductor.due(outer.sync)) this.drop();
      return;
    }
    const own =
      outer && this.exit && outer.sync <= this.exit.sync + TOLERANCE ? undefined : this.exit;
    this.leaving = own ?? outer;
    if (own?.fade && conductor.due(own.fade.start)) this.#fadeOut = own.fade;
    if (own && conductor.due(own.until)) return this.finish();
    if (entry.fade) conductor.due(entry.fade.end);
    this.advance();
  }

  /** Does what is due, and finishes once there is no more. */
  advance(): void {
    if (this.leaving ? this.conductor.due(this.leaving.sync) : !this.pending) this.finish();
  }

  /** Its playback, which is made when something under it first needs one. */
  sound(): Playback {
    if (this.playback) return this.playback;
    const { conductor } = this;
    const above = this.parent?.sound() ?? conductor.playback;
    // With no unit, a track's record would make a voice.
    const node = this.node.unit ? this.node : { ...this.node, unit: above.node.unit };
    const playback = holdOpen(conductor.engine.instantiate(node, above), () => this.done);
    playback.setPlayer({ pauseChanged: conductor.wake });
    playback.cleanUps.push(() => this.done || conductor.wake());
    this.control(playback);
    addEnvelope(conductor, playback, (time) => this.#gainAt(time));
    return (this.playback = playback);
  }

  /** Cuts it off on this frame. Effects' tails ring on. */
  finish(): void {
    this.done = true;
    for (const part of this.parts) part.finish();
    this.playback?.settle();
  }

  /** Takes it out of the plan. Whatever of it is already sounding is released without a click. */
  drop(): void {
    this.playback?.release();
    this.finish();
  }

  #gainAt(time: number): number {
    const fadeIn = this.entry.fade;
    const gain = fadeIn ? progressOf(fadeIn, time) : 1;
    const fadeOut = this.#fadeOut;
    return fadeOut && fadeOut.end > fadeOut.start ? gain * (1 - progressOf(fadeOut, time)) : gain;
  }
}

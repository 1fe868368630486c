import { clamp, type Engine } from "../../engine/index.ts";
import type { Conductor } from "./conductor.ts";
import { TOLERANCE, type Entry } from "./edges.ts";
import { Part } from "./part.ts";
import { unitOf, type ItemRecord, type SegmentRecord, type TrackRecord } from "./records.ts";
import type { Span } from "./span.ts";
import { prepareClips, Take } from "./take.ts";

/** Media is asked for between one and two of these ahead of its first frame. */
export const PREFETCH_SECONDS = 4;

/** Clips that begin this soon after a sync point must be ready for it to be taken. */
const READY_SECONDS = 0.25;

/** How many times each sequence track has played, by its ID. */
const createTrackSteps = (): Map<number, number> => new Map();

function chooseSubTrack(engine: Engine, { id, order, subTracks = 1 }: TrackRecord): number {
  if (order === "random") return Math.floor(engine.random() * subTracks);
  const steps = engine.use(createTrackSteps);
  const step = steps.get(id) ?? 0;
  steps.set(id, step + 1);
  return step % subTracks;
}

/** One play of a segment. Its parts are its tracks. */
export class Stamp extends Part {
  declare readonly node: SegmentRecord;
  /** The music time of the segment's start. */
  origin = 0;
  /** The playlist item that chose it. */
  item?: ItemRecord;
  /** Set by a playlist, which must lay out what follows again after a seek or a pause. */
  onMove?: () => void;
  /** The engine's frame at which a seek last left a place that was sounding. */
  jumpedAt?: number;
  #heldSince = 0;
  #sounding = false;
  /** The time up to which its clips' media has been asked for. */
  #requested = 0;

  constructor(node: SegmentRecord, conductor: Conductor, parent?: Part) {
    super(node, conductor, parent);
    for (const option of [node.stingers, node.stateDelays]) {
      if (option) unitOf(option).install(conductor.engine);
    }
  }

  get entryTime(): number {
    return this.timeOf(this.node.entry);
  }

  get exitTime(): number {
    return this.timeOf(this.node.exit);
  }

  /** The music time of a place in the segment. */
  timeOf(seconds?: number): number {
    return this.origin + this.conductor.frames(seconds);
  }

  override first(): SegmentRecord {
    return this.node;
  }

  override place(entry: Entry): void {
    super.place(entry);
    this.origin = entry.sync - (entry.position ?? this.conductor.frames(this.node.entry));
    this.#requested = entry.from;
  }

  override ready(): boolean {
    const { from, sync } = this.entry;
    return this.#prepare(from, Math.max(from, sync) + this.conductor.frames(READY_SECONDS));
  }

  override spanAt(time: number): Span {
    const start = this.entry.sync;
    const end = Math.max(this.exitTime, start);
    if (time < start) return { owner: this, start: -Infinity, end: start };
    if (this.held) return { owner: this, start, end: Infinity };
    if (time >= end) return { owner: this, start: end, end: Infinity };
    return { owner: this, stamp: this, start, end };
  }

  /** Counts from the entry cue; a fraction spans entry to exit. */
  seek(position: number, relative: boolean, snapsToCue: boolean): void {
    const { conductor } = this;
    const { entry = 0, exit, cues = [] } = this.node;
    let target = clamp(entry + position * (relative ? exit - entry : 1), 0, exit);
    if (snapsToCue) {
      const wanted = target;
      const distance = (time: number): number => Math.abs(time - wanted);
      [target] = [entry, ...cues.map(({ time }) => time)].sort((a, b) => distance(a) - distance(b));
    }
    if (this.#sounding && conductor.now > 0) this.jumpedAt = conductor.engine.now;
    for (const track of this.parts.splice(0)) track.drop();
    this.#sounding = false;
    const { now } = conductor;
    const sync = Math.min(this.entry.sync, now);
    this.place({ ...this.entry, sync, from: now, position: conductor.frames(target) - now + sync });
    this.#heldSince = now;
    this.onMove?.();
    conductor.wake();
  }

  override outdated(): boolean {
    return !this.held && super.outdated();
  }

  override follow(): void {
    this.#followPause();
    if (!this.held) super.follow();
  }

  override advance(): void {
    const { conductor, node, leaving } = this;
    this.#followPause();
    // Once the music has moved on from a paused segment, there is nothing to resume.
    if (this.held && leaving && conductor.due(leaving.sync)) this.drop();
    if (this.held || this.done) return;
    const whole = this.timeOf(Math.max(node.duration, node.exit));
    const end = leaving && !leaving.playsPostExit ? this.exitTime : whole;
    if (conductor.due(end)) return this.finish();

    const window = conductor.frames(PREFETCH_SECONDS);
    while (this.#requested < end && conductor.due(this.#requested - window)) {
      this.#prepare(this.#requested, (this.#requested += window), true);
    }
    if (!this.#sounding && conductor.due(this.entry.from)) {
      this.#sounding = true;
      // It is paused from its start under a container that is.
      if (this.sound().clock.isHalted) conductor.wake();
      this.parts = node.tracks.map((track) => this.#createTrack(track));
    }
    for (const track of this.parts) track.update();
  }

  /** The conductor is running, so a pause that is seen here is not one of the whole piece. */
  #followPause(): void {
    const paused = !!this.playback?.clock.isHalted;
    if (paused === this.held || this.done) return;
    const { now } = this.conductor;
    if (paused && now >= this.exitTime - TOLERANCE) return this.drop();
    this.held = paused;
    if (paused) {
      this.#heldSince = now;
      this.onMove?.();
    } else {
      this.origin += now - this.#heldSince;
      this.#requested += now - this.#heldSince;
    }
  }

  #createTrack(track: TrackRecord): Part {
    if (track.switching) return unitOf(track.switching).createTrack(track, this);
    const chosen = track.order && chooseSubTrack(this.conductor.engine, track);
    return new Take(track, this, this, (subTrack) => (chosen ?? subTrack) === subTrack);
  }

  /** A clip that is already sounding fetches its own media, so later windows skip it. */
  #prepare(from: number, to: number, skipsBegun = false): boolean {
    const since = skipsBegun && from > this.entry.from ? from : -Infinity;
    const clips = this.node.tracks.flatMap((track) => track.clips);
    const wanted = clips.filter(({ start }) => this.timeOf(start) >= since);
    return prepareClips(this, wanted, from, to);
  }
}

import { BLOCK_FRAMES, clamp, type Engine, type Playback } from "../../engine/index.ts";
import { musicOf } from "./music.ts";
import { holdOpen, type Part } from "./part.ts";
import { unitOf, type ItemRecord, type MusicRecord, type SegmentRecord } from "./records.ts";
import type { Span } from "./span.ts";

/**
 * One top-level instance of music. Its parts are laid out in music time: fractional frames at a
 * speed of 1, so nothing drifts. Each update does whatever has fallen due and sleeps until the
 * next such time, so a plan is changed by editing the parts, with nothing to cancel.
 */
export class Conductor {
  readonly engine: Engine;
  readonly playback: Playback;
  readonly root: Part;
  /** What plays over the root and holds the instance open: stingers. */
  readonly overlays = new Set<Part>();
  /** Where each segment was last left, and the item that each playlist was left at, by their IDs. */
  readonly lastPositions = new Map<number, number>();
  readonly lastItems = new Map<number, ItemRecord>();
  /** Waiting for the next update, and so for the music to have started. */
  readonly requests: (() => void)[] = [];
  /** Called when the whole piece comes to a standstill. */
  readonly pauseHooks: (() => void)[] = [];
  speed = 1;
  /** It has had the media for its first frame. */
  started = false;
  /** Music time, and the playback's own frame, when the speed last changed. */
  #baseTime = 0;
  #baseFrame = 0;
  #segment?: SegmentRecord;
  #wakeTime = Infinity;
  #version = -1;
  #missedUpdate = false;

  constructor(node: MusicRecord, playback: Playback) {
    this.engine = playback.engine;
    this.playback = holdOpen(playback, () => this.root.done && !this.overlays.size);
    this.root = unitOf(node).createPart(node, this);
    this.root.control(this.playback);
    this.playback.setPlayer({
      pauseChanged: () => {
        if (playback.clock.isHalted) for (const hook of this.pauseHooks) hook();
        this.wake();
      },
    });
    this.root.open();
    const { conductors } = musicOf(this.engine);
    conductors.add(this);
    playback.cleanUps.push(() => conductors.delete(this));
    this.wake();
  }

  get now(): number {
    return this.started ? this.timeAt(this.engine.now) : 0;
  }

  /** The one segment that is active, or the stretch of nothing. */
  get active(): Span {
    return this.root.spanAt(this.now + this.speed / 2);
  }

  /** Seconds as music time. */
  frames(seconds = 0): number {
    return seconds * this.engine.sampleRate;
  }

  timeAt(frame: number): number {
    return this.#baseTime + (frame - this.playback.clock.lag - this.#baseFrame) * this.speed;
  }

  /** The engine's frame that is nearest to a time. */
  frameAt(time: number): number {
    return (
      Math.round((time - this.#baseTime) / this.speed) + this.#baseFrame + this.playback.clock.lag
    );
  }

  /** Whether a time has come. If not, there will be an update when it does. */
  due(time: number): boolean {
    if (this.frameAt(time) <= this.engine.now) return true;
    this.#wakeTime = Math.min(this.#wakeTime, time);
    return false;
  }

  /** Has an update follow whatever else is done on this frame. */
  readonly wake = (): void => {
    this.#missedUpdate = !!this.playback.clock.isHalted;
    if (!this.#missedUpdate) this.#sleep(0);
  };

  request(work: () => void): void {
    this.requests.push(work);
    this.wake();
  }

  /** Wakes it if a group that it follows, or its speed, has changed. */
  poll(): void {
    const { engine, playback } = this;
    const version = engine.version + playback.emitter.version;
    if (version === this.#version && !playback.stale && !this.#missedUpdate) return;
    this.#version = version;
    playback.stale = false;
    if (this.#missedUpdate || this.root.outdated() || this.#speedNow() !== this.speed) this.wake();
  }

  #sleep(frames: number): void {
    const { playback } = this;
    playback.tasks.clear();
    if (playback.closed || frames === Infinity) return;
    playback.after(frames, () => this.engine.guard(() => this.#update(), playback));
  }

  #update(): void {
    const { engine, root, playback } = this;
    if (!this.started) {
      root.follow();
      if (!root.ready()) return this.#sleep(BLOCK_FRAMES - (engine.now % BLOCK_FRAMES));
      this.started = true;
      this.#baseFrame = playback.clock.now;
    }
    this.#wakeTime = Infinity;
    root.follow();
    this.#followSpeed();
    for (const work of this.requests.splice(0)) work();
    for (const ride of musicOf(engine).riders.list) ride(this);
    root.update();
    for (const overlay of this.overlays) {
      overlay.update();
      if (overlay.done) this.overlays.delete(overlay);
    }
    // A task here means that something asked for another update on this frame.
    if (!playback.tasks.size) this.#sleep(this.frameAt(this.#wakeTime) - engine.now);
  }

  #speedNow(): number {
    let speed = 1;
    if (!this.#segment?.speeds) return speed;
    for (const factor of this.#segment.speeds) {
      speed *= this.engine.value(factor, "playbackSpeed", this.playback);
    }
    return clamp(speed, 0.25, 4);
  }

  /** The active segment's speed governs all that sounds. Nothing keeps that of its neighbour. */
  #followSpeed(): void {
    const { stamp, end } = this.active;
    this.#segment = stamp?.node ?? this.#segment ?? this.root.first();
    const speed = this.#speedNow();
    if (speed !== this.speed) {
      this.#baseTime = this.now;
      this.#baseFrame = this.playback.clock.now;
      this.speed = speed;
      markStale(this.playback);
    }
    this.due(end);
  }
}

function markStale(playback: Playback): void {
  for (const child of playback.children) {
    child.stale = true;
    markStale(child);
  }
}

/** The node player of every kind of music. */
export function play(node: MusicRecord, playback: Playback): void {
  void new Conductor(node, playback);
}

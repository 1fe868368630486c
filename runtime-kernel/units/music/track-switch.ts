import { BLOCK_FRAMES, type Live } from "../../engine/index.ts";
import type { TrackSwitchSettings } from "../../link/music/track-switch.ts";
import { entryAt, exitAt, onsetOf } from "./edges.ts";
import { Part } from "./part.ts";
import type { TrackRecord } from "./records.ts";
import { syncPointIn } from "./span.ts";
import type { Stamp } from "./stamp.ts";
import { Take } from "./take.ts";

/** Follows a group within one play of a segment. The next play starts with the value of its time. */
class SwitchTrack extends Part {
  declare readonly node: TrackRecord;
  readonly #stamp: Stamp;
  readonly #settings: Live<TrackSwitchSettings>;
  /** The value that is sounding, and the one that the group has. */
  #playing: number;
  #wanted: number;
  #onset = Infinity;
  /** Where the segment was when the change was planned. A pause moves it. */
  #origin = 0;

  constructor(track: TrackRecord, stamp: Stamp) {
    super(track, stamp.conductor, stamp);
    this.#stamp = stamp;
    this.#settings = track.switching as unknown as Live<TrackSwitchSettings>;
    this.#playing = this.#wanted = this.#read();
    this.parts = [this.#createTake()];
  }

  override control(): void {}

  override outdated(): boolean {
    return this.#read() !== this.#wanted;
  }

  override follow(): void {
    const moved = this.#onset < Infinity && this.#origin !== this.#stamp.origin;
    if (!moved && !this.outdated()) return;
    this.#wanted = this.#read();
    this.#plan(this.conductor.now);
  }

  override advance(): void {
    const { conductor } = this;
    if (conductor.due(this.#onset)) {
      const take = this.parts.at(-1)!;
      if (take.ready()) {
        take.pending = false;
        this.#playing = this.#wanted;
        this.#onset = Infinity;
      } else this.#plan(conductor.now + BLOCK_FRAMES * conductor.speed);
      conductor.due(this.#onset);
    }
    for (const take of this.parts) take.update();
    this.parts = this.parts.filter((take, index) => !take.done || index >= this.parts.length - 2);
  }

  #read(): number {
    const { engine, playback } = this.conductor;
    return engine.read(this.#settings.group, playback) || (this.#settings.defaultValue ?? 0);
  }

  #createTake(): Take {
    const value = this.#wanted;
    return new Take(
      this.node,
      this.#stamp,
      this,
      (index) => this.#settings.values[index] === value,
    );
  }

  #plan(start: number): void {
    const { conductor, parts } = this;
    const stamp = this.#stamp;
    const settings = this.#settings;
    if (parts.at(-1)!.pending) parts.pop();
    const source = parts.at(-1)!;
    if (!source.done) source.exit = undefined;
    this.#onset = Infinity;
    if (this.#wanted === this.#playing) return;

    const edgesAt = (sync: number) =>
      [
        entryAt(conductor, sync, undefined, settings, 0),
        exitAt(conductor, sync, settings, false),
      ] as const;
    const lead = -Math.min(...edgesAt(0).map(onsetOf));
    const span = { owner: stamp, stamp, start: source.entry.sync, end: stamp.exitTime };
    const sync = syncPointIn(span, settings.exit, start + lead);
    if (sync === undefined) return;
    const take = this.#createTake();
    [take.entry, source.exit] = edgesAt(sync);
    take.pending = true;
    take.ready();
    parts.push(take);
    this.#onset = sync - lead;
    this.#origin = stamp.origin;
  }
}

export function createTrack(track: TrackRecord, stamp: Stamp): Part {
  return new SwitchTrack(track, stamp);
}

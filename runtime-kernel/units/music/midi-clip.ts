import type { Engine, Live } from "../../engine/index.ts";
import type { MidiClipSettings } from "../../link/midi/clip.ts";
import { channelOf, type Channel } from "../midi/channel.ts";
import { prepareInstrument } from "../midi/instrument-media.ts";
import { Note } from "../midi/note.ts";
import { TOLERANCE } from "./edges.ts";
import { Part } from "./part.ts";
import type { ClipRecord } from "./records.ts";
import type { Stamp } from "./stamp.ts";

type Source = Live<MidiClipSettings>;

/** A place in a list of timed items that starts again every `period` ticks. */
class Cursor<Item extends readonly [time: number, ...rest: unknown[]]> {
  readonly #items: readonly Item[];
  readonly #period: number;
  #index = 0;
  #passStart: number;

  constructor(items: readonly Item[], period: number, passStart: number) {
    this.#items = items;
    this.#period = period;
    this.#passStart = passStart;
  }

  /** Of the next item; Infinity once there is none. */
  get tick(): number {
    return this.#passStart + (this.#items[this.#index]?.[0] ?? Infinity);
  }

  take(): Item {
    const item = this.#items[this.#index++];
    if (this.#index === this.#items.length) {
      this.#index = 0;
      this.#passStart += this.#period;
    }
    return item;
  }
}

/** Sends one clip's messages as the music reaches them. However it ends, its notes end with it. */
class MidiClip extends Part {
  readonly #clip: ClipRecord;
  readonly #source: Source;
  readonly #stamp: Stamp;
  readonly #notes: Cursor<Source["sequence"]["notes"][number]>;
  readonly #controls: Cursor<NonNullable<Source["sequence"]["controls"]>[number]>;
  /** Each with the tick of its note-off. */
  readonly #held = new Map<Note, number>();
  /** Those too that only the pedal holds. */
  readonly #started = new Set<Note>();
  readonly #channels = new Set<Channel>();

  constructor(clip: ClipRecord, stamp: Stamp, take: Part, from: number) {
    super(take.node, take.conductor, take);
    this.#clip = clip;
    this.#source = clip.source as unknown as Source;
    this.#stamp = stamp;
    const { length, notes, controls = [] } = this.#source.sequence;
    const period = clip.period ? length : Infinity;
    const first = Math.max(from, stamp.timeOf(clip.start)) - TOLERANCE;
    // Controllers catch up from a pass earlier, and notes that have begun are left out.
    const passes = Math.floor((first - this.#timeOf(0)) / (this.#timeOf(length) - this.#timeOf(0)));
    const passStart = clip.period ? Math.max(passes - 1, 0) * length : 0;
    this.#notes = new Cursor(notes, period, passStart);
    this.#controls = new Cursor(controls, period, passStart);
    while (this.#timeOf(this.#notes.tick) < first) this.#notes.take();
  }

  override advance(): void {
    this.#liftKeys();
    while (this.#isDue(this.#controls.tick)) {
      const [, control, value, channel, key] = this.#controls.take();
      this.#channel(channel).set(control, value, key, this);
    }
    while (this.#isDue(this.#notes.tick)) this.#pressKey();
    this.#liftKeys();
    if (this.conductor.due(this.#stamp.timeOf(this.#clip.end))) this.finish();
  }

  override finish(): void {
    if (this.done) return;
    super.finish();
    for (const note of this.#started) note.end();
    for (const channel of this.#channels) channel.withdraw(this);
  }

  #timeOf(tick: number): number {
    const { start, offset = 0 } = this.#clip;
    return this.#stamp.timeOf(start - offset + tick * this.#source.secondsPerTick);
  }

  #isDue(tick: number): boolean {
    const time = this.#timeOf(tick);
    return time < this.#stamp.timeOf(this.#clip.end) - TOLERANCE && this.conductor.due(time);
  }

  #channel(number: number): Channel {
    const { engine, playback } = this.conductor;
    const channel = channelOf(engine, playback, this.#source.instrument, number);
    this.#channels.add(channel);
    return channel;
  }

  #pressKey(): void {
    const { tick } = this.#notes;
    const [, length, key, velocity, channel] = this.#notes.take();
    const track = this.parent!.sound();
    // A track that is paused while its segment plays on must not save its notes up.
    if (track.closed || track.clock.isHalted) return;
    const note = new Note(track, this.#channel(channel), key, velocity);
    if (note.playback.ended) return;
    // Music that is broken plays its segment out, and so its notes.
    note.playback.setPlayer({ unbreakable: true });
    this.#held.set(note, tick + length);
    this.#started.add(note);
    note.playback.cleanUps.push(() => this.#started.delete(note));
  }

  #liftKeys(): void {
    for (const [note, tick] of this.#held) {
      if (!this.conductor.due(this.#timeOf(tick))) continue;
      this.#held.delete(note);
      note.channel.lift(note);
    }
  }
}

export function createClip(clip: ClipRecord, stamp: Stamp, take: Part, from: number): Part {
  return new MidiClip(clip, stamp, take, from);
}

export function prepare({ instrument }: Source, engine: Engine): boolean {
  return prepareInstrument(engine, instrument);
}

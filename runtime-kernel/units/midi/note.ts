import { clamp, Voice, type Live, type NodeRecord, type Playback } from "../../engine/index.ts";
import type { NoteRules } from "../../link/midi/rules.ts";
import { subtree } from "../actions/subtree.ts";
import type { Channel, ChannelNote } from "./channel.ts";
import { applyNoteOff } from "./note-off.ts";

/** The furthest that a key raises a sound, which bounds the media that one block reads. */
const MAX_TRACKING_SEMITONES = 60;

/** A note as one node hears it, after the offsets of that node and those above. */
export interface Heard {
  readonly key: number;
  readonly velocity: number;
}

/** The record of a note's own playback, under which the instrument plays. */
export interface NoteRecord {
  readonly kind: "note";
  readonly id: 0;
  readonly unit: object;
  readonly note: Note;
}

interface StepUnit {
  choose?(node: NodeRecord, playback: Playback): readonly NodeRecord[];
}

function isWithin(value: number, [lowest, highest]: readonly number[] = [0, 127]): boolean {
  return value >= lowest && value <= highest;
}

/** One press of a key: plays the parts of an instrument that take it, and ends them. */
export class Note implements ChannelNote, Heard {
  readonly channel: Channel;
  readonly key: number;
  readonly velocity: number;
  pressure?: number;
  playback!: Playback;
  #ended = false;
  readonly #heard = new Map<Live<NoteRules>, Heard | undefined>();
  /** Each starts a sound that plays on the note-off. */
  readonly #waiting: (() => void)[] = [];

  constructor(parent: Playback, channel: Channel, key: number, velocity: number) {
    this.channel = channel;
    this.key = key;
    this.velocity = velocity;
    const record: NoteRecord = { kind: "note", id: 0, unit: {}, note: this };
    parent.play(
      record as unknown as NodeRecord,
      (playback) => this.#prepare(playback),
      (playback) => this.#play(playback, channel.instrument),
    );
  }

  /** Undefined if a filter refuses it. It is worked out once, so a note keeps its pitch. */
  heardBy(rules: Live<NoteRules> | undefined): Heard | undefined {
    if (!rules) return this;
    if (!this.#heard.has(rules)) this.#heard.set(rules, this.#pass(rules));
    return this.#heard.get(rules);
  }

  end(): void {
    const { playback } = this;
    if (this.#ended || playback.closed) return;
    this.#ended = true;
    // Its release would otherwise be heard on resuming, long after its time.
    if (playback.clock.isHalted) return this.cut();
    playback.run(() => {
      for (const part of subtree(playback)) if (!part.pending && !part.closed) applyNoteOff(part);
      for (const start of this.#waiting) start();
    });
  }

  cut(): void {
    this.playback.release();
  }

  #pass(rules: Live<NoteRules>): Heard | undefined {
    const above = this.heardBy(rules.parent);
    if (!above || rules.channels?.includes(this.channel.number) === false) return undefined;
    const { playback } = this;
    const offset = (name: string): number =>
      Math.round(playback.engine.value(rules, name, playback));
    const key = clamp(above.key + offset("transposition"), 0, 127);
    const velocity = clamp(above.velocity + offset("velocityOffset"), 1, 127);
    const passes = isWithin(key, rules.keys) && isWithin(velocity, rules.velocities);
    return passes ? { key, velocity } : undefined;
  }

  #prepare(playback: Playback): void {
    const { notes } = this.channel;
    this.playback = playback;
    // Notes must not crowd the music's own tracks out of their pool.
    playback.continuous = false;
    playback.setPlayer({ unseekable: true });
    notes.add(this);
    playback.cleanUps.push(() => notes.delete(this));
    playback.observe({
      created: (child) => this.#admit(child),
      attached: (voice) => this.#tune(voice),
      begun: (child) => void (this.#ended && applyNoteOff(child)),
    });
  }

  /** Step containers are walked here, so that a sampler's other keys cost no voice. */
  #play(parent: Playback, node: NodeRecord): void {
    if (!this.heardBy(node.midi)) return;
    const start = (playback: Playback): void => {
      // Only now is the container's code sure to have come.
      const { choose } = node.unit as StepUnit;
      if (!choose) node.unit!.play(node as never, playback);
      else for (const child of choose(node, playback)) this.#play(playback, child);
    };
    parent.play(node, undefined, node.unit && start);
  }

  #admit(child: Playback): void {
    const { engine, node } = child;
    if (!this.heardBy(node.midi)) {
      // Its container has yet to take note of it, so it cannot end here and now.
      child.postpone();
      child.after(0, () => child.end());
    } else if (node.midi?.playsOnNoteOff && child instanceof Voice && !this.#ended) {
      const begin = child.postpone();
      this.#waiting.push(() => {
        child.after(engine.frames(engine.value(node, "initialDelay", child)), begin);
      });
    }
  }

  #tune(voice: Voice): void {
    const { midi } = voice.node;
    if (midi?.rootNote === undefined) return;
    const semitones = Math.min(this.heardBy(midi)!.key - midi.rootNote, MAX_TRACKING_SEMITONES);
    const ratio = 2 ** (semitones / 12);
    voice.outlet.stages.add("settings", () => void (voice.speed *= ratio));
  }
}

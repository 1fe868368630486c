import type { Emitter, Engine, NodeRecord } from "../../engine/index.ts";
import { ALL_NOTES_OFF, ALL_SOUND_OFF, RESET_CONTROLLERS } from "../../link/midi/messages.ts";
import { SUSTAIN_PEDAL, type MidiControl } from "../../link/midi/messages.ts";

const PEDAL_DOWN = 64;

/** What a channel asks of the notes that sound on it. */
export interface ChannelNote {
  /** As it was sent. */
  readonly key: number;
  /** Its own aftertouch, in place of the channel's. */
  pressure?: number;
  /** Sends its note-off. */
  end(): void;
  /** Silences it, with no release and no note-off sounds. */
  cut(): void;
}

/** One of an instrument's sixteen: its controllers, and the notes whose keys or pedal are down. */
export class Channel {
  readonly instrument: NodeRecord;
  readonly number: number;
  readonly values = new Map<MidiControl, number>();
  /** Until each has died away. */
  readonly notes = new Set<ChannelNote>();
  readonly #emitter: Emitter;
  readonly #sustained = new WeakSet<ChannelNote>();
  readonly #senders = new Map<MidiControl, object | undefined>();

  constructor(instrument: NodeRecord, number: number, emitter: Emitter) {
    this.instrument = instrument;
    this.number = number;
    this.#emitter = emitter;
  }

  /** A note's key comes up. */
  lift(note: ChannelNote): void {
    if (this.#pedalIsDown) this.#sustained.add(note);
    else note.end();
  }

  set(control: MidiControl, value: number, key?: number, sender?: object): void {
    if (control === RESET_CONTROLLERS) this.values.clear();
    if (key === undefined) this.values.set(control, value);
    this.#senders.set(control, sender);
    this.#emitter.version++;
    for (const note of this.notes) {
      if (note.key === key) note.pressure = value;
      if (control === ALL_SOUND_OFF) note.cut();
      else if (control === ALL_NOTES_OFF || this.#sustained.has(note)) this.lift(note);
    }
  }

  /** A sender that has ended leaves neither the pedal down nor the pitch bent. */
  withdraw(sender: object): void {
    for (const control of [SUSTAIN_PEDAL, "pitchBend"] as const) {
      if (this.#senders.get(control) === sender) this.set(control, 0);
    }
  }

  get #pedalIsDown(): boolean {
    return (this.values.get(SUSTAIN_PEDAL) ?? 0) >= PEDAL_DOWN;
  }
}

/** What has channels of its own: an emitter for the game's messages, or one play of music. */
type Owner = Emitter | { readonly emitter: Emitter };

const createChannels = (): WeakMap<Owner, Map<string, Channel>> => new WeakMap();

export function channelOf(
  engine: Engine,
  owner: Owner,
  instrument: NodeRecord,
  number: number,
): Channel {
  const all = engine.use(createChannels);
  if (!all.has(owner)) all.set(owner, new Map());
  const channels = all.get(owner)!;
  const key = `${instrument.id}:${number}`;
  if (channels.get(key)?.instrument !== instrument) {
    channels.set(key, new Channel(instrument, number, "emitter" in owner ? owner.emitter : owner));
  }
  return channels.get(key)!;
}

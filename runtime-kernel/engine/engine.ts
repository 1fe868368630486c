import type { EngineOptions, Notification } from "../link/protocol.ts";
import type { Randomised } from "../link/records.ts";
import type { Destination } from "./connection.ts";
import type {
  Contributor,
  Emitter,
  Holder,
  Level,
  NodeRecord,
  SoundRecord,
  Subject,
  SyncRecord,
  Values,
} from "./interface.ts";
import { fromRest } from "./linking.ts";
import { Listener } from "./listener.ts";
import { Loops } from "./loops.ts";
import { BLOCK_FRAMES, blockBuffers } from "./math.ts";
import { MediaStore } from "./media-store.ts";
import { Mixer } from "./mixer.ts";
import { addObserver, NOBODY, tellObservers } from "./observers.ts";
import type { EngineObserver, Observers } from "./observers.ts";
import { Playback } from "./playback.ts";
import type { PlayingEvent } from "./playing-event.ts";
import { CONTINUOUS_VOICES, ONE_SHOT_VOICES, Pools } from "./pools.ts";
import { isRepeatedFault } from "./repeated-faults.ts";
import { Scheduler } from "./scheduler.ts";
import { Voice } from "./voice.ts";

const late = fromRest({
  poolsOf: (engine: Engine): Pools => (engine.pools ??= new Pools(engine)),
  stopAsFailed: (playback: Playback): void => playback.stop(0, undefined, "failed"),
  isRepeatedFault,
});

export type Notify = (notification: Notification, transfer?: ArrayBuffer[]) => void;

/** A deterministic function of commands, media and a seed, rendered a block at a time. */
export class Engine {
  readonly sampleRate: number;
  readonly options: EngineOptions;
  readonly notify: Notify;
  /** The frame of whatever is being done; between blocks, the first of the next. */
  now = 0;
  /** The context's frame at which this engine's frame 0 falls. */
  origin = 0;
  /** Raise it after a change that every voice and bus must follow. */
  version = 0;
  readonly media = new MediaStore(this);
  readonly values: Values = new Map();
  readonly emitters = new Map<number, Emitter>();
  /** Oldest first. See `removeFrom` for why it is no map. */
  readonly events: PlayingEvent[] = [];
  /** Oldest first. One that has ended stays until the end of the block. */
  readonly voices: Voice[] = [];
  hasEndedVoices = false;
  /** The project's maximum of voices, over both pools. */
  mostVoices = Infinity;
  /** With a bundler plug-in they come with the rest of the code, and then take in what is playing. */
  pools?: Pools = undefined;
  readonly listener: Listener;
  readonly mixer: Mixer;
  readonly output: Destination;
  /** The channels that the game has connected to the worklet, for this block. */
  input: Float32Array[] = [];

  readonly observers: Observers = {};
  /** Until something observes, nothing is announced. */
  announcer?: typeof tellObservers = undefined;
  innerLoops = new Loops();

  /** Where a sampler gathers frames that are not in one run. It grows as needed. */
  gathered = new Float32Array(1024);
  #seed: number;
  #contributors?: Contributor[];
  readonly #parts = new WeakMap<object, unknown>();
  #scheduler?: Scheduler;

  constructor(sampleRate: number, options: EngineOptions, notify: Notify, channels = 2) {
    this.sampleRate = sampleRate;
    this.options = options;
    this.notify = notify;
    this.#seed = options.seed ?? 0;
    this.listener = new Listener(this);
    this.output = { buffers: blockBuffers(channels), fed: false };
    this.mixer = new Mixer(this);
  }

  /** Gives a new voice a slot, has it wait for one, or refuses it. */
  admit(voice: Voice): void {
    if (late.poolsOf) return late.poolsOf(this).admit(voice);
    const { oneShotVoices = ONE_SHOT_VOICES, continuousVoices = CONTINUOUS_VOICES } = this.options;
    const fewest = Math.min(oneShotVoices, continuousVoices, this.mostVoices);
    if (this.voices.length > fewest) this.notify(["code"]);
  }

  get scheduler(): Scheduler {
    return (this.#scheduler ??= new Scheduler(this));
  }

  get contributors(): Contributor[] {
    return (this.#contributors ??= []);
  }

  /** Returns the function that removes the observer. */
  observe(observer: EngineObserver): () => void {
    this.announcer = tellObservers;
    return addObserver(this.observers, observer);
  }

  /** This engine's one instance of a unit's state, made on first use. */
  use<Part>(create: (engine: Engine) => Part, key: object = create): Part {
    if (!this.#parts.has(key)) this.#parts.set(key, create(this));
    return this.#parts.get(key) as Part;
  }

  /** Uniform in [0, 1): a Weyl sequence through MurmurHash3's finaliser. */
  random(): number {
    let bits = (this.#seed = (this.#seed + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  draw(value: Randomised = 0): number {
    if (typeof value === "number") return value;
    const [base, min, max] = value;
    return base + min + (max - min) * this.random();
  }

  frames(seconds: number): number {
    return Math.max(Math.round(seconds * this.sampleRate), 0);
  }

  report(code: string, message: string, subject?: Subject): void {
    for (const observer of this.observers.reported ?? NOBODY)
      observer.reported!(code, message, subject);
    this.notify(["diagnostic", code, message, subject?.event?.record.name]);
  }

  explain(playback: Playback, cause: object): void {
    for (const observer of this.observers.explained ?? NOBODY) observer.explained!(playback, cause);
  }

  /** A fault ends only the playback that it happened in. */
  fault(error: unknown, playback?: Playback): void {
    const message = `${error}`;
    const isNews = playback || !late.isRepeatedFault?.(this, message);
    if (isNews) this.report("ERR_RUNTIME_FAULT", message, playback);
    if (!playback) return;
    if (late.stopAsFailed && !(playback instanceof Voice)) return late.stopAsFailed(playback);
    playback.reason = "failed";
    playback.end();
  }

  guard(work: () => void, playback?: Playback): void {
    try {
      work();
    } catch (error) {
      this.fault(error, playback);
    }
  }

  playingEvent(id: number): PlayingEvent | undefined {
    return this.events.findLast((event) => event.id === id);
  }

  emitter(id: number): Emitter {
    if (!this.emitters.has(id)) this.emitters.set(id, { id, values: new Map(), version: 0 });
    return this.emitters.get(id)!;
  }

  /** Makes a child of a playback, and does not begin it. */
  instantiate(node: NodeRecord, parent: Playback): Playback {
    const child = node.unit
      ? new Playback(this, parent.emitter, node, parent)
      : new Voice(this, node as SoundRecord, parent);
    child.announce("created");
    return child;
  }

  /** One holder's share of a property: its own value, through its modifiers, plus any offsets. */
  value(
    holder: Holder,
    property: string,
    subject: Subject,
    value = (holder as Record<string, number | undefined>)[property] ?? 0,
  ): number {
    // It is kept short, so that V8 puts it in each caller.
    return holder.modifiers || this.#contributors
      ? this.#varied(holder, property, subject, value)
      : value;
  }

  #varied(holder: Holder, property: string, subject: Subject, value: number): number {
    if (holder.modifiers) {
      for (const modifier of holder.modifiers) {
        if (modifier.property !== property) continue;
        value = modifier.unit.modify(modifier as never, value, subject, holder);
      }
    }
    if (this.#contributors) {
      for (const contribute of this.#contributors) value += contribute(holder, property, subject);
    }
    return value;
  }

  read(sync: SyncRecord, subject?: Subject): number {
    return sync.unit?.read
      ? sync.unit.read(sync as never, subject, this)
      : this.stored(sync, subject);
  }

  /** The playing event's value, else the emitter's, else the global one, else the default. */
  stored({ key, defaultValue = 0 }: SyncRecord, subject?: Subject): number {
    return (
      subject?.event?.values.get(key) ??
      subject?.emitter?.values.get(key) ??
      this.values.get(key) ??
      defaultValue
    );
  }

  /** Sets a sync as the game would: on a playing event, on an emitter, or globally. */
  setSync(sync: SyncRecord, value: number, level?: Level): void {
    for (const observer of this.observers.setting ?? NOBODY) {
      if (observer.setting!(sync, value, level)) return;
    }
    this.applySync(sync, value, level);
  }

  /** The rest of `setSync`, for an observer that has held it back. */
  applySync(sync: SyncRecord, value: number, level?: Level): void {
    if (sync.unit?.set) sync.unit.set(sync as never, value, level, this);
    else this.store(sync, value, level);
  }

  store(sync: SyncRecord, value: number, level?: Level): void {
    const { values } = level ?? this;
    if (values.get(sync.key) === value) return;
    values.set(sync.key, value);
    (level instanceof Playback ? level.emitter : (level ?? this)).version++;
    this.announceStored(sync, level);
  }

  announceStored(sync: SyncRecord, level: Level): void {
    for (const observer of this.observers.valueChanged ?? NOBODY)
      observer.valueChanged!(sync, level);
  }

  /** Renders the next block into `output`. */
  render(): void {
    const blockEnd = this.now + BLOCK_FRAMES;
    for (const observer of this.observers.beforeBlock ?? NOBODY) this.guard(observer.beforeBlock!);
    late.poolsOf?.(this).review();
    this.#renderVoices(this.now, blockEnd);
    this.now = blockEnd;
    this.mixer.render();
    if (this.hasEndedVoices) this.#disposeOfEnded();
    for (const observer of this.observers.afterBlock ?? NOBODY) this.guard(observer.afterBlock!);
  }

  /**
   * Voices render in slices between tasks, so that whatever a task does lands on its frame. A voice
   * that ends can add a task within the slice just rendered, so `now` may step back.
   */
  #renderVoices(blockStart: number, blockEnd: number): void {
    const { voices } = this;
    let sliceEnd = blockStart;
    do {
      sliceEnd = this.#scheduler ? this.#runDueTasks(blockStart, sliceEnd, blockEnd) : blockEnd;
      // This also reaches voices that start within the slice, as another ends.
      for (const voice of voices) {
        try {
          if (!voice.ended) voice.render(sliceEnd);
        } catch (error) {
          this.fault(error, voice);
        }
      }
      this.innerLoops.finishSlice?.();
    } while (sliceEnd < blockEnd || (this.#scheduler && this.#scheduler.next < blockEnd));
  }

  /** Returns the frame at which the next slice ends. */
  #runDueTasks(blockStart: number, sliceEnd: number, blockEnd: number): number {
    const { scheduler } = this;
    while (scheduler.next <= sliceEnd && scheduler.next < blockEnd) {
      this.now = Math.max(scheduler.next, blockStart);
      this.guard(scheduler.runNext);
    }
    return Math.min(scheduler.next, blockEnd);
  }

  #disposeOfEnded(): void {
    const { voices } = this;
    let kept = 0;
    this.hasEndedVoices = false;
    for (const voice of voices) {
      if (voice.ended) {
        voice.enter("disposed");
        this.pools?.vacate(voice);
      } else voices[kept++] = voice;
    }
    voices.length = kept;
  }
}

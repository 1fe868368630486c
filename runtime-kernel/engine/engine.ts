import type { EngineOptions, Notification } from "../link/protocol.ts";
import type { Randomised } from "../link/records.ts";
import { Bus } from "./bus.ts";
import { Clock } from "./clock.ts";
import type { Destination } from "./connection.ts";
import type {
  BusRecord,
  Contributor,
  Emitter,
  Holder,
  NodeRecord,
  SoundRecord,
  Subject,
  SyncRecord,
  Values,
} from "./interface.ts";
import { Limiter } from "./limiter.ts";
import { PLAIN_LOOPS } from "./loops.ts";
import { BLOCK_FRAMES, stereoBuffers } from "./math.ts";
import { MediaStore } from "./media-store.ts";
import { Playback } from "./playback.ts";
import type { PlayingEvent } from "./playing-event.ts";
import { Voice } from "./voice.ts";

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
  readonly clock = new Clock();
  readonly media = new MediaStore(this);
  readonly values: Values = new Map();
  readonly emitters = new Map<number, Emitter>();
  readonly events = new Map<number, PlayingEvent>();
  /** Oldest first. One that has ended stays until the end of the block. */
  readonly voices: Voice[] = [];
  /** The voices that hold a slot: one-shots, then continuous ones. */
  readonly pools = [new Set<Voice>(), new Set<Voice>()];
  /** Each comes before those that it feeds. */
  readonly buses: Bus[] = [];
  readonly output: Destination = { buffers: stereoBuffers(), fed: false };
  readonly limiter: Limiter;
  /** The channels that the game has connected to the worklet, for this block. */
  input: Float32Array[] = [];

  readonly contributors: Contributor[] = [];
  /** Called before each block. */
  readonly blockHooks: (() => void)[] = [];
  /** Called with each new voice once its features are attached. One may refuse it. */
  readonly voiceHooks: ((voice: Voice) => void)[] = [];
  /** Called after a sync's value has been stored. */
  readonly syncHooks: ((sync: SyncRecord, level?: Emitter | PlayingEvent) => void)[] = [];

  /** Set by the profiler, to hear why a playback was chosen, refused, killed or made virtual. */
  declare explain?: (playback: Playback, cause: object) => void;

  /** The game's master fader. */
  declare beforeLimiter?: () => void;

  innerLoops = PLAIN_LOOPS;
  readonly voiceScratch = stereoBuffers();
  readonly filterScratch = stereoBuffers();
  /** Where a sampler gathers frames that are not in one run. It grows as needed. */
  gathered = new Float32Array(1024);
  #seed: number;
  readonly #parts = new Map<object, unknown>();

  constructor(sampleRate: number, options: EngineOptions, notify: Notify) {
    this.sampleRate = sampleRate;
    this.options = options;
    this.notify = notify;
    this.limiter = new Limiter(sampleRate);
    this.#seed = options.seed ?? 0;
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
    this.notify(["diagnostic", code, message, subject?.event?.record.name]);
  }

  /** A fault ends only the playback that it happened in. */
  fault(error: unknown, playback?: Playback): void {
    this.report("ERR_RUNTIME_FAULT", `${error}`, playback);
    if (playback instanceof Voice) {
      playback.reason = "failed";
      playback.end();
    } else playback?.stop(0, undefined, "failed");
  }

  guard(work: () => void, playback?: Playback): void {
    try {
      work();
    } catch (error) {
      this.fault(error, playback);
    }
  }

  emitter(id: number): Emitter {
    if (!this.emitters.has(id)) this.emitters.set(id, { id, values: new Map(), version: 0 });
    return this.emitters.get(id)!;
  }

  bus(record: BusRecord): Bus {
    return this.use(() => {
      // Making a bus makes those that it feeds, so it goes in ahead of them.
      const bus = new Bus(this, record);
      this.buses.unshift(bus);
      return bus;
    }, record);
  }

  instantiate(node: NodeRecord, parent: Playback): Playback {
    return node.unit
      ? new Playback(this, parent.emitter, node, parent)
      : new Voice(this, node as SoundRecord, parent);
  }

  /** One holder's share of a property: its own value, through its modifiers, plus any offsets. */
  value(
    holder: Holder,
    property: string,
    subject: Subject,
    value = (holder as Record<string, number | undefined>)[property] ?? 0,
  ): number {
    if (holder.modifiers) {
      for (const modifier of holder.modifiers) {
        if (modifier.property !== property) continue;
        value = modifier.unit.modify(modifier as never, value, subject, holder);
      }
    }
    for (const contribute of this.contributors) value += contribute(holder, property, subject);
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
  set(sync: SyncRecord, value: number, level?: Emitter | PlayingEvent): void {
    if (sync.unit?.set) sync.unit.set(sync as never, value, level, this);
    else this.store(sync, value, level);
  }

  store(sync: SyncRecord, value: number, level?: Emitter | PlayingEvent): void {
    const { values } = level ?? this;
    if (values.get(sync.key) === value) return;
    values.set(sync.key, value);
    (level instanceof Playback ? level.emitter : (level ?? this)).version++;
    for (const hook of this.syncHooks) hook(sync, level);
  }

  /** Renders the next block into `output`. */
  render(): void {
    const { clock, voices, output } = this;
    const blockStart = this.now;
    const blockEnd = blockStart + BLOCK_FRAMES;
    for (const hook of this.blockHooks) this.guard(hook);

    // Voices render in slices between tasks, so that whatever a task does lands on its frame. A
    // voice that ends can add a task within the slice just rendered, so `now` may step back.
    let sliceEnd = blockStart;
    do {
      while (clock.next <= sliceEnd && clock.next < blockEnd) {
        this.now = Math.max(clock.next, blockStart);
        this.guard(clock.runNext);
      }
      sliceEnd = Math.min(clock.next, blockEnd);
      // This also reaches voices that start within the slice, as another ends.
      for (const voice of voices) {
        try {
          if (!voice.ended) voice.render(sliceEnd);
        } catch (error) {
          this.fault(error, voice);
        }
      }
    } while (sliceEnd < blockEnd || clock.next < blockEnd);
    this.now = blockEnd;

    for (const buffer of output.buffers) buffer.fill(0);
    output.fed = false;
    for (const bus of this.buses) bus.render();
    this.beforeLimiter?.();
    this.limiter.process(output.buffers);

    let kept = 0;
    for (const voice of voices) {
      if (voice.ended) {
        voice.enter("disposed");
        this.pools[+voice.continuous].delete(voice);
      } else voices[kept++] = voice;
    }
    voices.length = kept;
  }
}

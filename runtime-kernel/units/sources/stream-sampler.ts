import { givesUp, KERNEL_REACH, Sampler, type Voice } from "../../engine/index.ts";
import { createStreamChunks, type StreamChunks } from "./stream-chunks.ts";
import { layoutOf, type StreamLayout, type StreamRecord } from "./stream-layout.ts";

/** Reads across chunks, and holds those from its position to one chunk's length ahead. */
export class StreamSampler extends Sampler {
  readonly #voice: Voice;
  readonly #chunks: StreamRecord["chunks"];
  readonly #layout: StreamLayout;
  readonly #store: StreamChunks;
  /** The indices of the chunks in use, and a spare list in which to work out the next ones. */
  #window: number[] = [];
  #spare: number[] = [];
  #chunkEnd = 0;
  #speed = 1;
  #warned = false;
  #closed = false;

  constructor(voice: Voice, stream: StreamRecord, loops: number) {
    const { engine } = voice;
    super(engine, stream, loops);
    this.#voice = voice;
    this.#chunks = stream.chunks;
    this.#layout = layoutOf(engine, stream);
    this.#store = engine.use(createStreamChunks);
    // The rest of the window waits until it is known that the voice starts here.
    this.#follow(0);
    voice.cleanUps.push(() => {
      this.#closed = true;
      this.#follow();
    });
  }

  override moved(): void {
    this.#follow();
  }

  override get waiting(): boolean {
    const chunk = this.#chunks[this.#layout.indexAt(this.#frame)];
    if (this.engine.media.decoded.has(chunk)) return false;
    if (this.#voice.state === "scheduled" && givesUp(this.#voice, this.#store.failuresOf(chunk))) {
      this.#voice.stop(0, undefined, "failed");
    }
    return true;
  }

  override sampleAt(position: number, channel: number): number {
    const frame = this.frameAt(position);
    if (frame < this.chunkStart || frame >= this.#chunkEnd) this.#select(frame);
    return this.chunk?.[channel][frame - this.chunkStart] ?? 0;
  }

  override read(buffers: Float32Array[], frames: number, speed: number): number {
    this.#speed = speed;
    this.#select(this.#frame);
    if (!this.chunk && !this.#warned && this.position < this.length) {
      const { file } = this.#chunks[this.#layout.indexAt(this.chunkStart)];
      this.#warned = true;
      this.engine.report(
        "WARN_STREAM_LATE",
        `${file} is late: silent until it comes.`,
        this.#voice,
      );
    }
    const count = super.read(buffers, frames, speed);
    this.#follow();
    return count;
  }

  /** The frame of the media that it is in. A fraction would be allocated when passed to a call. */
  get #frame(): number {
    return this.frameAt(Math.floor(this.position));
  }

  #select(frame: number): void {
    const index = this.#layout.indexAt(frame);
    this.chunk = this.engine.media.decoded.get(this.#chunks[index]);
    this.chunkStart = this.#layout.starts[index];
    this.#chunkEnd = this.#layout.starts[index + 1];
  }

  #follow(ahead = this.#layout.shortest * Math.max(this.#speed, 1)): void {
    const previous = this.#window;
    const next = this.#spare;
    const count = this.#closed ? 0 : this.#listWindow(next, ahead);
    let changed = count !== previous.length;
    for (let at = 0; at < count; at++) changed ||= next[at] !== previous[at];
    if (!changed) return;

    next.length = count;
    for (const index of next) this.#store.use(this.#chunks[index]);
    for (const index of previous) this.#store.leave(this.#chunks[index]);
    this.#window = next;
    this.#spare = previous;
  }

  /** Writes the chunks that the next `ahead` frames cross, in order, and returns how many. */
  #listWindow(indices: number[], ahead: number): number {
    // The resampler reads some frames behind.
    let position = Math.max(Math.floor(this.position) - KERNEL_REACH, 0);
    const last = Math.min(position + ahead, this.length - 1);
    const loopEnd = this.loopStart + this.loopFrames;
    let count = 0;
    while (position <= last) {
      const frame = this.frameAt(position);
      const index = this.#layout.indexAt(frame);
      if (!count || indices[count - 1] !== index) indices[count++] = index;
      // A music clip's loop can be longer than its media, and is silent beyond the last chunk.
      const chunkEnd = frame < this.shape.frames ? this.#layout.starts[index + 1] : Infinity;
      position += (frame < loopEnd ? Math.min(chunkEnd, loopEnd) : chunkEnd) - frame;
    }
    return count;
  }
}

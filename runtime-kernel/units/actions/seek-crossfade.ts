import { BLOCK_FRAMES, blockBuffers, RELEASE_SECONDS } from "../../engine/index.ts";
import type { SourceStage, Voice, VoiceSource } from "../../engine/index.ts";

/** Fades out what would have followed the place that a voice leaves, and fades in the new place. */
class Crossfade implements SourceStage {
  readonly #voice: Voice;
  readonly #frames: number;
  #old: Float32Array[];
  /** How far the old place has faded out, and the new one in. */
  #out: number;
  #in: number;

  constructor(voice: Voice) {
    this.#voice = voice;
    this.#frames = this.#out = this.#in = voice.engine.frames(RELEASE_SECONDS);
    this.#old = [];
    voice.addSourceStage("seek", this);
  }

  /** Reads ahead, through any crossfade that is still under way. */
  begin(): void {
    const { source, speed } = this.#voice;
    const slice = blockBuffers(source.channels);
    const old = slice.map(() => new Float32Array(this.#frames));
    for (let done = 0; done < this.#frames; done += BLOCK_FRAMES) {
      const frames = Math.min(this.#frames - done, BLOCK_FRAMES);
      const made = this.read(source, slice, frames, speed);
      for (const [channel, samples] of old.entries()) {
        samples.set(slice[channel].subarray(0, made), done);
      }
      if (made < frames) break;
    }
    this.#old = old;
    this.#out = this.#in = 0;
  }

  read(input: VoiceSource, buffers: Float32Array[], frames: number, speed: number): number {
    const length = this.#frames;
    if (this.#in >= length) return input.read(buffers, frames, speed);
    // A stream is silent until the chunk of its new place has come, and fades in from then.
    const arrived = !input.waiting;
    const made = input.read(buffers, frames, speed);
    const sounding = Math.max(made, Math.min(length - this.#out, frames));
    for (let channel = 0; channel < input.channels; channel++) {
      const samples = buffers[channel].fill(0, arrived ? made : 0, frames);
      for (let frame = 0; frame < sounding; frame++) {
        const out = this.#out + frame;
        samples[frame] *= Math.min((this.#in + frame) / length, 1);
        if (out < length) samples[frame] += this.#old[channel][out] * (1 - out / length);
      }
    }
    this.#out += frames;
    if (arrived) this.#in += frames;
    return sounding;
  }
}

const createCrossfades = (): WeakMap<Voice, Crossfade> => new WeakMap();

/** Call it just before a voice's source is moved. One that is not being heard simply jumps. */
export function crossfadeJump(voice: Voice): void {
  if (voice.state === "created" || voice.state === "scheduled" || voice.isSilent) return;
  const crossfades = voice.engine.use(createCrossfades);
  if (!crossfades.has(voice)) crossfades.set(voice, new Crossfade(voice));
  crossfades.get(voice)!.begin();
}

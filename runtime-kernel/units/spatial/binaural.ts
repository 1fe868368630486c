import { BLOCK_FRAMES, clamp, stereoBuffers, Voice, type Bus } from "../../engine/index.ts";
import * as grid from "../../link/spatial/hrtf-grid.ts";
import type { Panner } from "./scene.ts";
import { DEGREES, type Spot } from "./spot.ts";

/** How long one direction's response takes to give way to another's. */
const CROSSFADE_SECONDS = 0.01;

/** How a voice reaches the two ears: part through a response, and the rest by plain gains. */
class Ears {
  /** Where the left ear's response starts. The right ear's follows it. */
  start = 0;
  share = 0;
  readonly pan = new Float64Array(4);

  copy(other: Ears): void {
    this.start = other.start;
    this.share = other.share;
    this.pan.set(other.pan);
  }
}

function directionOf({ azimuth, elevation }: Spot): number {
  const row = Math.round((elevation * DEGREES - grid.LOWEST_ELEVATION) / grid.ELEVATION_STEP);
  const column = Math.round((azimuth * DEGREES) / grid.AZIMUTH_STEP) + grid.AZIMUTHS;
  return clamp(row, 0, grid.ELEVATIONS - 1) * grid.AZIMUTHS + (column % grid.AZIMUTHS);
}

/** Turns a voice or bus into two ears' signals, just before its connections take it to their buses. */
export class Binaural implements Panner {
  readonly #subject: Voice | Bus;
  readonly #responses: Float32Array;
  readonly #taps: number;
  /** The sound folded to mono: the last `#taps` frames, then those of this slice. */
  readonly #history: Float32Array;
  readonly #output = stereoBuffers();
  readonly #fading = stereoBuffers();
  readonly #previous = new Ears();
  readonly #current = new Ears();
  readonly #wanted = new Ears();
  readonly #fadeFrames: number;
  #fadeLeft = 0;
  #changed = false;
  #started = false;

  constructor(subject: Voice | Bus, responses: Float32Array) {
    const { engine } = subject;
    this.#subject = subject;
    this.#responses = responses;
    this.#taps = responses.length / grid.DIRECTIONS / 2;
    this.#history = new Float32Array(this.#taps + BLOCK_FRAMES);
    this.#fadeFrames = engine.frames(CROSSFADE_SECONDS);

    const render = (buffers: Float32Array[], channels: number, frames: number): number => {
      this.#process(buffers, channels, frames);
      for (let ear = 0; ear < 2; ear++) buffers[ear].set(this.#output[ear]);
      return 2;
    };
    if (subject instanceof Voice) {
      subject.addSampleStage("headphones", render);
      subject.cleanUps.push(() => {
        if (this.#started && !subject.isSilent) this.#ringOut(stereoBuffers(), this.#taps);
      });
      return;
    }
    subject.stages.add("upmix", () => {
      render(subject.buffers, 2, BLOCK_FRAMES);
      const end = engine.now + this.#taps + BLOCK_FRAMES;
      if (subject.fed) subject.ringsUntil = Math.max(subject.ringsUntil, end);
    });
  }

  aim(spot?: Spot, share = 0): void {
    const { dry, connections } = this.#subject.outlet;
    const wanted = this.#wanted;
    if (spot) wanted.start = directionOf(spot) * 2 * this.#taps;
    wanted.share = share;
    for (let index = 0; index < 4; index++) wanted.pan[index] = dry.matrix[index] * (1 - share);
    for (const connection of connections) connection.centre(2);
    const current = this.#current;
    this.#changed = wanted.start !== current.start || share !== current.share;
    for (let index = 0; index < 4; index++)
      this.#changed ||= wanted.pan[index] !== current.pan[index];
  }

  /** Plays what is still in the responses, so that a sound that follows joins without a gap. */
  #ringOut(silence: Float32Array[], left: number): void {
    const { engine, outlet } = this.#subject;
    const offset = engine.now % BLOCK_FRAMES;
    const frames = Math.min(left, BLOCK_FRAMES - offset);
    this.#process(silence, 1, frames);
    outlet.mix(this.#output, 2, frames, offset);
    if (left > frames) {
      engine.scheduler.add(engine.now + frames, () => this.#ringOut(silence, left - frames));
    }
  }

  #process(input: Float32Array[], channels: number, frames: number): void {
    const history = this.#history;
    const taps = this.#taps;
    for (let frame = 0; frame < frames; frame++) {
      history[taps + frame] =
        channels > 1 ? (input[0][frame] + input[1][frame]) * Math.SQRT1_2 : input[0][frame];
    }
    if (this.#changed && !this.#fadeLeft) {
      this.#previous.copy(this.#current);
      this.#current.copy(this.#wanted);
      this.#fadeLeft = this.#started ? this.#fadeFrames : 0;
      this.#changed = false;
    }
    this.#started = true;

    this.#hear(this.#current, input, channels, frames, this.#output);
    const faded = Math.min(this.#fadeLeft, frames);
    this.#hear(this.#previous, input, channels, faded, this.#fading);
    for (let ear = 0; ear < 2; ear++) {
      const output = this.#output[ear];
      const fading = this.#fading[ear];
      for (let frame = 0; frame < faded; frame++) {
        const weight = (this.#fadeLeft - frame) / this.#fadeFrames;
        output[frame] += (fading[frame] - output[frame]) * weight;
      }
    }
    this.#fadeLeft -= faded;
    history.copyWithin(0, frames, frames + taps);
  }

  #hear(
    ears: Ears,
    input: Float32Array[],
    channels: number,
    frames: number,
    to: Float32Array[],
  ): void {
    const { start, share, pan } = ears;
    const history = this.#history;
    const responses = this.#responses;
    const taps = this.#taps;
    const used = share ? taps : 0;
    for (let frame = 0; frame < frames; frame++) {
      let left = 0;
      let right = 0;
      for (let tap = 0; tap < used; tap++) {
        const sample = history[taps + frame - tap];
        left += sample * responses[start + tap];
        right += sample * responses[start + taps + tap];
      }
      const first = input[0][frame];
      const second = channels > 1 ? input[1][frame] : 0;
      to[0][frame] = left * share + first * pan[0] + second * pan[2];
      to[1][frame] = right * share + first * pan[1] + second * pan[3];
    }
  }
}

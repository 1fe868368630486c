import { PhaseVocoder } from "./phase-vocoder.ts";
import type { SourceHistory } from "./source-history.ts";

/** What can change while a `Stretcher` plays. */
export interface Stretching {
  /** Output frames for each input frame. */
  stretch: number;
  /** As a ratio. */
  pitch: number;
  /** See `PhaseVocoder`. */
  locked: boolean;
}

/** Plays a source through a phase vocoder of one window size. */
export class Stretcher {
  readonly window: number;
  readonly #input: SourceHistory;
  readonly #settings: Stretching;
  readonly #vocoder: PhaseVocoder;
  /** The next window's centre in the input, and where that belongs in the output. */
  #inputCenter: number;
  #outputCenter = 0;
  // The hop to the next window is chosen early, since output is final only as far as that.
  #inputHop: number;
  #outputHop = 0;
  #played = 0;
  /** The first window is centred on the first frame, so what comes before that is not played. */
  #position: number;
  #end = Infinity;

  /** It starts at frame `start` of the input. */
  constructor(input: SourceHistory, settings: Stretching, window: number, start: number) {
    this.window = window;
    this.#input = input;
    this.#settings = settings;
    this.#vocoder = new PhaseVocoder(input.channels, window);
    this.#inputCenter = start;
    this.#inputHop = window / 2;
    this.#position = -window / 2;
  }

  /** About the frame of the input that it will play next. */
  inputPosition(): number {
    const ahead = this.#outputCenter - Math.max(0, this.#position);
    return this.#inputCenter - Math.round((ahead * this.#inputHop) / (this.#outputHop || 1));
  }

  /** Gives fewer frames at the end. */
  read(buffers: Float32Array[], frames: number, speed: number): number {
    let frame = 0;
    for (; frame < frames; this.#position++, this.#played++) {
      if (this.#played === this.#outputHop) this.#nextWindow(speed);
      if (this.#position >= this.#end) break;
      if (this.#position < 0) continue;
      for (let channel = 0; channel < this.#input.channels; channel++) {
        buffers[channel][frame] = this.#vocoder.outputAt(channel, this.#played);
      }
      frame++;
    }
    return frame;
  }

  #nextWindow(speed: number): void {
    const { stretch, pitch, locked } = this.#settings;
    const vocoder = this.#vocoder;
    this.#input.read(this.#inputCenter - this.window / 2, vocoder.input, speed);
    vocoder.locked = locked;
    // The first window has none before it, and keeps its phases.
    vocoder.advance(this.#inputHop, this.#outputHop || this.#inputHop, pitch);

    const hop = Math.floor(this.window / 4 / Math.max(1, stretch));
    const center = this.#outputCenter;
    if (this.#inputCenter + hop > this.#input.end) {
      const left = Math.max(0, this.#input.end - this.#inputCenter);
      this.#end = Math.min(this.#end, Math.round(center + left * stretch));
    }
    this.#inputHop = hop;
    this.#inputCenter += hop;
    this.#outputCenter += hop * stretch;
    this.#outputHop = Math.floor(this.#outputCenter) - Math.floor(center);
    this.#played = 0;
  }
}

import type { VoiceSource } from "./interface.ts";
import { SOURCE_STAGES, Stages } from "./stages.ts";
import type { Voice } from "./voice.ts";

/** Works on a voice's samples by pulling them from `input`, which is the same object every time. */
export interface SourceStage {
  /** As `Source.read`. It may go on after its input has ended. */
  read(input: VoiceSource, buffers: Float32Array[], frames: number, speed: number): number;
  /** Whether the voice must wait before it begins. By default, it does while its input does. */
  waits?(input: VoiceSource): boolean;
}

interface Link {
  readonly stage: SourceStage;
  readonly input: Inlet;
}

/** What comes out of the stage before it, or else out of the voice's source. */
class Inlet implements VoiceSource {
  upstream?: Link = undefined;
  readonly #voice: Voice;

  constructor(voice: Voice) {
    this.#voice = voice;
  }

  get channels(): number {
    return this.#voice.source.channels;
  }

  get waiting(): boolean {
    const { upstream } = this;
    if (!upstream) return !!this.#voice.source.waiting;
    return upstream.stage.waits?.(upstream.input) ?? upstream.input.waiting;
  }

  read(buffers: Float32Array[], frames: number, speed: number): number {
    const { upstream } = this;
    return upstream
      ? upstream.stage.read(upstream.input, buffers, frames, speed)
      : this.#voice.source.read(buffers, frames, speed);
  }
}

/** A voice's source, through its source stages. */
export class SourceChain extends Inlet {
  readonly #voice: Voice;
  readonly #links = new Stages<typeof SOURCE_STAGES, Link>(SOURCE_STAGES);

  constructor(voice: Voice) {
    super(voice);
    this.#voice = voice;
  }

  add(place: (typeof SOURCE_STAGES)[number], stage: SourceStage): void {
    this.#links.add(place, { stage, input: new Inlet(this.#voice) });
    const links = this.#links.list;
    for (const [index, { input }] of links.entries()) input.upstream = links[index - 1];
    this.upstream = links.at(-1);
  }
}

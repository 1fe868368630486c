import { BLOCK_FRAMES, clamp, type PlayingEvent } from "../../engine/index.ts";
import { MAX_GAIN } from "../../link/protocol.ts";
import { playOwn, type LiveRouting } from "./own-voice.ts";

/** Plays one pair of the worklet's input channels until it is stopped. */
export function perform(event: PlayingEvent, pair: number, routing: LiveRouting): void {
  const { engine } = event;

  function read(buffers: Float32Array[], frames: number): number {
    const offset = engine.now % BLOCK_FRAMES;
    for (let side = 0; side < 2; side++) {
      // A browser leaves channels out while all that is connected is silent.
      const samples: Float32Array | undefined = engine.input[2 * pair + side];
      for (let at = 0; at < frames; at++) {
        const sample = samples?.[offset + at];
        buffers[side][at] = Number.isFinite(sample) ? clamp(sample!, -MAX_GAIN, MAX_GAIN) : 0;
      }
    }
    return frames;
  }
  playOwn(event, routing, 0, () => ({ channels: 2, read }));
}

import { BLOCK_FRAMES, PlayingEvent, type Engine, type EventRecord } from "../../engine/index.ts";
import { playOwn, type LiveRouting } from "./own-voice.ts";

/** Plays one pair of the worklet's input channels until it is stopped. */
export function command(
  engine: Engine,
  id: number,
  emitter: number,
  pair: number,
  routing: LiveRouting,
): void {
  const record: EventRecord = { kind: "event", id: 0, name: "feed", actions: [] };
  const event = new PlayingEvent(engine, engine.emitter(emitter), record, id);

  function read(buffers: Float32Array[], frames: number): number {
    const offset = engine.now % BLOCK_FRAMES;
    for (let side = 0; side < 2; side++) {
      // A browser leaves channels out while all that is connected is silent.
      const samples: Float32Array | undefined = engine.input[2 * pair + side];
      for (let at = 0; at < frames; at++) {
        const sample = samples?.[offset + at];
        buffers[side][at] = Number.isFinite(sample) ? sample! : 0;
      }
    }
    return frames;
  }
  event.run(() => playOwn(event, routing, 0, () => ({ channels: 2, read })));
}

import type { Engine, Live } from "../../engine/index.ts";
import type { Streamed } from "../../link/streamed.ts";

export type StreamRecord = Live<Streamed>;

/** Where each chunk of a stream lies. */
export class StreamLayout {
  /** The first frame of each chunk, and then the stream's length. */
  readonly starts = [0];
  readonly shortest: number = Infinity;

  constructor({ chunks }: StreamRecord) {
    for (const { frames } of chunks) {
      this.starts.push(this.starts.at(-1)! + frames);
      this.shortest = Math.min(this.shortest, frames);
    }
  }

  /** The chunk that holds a frame, or the nearest one. */
  indexAt(frame: number): number {
    let low = 0;
    let high = this.starts.length - 2;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle] <= frame) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

const createLayouts = (): WeakMap<StreamRecord, StreamLayout> => new WeakMap();

export function layoutOf(engine: Engine, stream: StreamRecord): StreamLayout {
  const layouts = engine.use(createLayouts);
  if (!layouts.has(stream)) layouts.set(stream, new StreamLayout(stream));
  return layouts.get(stream)!;
}

export interface TapLoops {
  copy(from: number, to: number, frames: number): void;
  /**
   * Adds echoes of a ring's frames from `start` on. The table holds a delay and a gain for each of
   * `count` taps, a multiple of 4. It may run on past `frames`, to the end of the block.
   */
  addTaps(
    table: number,
    count: number,
    ring: number,
    length: number,
    start: number,
    output: number,
    frames: number,
  ): void;
}

export function plainTapLoops(floats: Float32Array, integers: Int32Array): TapLoops {
  return {
    copy(from, to, frames): void {
      floats.copyWithin(to, from, from + frames);
    },
    addTaps(table, count, ring, length, start, output, frames): void {
      const lap = start + length;
      for (let tap = table; tap < table + 2 * count; tap += 8) {
        const a = ring + ((lap - integers[tap]) % length);
        const b = ring + ((lap - integers[tap + 2]) % length);
        const c = ring + ((lap - integers[tap + 4]) % length);
        const d = ring + ((lap - integers[tap + 6]) % length);
        const gainA = floats[tap + 1];
        const gainB = floats[tap + 3];
        const gainC = floats[tap + 5];
        const gainD = floats[tap + 7];
        for (let i = 0; i < frames; i++) {
          floats[output + i] +=
            floats[a + i] * gainA +
            floats[b + i] * gainB +
            floats[c + i] * gainC +
            floats[d + i] * gainD;
        }
      }
    },
  };
}

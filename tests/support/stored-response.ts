// Impulse responses as Wwise stores them for its Convolution Reverb.
import { f32, join, u16, u32 } from "./bank-writer/index.ts";
import { convolution } from "./plugin-blocks.ts";

const SIZE = 64;

/** The first bins of the transform of one partition, summed term by term. */
function binsOf(samples, partition, count) {
  const part = [...samples.subarray((partition * SIZE) / 2, ((partition + 1) * SIZE) / 2)];
  const sum = (wave, bin) =>
    part.reduce((total, x, frame) => total + x * wave((-2 * Math.PI * bin * frame) / SIZE), 0);
  return Array.from({ length: count }, (_, bin) => [sum(Math.cos, bin), sum(Math.sin, bin)]).flat();
}

export function store(sides, { type = 0, counts = [33, 33, 33] } = {}) {
  const values = sides.flatMap((side) => counts.flatMap((count, at) => binsOf(side, at, count)));
  const topHalf = (value) => new Uint32Array(Float32Array.of(value).buffer)[0] >>> 16;
  return join([
    u16(0x400, type),
    u32(SIZE, 48000, sides.length, counts.length + 2, 0, 0, counts.length),
    u32(
      counts.reduce((sum, count) => sum + count),
      Math.max(...counts),
      0,
      0,
    ),
    u16(...counts, ...Array(8 - counts.length).fill(0)),
    type ? u16(...values.map(topHalf)) : f32(...values.map((value) => 2 * value)),
  ]);
}

export const titleWith = (bytes) => ({
  effects: { Hall: { ...convolution(), media: { 77: bytes } } },
  events: {
    click: {
      samples: [Float32Array.of(1), Float32Array.of(1)],
      format: "float32" as const,
      effects: ["Hall"],
    },
  },
});

import { makeWem, u16, u32, type WemOptions } from "./wem.ts";

type Field = [value: number, width: number];

function pack(fields: Field[]) {
  const bits = fields.flatMap(([value, width]) =>
    Array.from({ length: width }, (_, bit) => (value >> bit) & 1),
  );
  const bytes = Buffer.alloc(Math.ceil(bits.length / 8));
  bits.forEach((bit, at) => (bytes[at >> 3] |= bit << (at & 7)));
  return Buffer.concat([u16(bytes.length), bytes]);
}

/** `_16u2_p9_2` of libvorbis, in which 00 means 0 and 010 means -1. */
const CODEBOOK = 138;
const ZERO: Field = [0b00, 2];
const MINUS_ONE: Field = [0b010, 3];
const LINES = 32;
const FLOOR = 230;
/** The floor's 256 levels are spaced evenly in decibels, from this value up to 1. */
const LINE_VALUE = -(1.0649863e-7 ** ((255 - FLOOR) / 255));

// prettier-ignore
const SETUP: Field[] = [
  [0, 8], [CODEBOOK, 10],
  // One floor: a straight line, with an unused point on it.
  [0, 6], [1, 5], [0, 4], [0, 3], [0, 2], [0, 8], [0, 2], [7, 4], [64, 7],
  // One residue: the lowest lines, in one partition and one pass.
  [0, 6], [1, 2], [0, 24], [LINES, 24], [LINES - 1, 24], [0, 6], [0, 8], [1, 3], [0, 1], [0, 8],
  // One mapping, with no coupling.
  [0, 6], [0, 1], [0, 1], [0, 2], [0, 8], [0, 8], [0, 8],
  // A short mode and a long one.
  [1, 6], [0, 1], [0, 8], [1, 1], [0, 8],
];

interface VorbisOptions extends WemOptions {
  channels?: number;
  /** Short and long; when they are equal, Wwise stores standard packets. */
  blockSizes?: [number, number];
}

/**
 * A Wwise Vorbis file of mixed short and long blocks, each with one spectral line a channel, and
 * the samples that the Vorbis specification's formulas give for it. libvorbis decodes it; Chromium
 * does not, so browser tests need media that Wwise made.
 */
export function vorbisWem(frames: number, options: VorbisOptions = {}) {
  const { channels = 1, blockSizes = [256, 2048] } = options;
  const isLong = (block: number) => Number(block % 7 > 0 && block % 7 < 5);
  const sizeOf = (block: number) => blockSizes[isLong(block)];
  const samples = Array.from({ length: channels }, () => new Float64Array(frames));
  const packets: Buffer[] = [];
  // Frame 0 is the centre of the first block.
  for (let block = 0, centre = 0, done = false; !done; block++) {
    const lines = samples.map((_, channel) => (3 * block + 5 * channel + 2) % LINES);
    const mode: Field[] = [[isLong(block), 1]];
    const windows: Field[] = isLong(block) ? [[isLong(block - 1) + 2 * isLong(block + 1), 2]] : [];
    packets.push(
      pack([
        ...(blockSizes[0] === blockSizes[1] ? [[0, 1] as Field, ...mode, ...windows] : mode),
        ...lines.map((): Field => [1 | (FLOOR << 1) | (FLOOR << 9), 17]),
        ...lines.map(() => ZERO),
        ...lines.flatMap((line) =>
          Array.from({ length: LINES }, (_, at) => (at === line ? MINUS_ONE : ZERO)),
        ),
      ]),
    );
    const sizes = [sizeOf(block - 1), sizeOf(block), sizeOf(block + 1)];
    lines.forEach((line, channel) => addBlock(samples[channel], centre, sizes, line));
    done = centre >= frames;
    centre += (sizeOf(block) + sizeOf(block + 1)) / 4;
  }
  const setup = pack(SETUP);
  const extra = Buffer.concat([
    u32(frames, 0, 0, 0, 0, setup.length, 0, 0, 0, 0),
    Buffer.from(blockSizes.map(Math.log2)),
  ]);
  const format = { ...options, tag: 0xffff, channels, extra };
  return { wem: makeWem(format, Buffer.concat([setup, ...packets])), samples };
}

/** The windowed inverse MDCT of one line. */
function addBlock(output: Float64Array, centre: number, sizes: number[], line: number) {
  const [before, size, after] = sizes;
  const slope = (distance: number, neighbour: number) => {
    const position = Math.min(Math.max(0.5 + distance / (Math.min(size, neighbour) / 2), 0), 1);
    return Math.sin((Math.PI / 2) * Math.sin((Math.PI / 2) * position) ** 2);
  };
  for (let n = 0; n < size; n++) {
    const frame = centre - size / 2 + n;
    if (frame < 0 || frame >= output.length) continue;
    const window = slope(n + 0.5 - size / 4, before) * slope((3 * size) / 4 - n - 0.5, after);
    const phase = (Math.PI / (2 * size)) * (2 * n + 1 + size / 2) * (2 * line + 1);
    output[frame] += LINE_VALUE * window * Math.cos(phase);
  }
}

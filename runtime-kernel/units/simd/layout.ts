// Where the voice loops keep things in their memory. Addresses and sizes are in bytes.
import { BLOCK_FRAMES } from "../../engine/index.ts";

/** One channel's block, and room for a vector that starts on its last frame. */
export const ROW_BYTES = BLOCK_FRAMES * 4 + 16;

/** The channels that are filtered at once. Two vectors fill each other's waits for feedback. */
export const LANES = 8;

/** A bank of filters holds each of these for all of its lanes in turn. */
export const SLOPE = 0;
export const DAMPING = LANES;
export const BAND = 2 * LANES;
export const LOW = 3 * LANES;
export const BANK_NUMBERS = 4 * LANES;

/** The gains of one channel are its left and right, then their steps a frame. */
export const GAIN_NUMBERS = 4;

export const HIGH_PASSES = 0;
export const LOW_PASSES = HIGH_PASSES + BANK_NUMBERS * 4;
/** For each lane, and then for a channel that needs none. */
export const GAINS = LOW_PASSES + BANK_NUMBERS * 4;
export const LANE_ROWS = GAINS + (LANES + 1) * GAIN_NUMBERS * 4;
export const VOICE_ROWS = LANE_ROWS + LANES * ROW_BYTES;
/** For what is resampled on its way to other buffers. It follows the widest voice's channels. */
export const SPARE_ROW = VOICE_ROWS + 8 * ROW_BYTES;

/** A left and a right row for each bus that is being mixed into. */
export const SUMS = SPARE_ROW + ROW_BYTES;
export const MOST_SUMS = 64;

/** For each frame that is being resampled, the address of its samples and that of its weights. */
export const SAMPLE_ADDRESSES = SUMS + MOST_SUMS * 2 * ROW_BYTES;
export const WEIGHT_ADDRESSES = SAMPLE_ADDRESSES + ROW_BYTES;

/** For frames of media that are not in one page. Positions in it must fit 31 bits. */
export const WINDOW = WEIGHT_ADDRESSES + ROW_BYTES;
export const WINDOW_FRAMES = 2000;

/** A page reaches into the next by what a block reads an octave up. */
export const PAGES = WINDOW + WINDOW_FRAMES * 4;
export const PAGE_STEP = 1024;
export const PAGE_FRAMES = PAGE_STEP + 320;
/** A power of two. */
export const MOST_PAGES = 512;

/** There is room for all of them. What nothing has reached takes no memory. */
export const KERNELS = Math.ceil((PAGES + MOST_PAGES * PAGE_FRAMES * 4) / 64) * 64;
export const MEMORY_BYTES = KERNELS + 2 ** 21;

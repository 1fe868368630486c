// Where the voice loops keep things in their memory. Addresses and sizes are in bytes.
import { BLOCK_FRAMES } from "../../engine/index.ts";

/** One channel's block, and room for a vector that starts on its last frame. */
export const ROW_BYTES = BLOCK_FRAMES * 4 + 16;

/** The channels that are filtered at once. Two vectors fill each other's waits for feedback. */
export const LANES = 8;

/**
 * A strip takes one channel through one connection. It has two filters, each a vector of its slope,
 * damping and two states; a vector of its left and right gain and their targets; the frames until
 * they reach those; and the address of what it is added to.
 */
export const HIGH_PASS = 0;
export const LOW_PASS = 16;
export const GAINS = 32;
export const RAMP = 48;
export const SUM = 52;
export const STRIP_BYTES = 64;

/** The strip in each lane. Address 0 is that of one which does nothing. */
export const LANE_STRIPS = STRIP_BYTES;
export const LANE_ROWS = LANE_STRIPS + LANES * 4;
export const VOICE_ROWS = LANE_ROWS + LANES * ROW_BYTES;
/** For what is resampled on its way to other buffers. It follows the widest voice's channels. */
export const SPARE_ROW = VOICE_ROWS + 8 * ROW_BYTES;

/** A left and a right row for each bus that is being mixed into. */
export const SUMS = SPARE_ROW + ROW_BYTES;
export const MOST_SUMS = 64;

/** Resampling that has been put off. Each job is the five arguments of `resampleNarrow`. */
export const JOBS = SUMS + MOST_SUMS * 2 * ROW_BYTES;
export const JOB_BYTES = 20;

/** For frames of media that are not in one page. */
export const WINDOW = JOBS + LANES * JOB_BYTES;
export const WINDOW_FRAMES = 2000;

export const PAGES = WINDOW + WINDOW_FRAMES * 4;
/** A power of two. A page reaches into the next by what a block reads an octave up. */
export const PAGE_STEP = 1024;
export const PAGE_FRAMES = PAGE_STEP + 320;
/** A power of two. */
export const MOST_PAGES = 1024;

export const STRIPS = Math.ceil((PAGES + MOST_PAGES * PAGE_FRAMES * 4) / 64) * 64;
export const MOST_STRIPS = 8192;

/** There is room for all of them. What nothing has reached takes no memory. */
export const KERNELS = STRIPS + MOST_STRIPS * STRIP_BYTES;
export const MEMORY_BYTES = KERNELS + 2 ** 21;

// Where the voice loops keep things in their memory. Addresses and sizes are in bytes.
import { BLOCK_FRAMES } from "../../engine/index.ts";

export const VECTOR = 16;
/** The channels that are worked on at once: one in each lane of a vector. */
export const LANES = 4;

/** One channel's block, and room for a vector that starts on its last frame. */
export const ROW_BYTES = BLOCK_FRAMES * 4 + VECTOR;

/**
 * A strip takes one channel through one connection. It has two filters, each a vector of its slope,
 * damping and two states; a vector of its left and right gain and their targets; the frames until
 * they reach those; and what `Loops.resample` needs to read its next slice.
 */
export const HIGH_PASS = 0;
export const LOW_PASS = 16;
export const GAINS = 32;
export const RAMP = 48;
export const SAMPLES = 52;
export const PHASE = 56;
export const STRIDE = 60;
export const STRIP_BYTES = 64;

/** Address 0 is that of a strip which does nothing. */
export const VOICE_ROWS = STRIP_BYTES;
/** For what is resampled on its way to other buffers. It follows the widest voice's channels. */
export const SPARE_ROW = VOICE_ROWS + 8 * ROW_BYTES;

/**
 * A bus that is being mixed into has a sum: for each frame a left and a right vector, with a lane for
 * each channel of a batch, and then a left and a right row.
 */
export const SUMS = Math.ceil((SPARE_ROW + ROW_BYTES) / 64) * 64;
export const LANE_FRAME_BYTES = 2 * VECTOR;
export const SUM_ROWS = BLOCK_FRAMES * LANE_FRAME_BYTES;
export const SUM_BYTES = SUM_ROWS + 2 * ROW_BYTES;
export const MOST_SUMS = 64;

/**
 * A sum has a batch for each choice of filters. That is the address of the strip in each lane, and
 * then a row for each, with silence before and after it for the kernel to read.
 */
export const BATCHES = SUMS + MOST_SUMS * SUM_BYTES;
export const FILTER_CHOICES = 4;
export const BATCH_ROWS = 2 * VECTOR;
export const BATCH_ROW_BYTES = ROW_BYTES + VECTOR;
export const BATCH_BYTES = BATCH_ROWS + LANES * BATCH_ROW_BYTES;

/** For frames of media that are not in one page. */
export const WINDOWS = BATCHES + MOST_SUMS * FILTER_CHOICES * BATCH_BYTES;
export const WINDOW_FRAMES = 2000;
export const MOST_WINDOWS = 16;

export const PAGES = WINDOWS + MOST_WINDOWS * WINDOW_FRAMES * 4;
/** A power of two. A page reaches into the next by what a block reads an octave up. */
export const PAGE_STEP = 1024;
export const PAGE_FRAMES = PAGE_STEP + 320;
/** A power of two. */
export const MOST_PAGES = 1024;

export const STRIPS = Math.ceil((PAGES + MOST_PAGES * PAGE_FRAMES * 4) / 64) * 64;
export const MOST_STRIPS = 8192;
export const SPARE_STRIPS = STRIPS + MOST_STRIPS * STRIP_BYTES;
const MOST_SPARE_STRIPS = MOST_SUMS * FILTER_CHOICES * LANES + 1;

/** There is room for all of them. What nothing has reached takes no memory. */
export const KERNELS = SPARE_STRIPS + MOST_SPARE_STRIPS * STRIP_BYTES;
export const MEMORY_BYTES = KERNELS + 2 ** 21;

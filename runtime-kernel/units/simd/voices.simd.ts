// The loops of `engine/loops.ts` and `engine/filter.ts`, four numbers at a time.
import { assemble, f32x4, repeat } from "../../../build/simd/index.ts";
import { BLOCK_FRAMES } from "../../engine/index.ts";
import { HIGH_PASS, LOW_PASS, VECTOR } from "./layout.ts";
import { addRow, foldLanes, mixBatch } from "./mixing.simd.ts";
import { range, resampleRow, weighNarrowly, weighWidely } from "./resampling.simd.ts";

export default assemble({
  resampleNarrow(samples, phase, stride, count, output) {
    resampleRow([samples, phase, stride, count, output], (places) => places.map(weighNarrowly));
  },

  resampleWide(samples, phase, stride, count, output, weights, taps, shift) {
    resampleRow([samples, phase, stride, count, output], (places) =>
      weighWidely(places, weights, taps, shift),
    );
  },

  copyRow(from, to) {
    repeat(0, BLOCK_FRAMES * 4, 4 * VECTOR, (at) => {
      const [source, target] = [from.add(at), to.add(at)];
      for (const pass of range(4)) f32x4.load(source, pass * VECTOR).store(target, pass * VECTOR);
    });
  },

  mixUnfiltered: (batch, sum, frames) => mixBatch([], batch, sum, frames),
  mixLowPassed: (batch, sum, frames) => mixBatch([LOW_PASS], batch, sum, frames),
  mixHighPassed: (batch, sum, frames) => mixBatch([HIGH_PASS], batch, sum, frames),
  mixBandPassed: (batch, sum, frames) => mixBatch([HIGH_PASS, LOW_PASS], batch, sum, frames),
  foldLanes,
  addRow,
});

// The loops of `room-verb.ts`, four frames at a time.
import { assemble } from "../../../../build/simd/index.ts";
import { DENORMAL_GUARD } from "../numbers.ts";
import { cursorsOf, eachDamped } from "./dampers.simd.ts";
import { eachFrame, flush, inBytes } from "./frames.simd.ts";
import { addTaps, copy } from "./taps.simd.ts";

export default assemble({
  copy,
  addTaps,

  circulate(place, offset, inputPlace, outputPlace, frames) {
    const [group, input, output, size] = inBytes(place, inputPlace, outputPlace, frames);
    const cursors = cursorsOf(group, offset);
    eachDamped({ group, cursors, size }, ([a, b, c, d], { load, store }) => {
      const [even, odd] = [a.add(c), b.add(d)];
      store(output, load(output).add(even.sub(odd)));
      const shared = load(input).add(DENORMAL_GUARD).sub(even.add(odd).mul(0.5));
      [b, c, d, a].forEach((next, line) => store(cursors[line], shared.add(next)));
    });
  },

  allPass(blockPlace, linePlace, gainPlace, frames) {
    const [block, line, gainAt, size] = inBytes(blockPlace, linePlace, gainPlace, frames);
    eachFrame(size, ({ load, store, number }) => {
      const gain = number(gainAt);
      const delayed = load(line);
      const fed = load(block).sub(delayed.mul(gain));
      store(block, delayed.add(fed.mul(gain)));
      store(line, flush(fed));
    });
  },
});

// The loops of `room-verb.ts`, four frames at a time.
import { assemble } from "../../../../build/simd/index.ts";
import { FLUSH_BELOW } from "../numbers.ts";
import { eachFrame, inBytes } from "./frames.simd.ts";
import { damp, feed } from "./network.simd.ts";
import { addTaps, copy } from "./taps.simd.ts";

export default assemble({
  copy,
  addTaps,
  damp,
  feed,

  allPass(blockPlace, linePlace, gainPlace, frames) {
    const [block, line, gainAt, size] = inBytes(blockPlace, linePlace, gainPlace, frames);
    eachFrame(size, ({ load, store, number }) => {
      const gain = number(gainAt);
      const delayed = load(line);
      const fed = load(block).sub(delayed.mul(gain));
      store(block, delayed.add(fed.mul(gain)));
      store(line, fed.where(fed.abs().ge(FLUSH_BELOW), 0));
    });
  },
});

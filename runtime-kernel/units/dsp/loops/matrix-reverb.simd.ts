// The loops of `matrix-reverb.ts`, four frames at a time.
import { assemble, f32, f32x4 } from "../../../../build/simd/index.ts";
import { BLOCK } from "../mix.ts";
import { BELOW_FLUSH } from "../numbers.ts";
import { cursorsOf, eachDamped, LINES } from "./dampers.simd.ts";
import { eachFrame, flush, inBytes } from "./frames.simd.ts";

export default assemble({
  damp(place, offset, outputsPlace, sumPlace, leftPlace, rightPlace, frames) {
    const [group, outputs, size] = inBytes(place, outputsPlace, frames);
    const [sum, left, right] = inBytes(sumPlace, leftPlace, rightPlace);
    const lines = { group, cursors: cursorsOf(group, offset), size, guard: BELOW_FLUSH };
    eachDamped(lines, (damped, { load, store }) => {
      const [a, b, c, d] = damped.map(flush);
      [a, b, c, d].forEach((output, line) => store(outputs.add(4 * BLOCK * line), output));
      const [first, second] = [a.add(b), c.add(d)];
      store(sum, load(sum).add(first.add(second)));
      store(left, load(left).add(a.sub(b).add(c.sub(d))));
      store(right, load(right).add(first.sub(second)));
    });
  },

  feed(place, offset, outputsPlace, nextPlace, sumPlace, lines, inputPlace, frames) {
    const [group, outputs, next] = inBytes(place, outputsPlace, nextPlace);
    const [sum, input, size] = inBytes(sumPlace, inputPlace, frames);
    const cursors = cursorsOf(group, offset);
    const sources = LINES.map((line) => (line < 3 ? outputs.add(4 * BLOCK * (line + 1)) : next));
    const share = f32x4.splat(f32.of(2).div(f32.from(lines)));
    eachFrame(size, ({ isSingle, load, store }) => {
      const shared = load(input).sub(load(sum).mul(isSingle ? (share.lane(0) as never) : share));
      cursors.forEach((cursor, line) => store(cursor, shared.add(load(sources[line]))));
    });
  },
});

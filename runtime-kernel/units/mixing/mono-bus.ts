import { BLOCK_FRAMES, type Bus } from "../../engine/index.ts";

export function attachToBus(_: object, { buffers: [left, right], processors }: Bus): void {
  processors.unshift(() => {
    for (let at = 0; at < BLOCK_FRAMES; at++) left[at] = (left[at] + right[at]) * Math.SQRT1_2;
  });
  processors.push(() => {
    for (let at = 0; at < BLOCK_FRAMES; at++) right[at] = left[at] *= Math.SQRT1_2;
  });
}

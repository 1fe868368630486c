import { BLOCK_FRAMES, type Bus } from "../../engine/index.ts";

export function attachToBus(_: object, { buffers: [left, right], stages }: Bus): void {
  stages.add("downmix", () => {
    for (let at = 0; at < BLOCK_FRAMES; at++) left[at] = (left[at] + right[at]) * Math.SQRT1_2;
  });
  stages.add("upmix", () => {
    for (let at = 0; at < BLOCK_FRAMES; at++) right[at] = left[at] *= Math.SQRT1_2;
  });
}

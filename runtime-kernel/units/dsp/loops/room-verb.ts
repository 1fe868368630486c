import { flush } from "../numbers.ts";
import type { TwinLoops } from "../workspace.ts";
import { plainNetworkLoops, type NetworkLoops } from "./network.ts";
import simd from "./room-verb.simd.ts";
import { plainTapLoops, type TapLoops } from "./taps.ts";

export interface RoomVerbLoops extends TapLoops, NetworkLoops {
  /** Filters a block in place, through a stretch of a line. `gain` is a place too. */
  allPass(block: number, line: number, gain: number, frames: number): void;
}

function plain(floats: Float32Array, integers: Int32Array): RoomVerbLoops {
  return {
    ...plainTapLoops(floats, integers),
    ...plainNetworkLoops(floats, integers),
    allPass(block, line, gainPlace, frames): void {
      const gain = floats[gainPlace];
      for (let i = 0; i < frames; i++) {
        const delayed = floats[line + i];
        const fed = floats[block + i] - delayed * gain;
        floats[block + i] = delayed + fed * gain;
        floats[line + i] = flush(fed);
      }
    },
  };
}

export const ROOM_VERB_LOOPS: TwinLoops<RoomVerbLoops> = { simd, plain };

import type { SourcePlugin } from "../../engine/plugin.ts";
import type { MotionSourceSettings } from "../../link/sources/motion-source.ts";

export function createSource(): SourcePlugin<MotionSourceSettings> {
  return {
    channels: 1,
    update(): void {},
    read(buffers: Float32Array[], frames: number): number {
      buffers[0].fill(0, 0, frames);
      return frames;
    },
  };
}

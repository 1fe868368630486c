import type { Engine } from "../../engine/index.ts";

export function command(engine: Engine): void {
  let bytes = 0;
  for (const channels of engine.media.decoded.values()) {
    for (const samples of channels) bytes += samples.byteLength;
  }
  engine.notify(["memoryUsed", bytes]);
}

import type { Playback } from "../../engine/index.ts";

declare module "../../engine/playback.ts" {
  interface Playback {
    /** Moves its envelopes to their release. Only a playback that has envelopes has it. */
    releaseEnvelopes?(): void;
  }
}

export function onReleaseEnvelopes(playback: Playback, release: () => void): void {
  const others = playback.releaseEnvelopes;
  playback.releaseEnvelopes = () => {
    others?.call(playback);
    release();
  };
}

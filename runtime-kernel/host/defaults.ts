// A bundler plug-in replaces this module, to supply `mediaUrl` and `workletUrl` and to read packs.
import type { AudioOptions } from "./create-audio.ts";
import { Downloads } from "./loading/downloads.ts";

export function withDefaults(options: AudioOptions): AudioOptions {
  return options;
}

export function mediaDownloads(options: AudioOptions, lifetime: AbortSignal): Downloads {
  return new Downloads(options, lifetime);
}

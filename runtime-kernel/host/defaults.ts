import type { AudioOptions } from "./create-audio.ts";

/** A bundler plug-in replaces this module, to supply `mediaUrl` and `workletUrl` or wrap `fetch`. */
export function withDefaults(options: AudioOptions): AudioOptions {
  return options;
}

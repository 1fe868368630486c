// A bundler plug-in replaces this module, to supply `mediaUrl` and `workletUrl`, to read packs and
// to fetch the code that it has left out of the engine's file.
import type { AudioOptions } from "./create-audio.ts";
import { Downloads } from "./loading/downloads.ts";
import type { Session } from "./session.ts";

export function withDefaults(options: AudioOptions): AudioOptions {
  return options;
}

export function mediaDownloads(options: AudioOptions, lifetime: AbortSignal): Downloads {
  return new Downloads(options, lifetime);
}

export function completeEngine(_session: Session, _isOffline: boolean): Promise<void> | void {}

// A bundler plug-in replaces this module, to supply `mediaUrl` and `workletUrl`, to read packs and
// to fetch the code that it has left out of the first files.
import type { AudioOptions } from "./create-audio.ts";
import { Downloads } from "./loading/downloads.ts";
import { installRest } from "./rest.ts";
import type { Session } from "./session.ts";
import type { WebLoader } from "./web-loader.ts";

export function withDefaults(options: AudioOptions): AudioOptions {
  return options;
}

export function mediaDownloads(options: AudioOptions, lifetime: AbortSignal): Downloads {
  return new Downloads(options, lifetime);
}

export function completeSession(session: Session, loader: WebLoader): Promise<unknown> | void {
  installRest(session, loader);
}
